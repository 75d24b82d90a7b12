import json
import sys

from rich.table import Table

from rarelex.cli.console import note, output, show

WORD = "a\x1b[2Jb\x9b31m\u202e"
SPELT_OUT = r"a\u001b[2Jb\u009b31m\u202e"


def test_escape_codes_are_spelt_out_in_tables_and_notes(capsys):
    table = Table("word", box=None)
    table.add_row(WORD)
    output().print(table)
    note(WORD)
    printed = capsys.readouterr()
    assert printed.out.split() == ["word", SPELT_OUT]
    assert printed.err == SPELT_OUT + "\n"


def test_results_are_exact_in_a_pipe_and_harmless_on_a_terminal(capsys, monkeypatch):
    show(f"{WORD}\tx")
    assert capsys.readouterr().out == f"{WORD}\tx\n"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    show(json.dumps(WORD, ensure_ascii=False))
    printed = capsys.readouterr().out
    assert printed == f'"{SPELT_OUT}"\n' and json.loads(printed) == WORD
