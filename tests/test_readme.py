"""The README's examples run as printed, on the bundled sample."""

import re
import shlex
from pathlib import Path

import pytest

import rarelex
from rarelex.cli import main

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def block(heading, language):
    return re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", README, re.DOTALL)[1]


def test_the_quick_start_and_the_python_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    printed = {}
    for line in block("Quick start", "sh").splitlines():
        _, *arguments = shlex.split(line, comments=True)
        with pytest.raises(SystemExit, match="0"):
            main(arguments)
        printed[arguments[0]] = capsys.readouterr().out
    assert "no vector" in printed["demo"]
    assert "wasp\t1\tWespe" in printed["translate"]
    assert float(re.search(r"All words +\d+ +([\d.]+)", printed["evaluate"])[1]) > 80
    exec(block("From Python", "python"))
    assert capsys.readouterr().out.startswith("Wespe")


def test_every_public_name_is_documented():
    reference = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    for name in rarelex.__all__:
        assert getattr(rarelex, name).__doc__
        assert f"`{name}" in reference


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
