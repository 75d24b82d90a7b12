"""Tables as text: CSV, TSV, or two words and a space."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_COLUMNS, MAX_LINE
from rarelex.formats.terms.table import Row, Table, tidy

_SAMPLE = 200
_PUNCTUATION = ",;|"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# What makes a spreadsheet take a cell for a formula. An apostrophe before it keeps it text.
FORMULA = re.compile(r"'*[=+@-]")


def read_delimited(name: str, text: str, is_csv: bool, separators: str) -> Table:
    """Split on whichever of `separators` the lines bear out. If none does, each line is one cell."""
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) > MAX_LINE:
        raise RarelexError(
            f"{name}, line {lines.index(longest) + 1}: over {MAX_LINE:,} characters, the limit for a line."
        )
    if declared := re.fullmatch(r'"?sep=([,;|\t])"?[,;\t ]*', lines[0], re.IGNORECASE):
        separator, lines[0] = declared[1], ""
    else:
        separator = _find_separator(name, list(filter(str.strip, lines))[:_SAMPLE], separators)
    if separator in _PUNCTUATION or (separator == "\t" and (is_csv or _has_quoted_breaks(lines))):
        records = _split_csv(name, lines, separator)
    elif is_csv and separator == "\n":
        records = ((number, [",".join(cells)]) for number, cells in _split_csv(name, lines, ","))
    else:
        records = _split_plain(lines, separator)
    rows = (Row(number, list(map(tidy, cells[:MAX_COLUMNS]))) for number, cells in records)
    return Table(name, [row for row in rows if any(row.cells)], separator)


def _find_separator(name: str, lines: list[str], separators: str) -> str:
    """A tab if it splits half the lines; else the punctuation that splits them most evenly; else a space."""
    unquoted = _QUOTED.sub("", "\n".join(lines)).split("\n")
    merits = {}
    for separator in separators:
        sample = unquoted if separator in _PUNCTUATION else lines
        splits = Counter(line.count(separator) for line in sample if separator in line)
        if splits and 2 * splits.total() >= len(sample):
            # Inside a cell, punctuation is followed by a space or lies within a number.
            bare = re.compile(rf"(?<!\d)[{separator}](?! )|[{separator}](?![\d ])")
            merit = max(splits.values()), sum(bool(bare.search(line)) for line in sample)
            merits[separator] = merit if separator in _PUNCTUATION else (0, 0)
    if "\t" in merits or (not merits and any("\t" in line for line in lines)):
        return "\t"
    best = [separator for separator in merits if merits[separator] == max(merits.values())]
    if len(best) > 1:
        raise RarelexError(
            f"{name}: both {best[0]!r} and {best[1]!r} could separate the columns. "
            f"Add a first line such as sep={best[1]} to say which."
        )
    return best[0] if best else "\n"


def _split_csv(name: str, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # Spaces after a closing quotation mark are harmless, but the strict reader would refuse them.
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    unpadded = (padding.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise RarelexError(
            f"{name}, line {number}: not valid CSV ({error}). A quotation mark may be left open; "
            'inside a quoted cell, write it as "".'
        ) from None


def _has_quoted_breaks(lines: list[str]) -> bool:
    """Whether a spreadsheet has quoted cells with tabs or line breaks: the rows line up only if read so."""
    if len({line.count("\t") for line in lines if line}) < 2:
        return False
    try:
        widths = {len(cells) for cells in csv.reader(lines, delimiter="\t", strict=True) if cells}
    except csv.Error:
        return False
    return len(widths) == 1 and widths != {1}


def _split_plain(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Quotation marks are part of the words, unless a program has clearly added them.

    Some quote every cell, and spreadsheets those that hold a comma, a semicolon or a quotation mark.
    """
    records = [
        (number, re.findall("[^ \t]+", line) if separator == " " else line.split(separator))
        for number, line in enumerate(lines, 1)
        if line
    ]
    texts = (cell for _, cells in records if cells and cells[0][:2] != "# " for cell in cells)
    all_quoted = all(_QUOTED.fullmatch(text) for text in texts if any(map(str.isalpha, text)))

    def unquote(cell: str) -> str:
        quoted = _QUOTED.fullmatch(cell)
        if quoted and (all_quoted or set(quoted[1]) & set('",;')):
            return quoted[1].replace('""', '"')
        return cell

    return ((number, list(map(unquote, cells))) for number, cells in records)
