"""Build a wheel, install it in a fresh environment outside the checkout, and run the demo there."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

with tempfile.TemporaryDirectory() as scratch:

    def run(*command):
        return subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE, text=True).stdout

    tools = Path(scratch, "venv", "bin")
    run(sys.executable, "-m", "venv", "venv")
    run(tools / "pip", "wheel", "--quiet", "--no-deps", Path(__file__).resolve().parent.parent)
    (wheel,) = Path(scratch).glob("rarelex-*.whl")
    assert "rarelex/py.typed" in zipfile.ZipFile(wheel).namelist()
    run(tools / "pip", "install", "--quiet", wheel)
    installed = {line.partition("==")[0].lower() for line in run(tools / "pip", "freeze").splitlines()}
    assert not installed & {"torch", "dask"}, "the base install must stay light"
    demo = run(tools / "rarelex", "demo")
    print(demo)
    assert "P@1" in demo
