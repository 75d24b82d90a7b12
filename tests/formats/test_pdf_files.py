import gzip
import textwrap
from itertools import zip_longest

import pytest
from made_up_documents import PICTURE, drawn, pdf

from rarelex.core import RarelexError, RarelexWarning
from rarelex.formats.texts.files import read_paragraphs
from rarelex.formats.texts.pdf import pages

LEFT = (
    "Open the lower tray of the printer and pull the jammed sheet out slowly, since its toner is not fixed."
)
RIGHT = "The fan behind the rear Tür spins for about half a minute after the last page, and then it stops."


def read(path):
    return list(read_paragraphs(path))


def column(lines, x=50, top=700):
    return [drawn(line, x, top - 12 * number) for number, line in enumerate(lines)]


@pytest.mark.parametrize("by_rows", [False, True])
def test_columns_are_read_one_after_the_other(file, by_rows):
    left, right = column(textwrap.wrap(LEFT, 36)), column(textwrap.wrap(RIGHT, 36), 290)
    lines = (
        [line for row in zip_longest(left, right, fillvalue=b"") for line in row] if by_rows else left + right
    )
    page = drawn("Clearing a jam", 50, 730, 14) + b"".join(lines)
    assert read(file("t.pdf.gz", gzip.compress(pdf(page)))) == ["Clearing a jam", LEFT, RIGHT]


def test_a_paragraph_runs_on_past_running_heads_and_page_numbers(file):
    text = " ".join([LEFT, RIGHT]).replace(".", ",")
    lines = textwrap.wrap(text, 30)
    sheets = [
        drawn(head, 50, 800) + b"".join(column(lines[2 * at : 2 * at + 2])) + drawn(f"Page {at + 9}", 280, 40)
        for at, head in enumerate(["Jams", "Jams", "Jams", "Fans"])
    ]
    assert read(file("t.pdf", pdf(*sheets))) == [text]


def test_repetitive_text_is_not_a_running_head(file):
    sheets = [
        b"".join(column(["Check the tray."] * 5 + [f"{name}."] + ["Check the tray."] * 5)) for name in "AB"
    ]
    assert read(file("t.pdf", pdf(*sheets))).count("Check the tray.") == 20
    assert read(file("t.pdf", pdf(*[b"".join(column(textwrap.wrap(LEFT, 20)))] * 2))) == [LEFT, LEFT]


def test_a_last_line_that_many_pages_share_is_no_footer(file):
    openings = [f"The {part} of the printer stays open until it" for part in ("tray", "door", "flap")]
    sheets = [
        b"".join(column([opening, "has been cleaned."])) + drawn("acme.com", 50, 40) for opening in openings
    ]
    assert read(file("t.pdf", pdf(*sheets))) == [f"{opening} has been cleaned." for opening in openings]


def test_hyphens_at_the_ends_of_lines(file):
    lines = [
        "A built-in fan cools the printer, an al-",
        "ternative to the old and noisy, built-",
        "in blower of all the pre- and the post-",
        "Brexit models. Any other modern prin-",
        "ter has trays, both for its own input-",
        "and output sheets, numbered from 10-",
        "20.",
    ]
    assert read(file("t.pdf", pdf(b"".join(column(lines))))) == [
        "A built-in fan cools the printer, an alternative to the old and noisy, built-in blower of all the "
        "pre- and the post-Brexit models. Any other modern printer has trays, both for its own input- and "
        "output sheets, numbered from 10-20."
    ]


def test_lists_cells_and_the_marks_of_footnotes(file):
    page = column(["The printer has three lights, as is told", "below:", "• the green one", "• the red one"])
    page += [drawn(cell, 50 + 150 * at, 640) for at, cell in enumerate(["paper size", "python3"])]
    page += [drawn("The toner", 50, 600), drawn("1", 104, 604, 6), drawn("is black.", 112, 600)]
    assert read(file("t.pdf", pdf(b"".join(page)))) == [
        "The printer has three lights, as is told below:",
        *("• the green one", "• the red one", "paper size", "python3", "The toner is black."),
    ]


def test_a_page_that_lies_on_its_side(file):
    lines = enumerate(textwrap.wrap(LEFT, 36))
    page = b"".join(drawn(line, 100 + 12 * number, 50, direction=(0, 1)) for number, line in lines)
    assert read(file("t.pdf", pdf(page).replace(b"/MediaBox", b"/Rotate 90/MediaBox"))) == [LEFT]


def test_scanned_pages_are_named(file):
    with pytest.raises(RarelexError, match=r"scanned, with no text layer.*ocrmypdf.*\(t.pdf\)"):
        read(file("t.pdf", pdf(PICTURE, PICTURE + drawn("Copy 2", 50, 40))))
    with pytest.warns(RarelexWarning, match=r"scanned.*t.pdf, 1 of its 2 pages"):
        assert read(file("t.pdf", pdf(PICTURE, PICTURE + drawn(LEFT[:40], 50, 700)))) == [LEFT[:40]]


def test_fonts_that_hide_their_letters_are_named(file):
    font = b"<</Type/Font/Subtype/Type0/BaseFont/A/Encoding/Identity-H"
    font += b"/DescendantFonts[<</Subtype/CIDFontType2>>]>>"
    with pytest.raises(RarelexError, match="do not tell their letters"):
        read(file("t.pdf", pdf(drawn("\0W\0K\0H\0G\0R\0R\0U", 50, 700), font=font)))


@pytest.mark.parametrize(("limit", "value"), [("MAX_PDF_MEMORY", 100_000_000), ("PDF_SECONDS", 0.5)])
def test_a_small_file_that_draws_without_end_is_stopped(file, monkeypatch, limit, value):
    monkeypatch.setattr(pages, limit, value)
    forms = [b"/X%d Do " % (number + 1) * 10 for number in range(9)] + [drawn("ha", 50, 700)]
    with pytest.raises(RarelexError, match="more than the limits for a PDF"):
        read(file("t.pdf", pdf(b"/X0 Do", forms=forms)))
