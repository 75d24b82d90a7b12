from rarelex.cli import main

main()
