"""A model, ready to be reviewed on the page."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import NamedTuple

from rarelex.core import RarelexError, RarelexWarning, warn
from rarelex.formats.terms.glossary_formats import FORMATS
from rarelex.jobs.inputs import Location
from rarelex.jobs.mine import mine
from rarelex.jobs.reviewing.session import Session
from rarelex.jobs.termbase import termbase
from rarelex.translator import Translator

# Python keeps the catcher of warnings in a global.
_catching = Lock()


class Download(NamedTuple):
    """`warnings` name what the format could not hold."""

    name: str
    content: bytes
    warnings: list[str]


def open_session(model: Location, top: int) -> Session:
    """With the `top` terms that `mine` would offer now, after all that have a verdict."""
    translator = Translator.load(model)
    translator.verify()
    try:
        mined = mine(translator, top=top)
    except RarelexError as error:  # Earlier verdicts can still be changed, and terms looked up.
        warn(f"No term was mined. {error}")
        mined = []
    return Session(Path(model).resolve(), translator, mined)


def download(session: Session, format: str, languages: tuple[str, str]) -> Download:
    """What `rarelex termbase` would write."""
    if format not in FORMATS:
        raise RarelexError(f"There is no format {format!r}. The formats are: {', '.join(FORMATS)}.")
    if FORMATS[format].needs_languages and not all(languages):
        raise RarelexError("This format names its languages. Give both codes, such as en and de.")
    suffix = FORMATS[format].suffixes[0]
    name = session.folder.name + ("" if suffix == f".{format}" else f"-{format}") + suffix
    with TemporaryDirectory() as scratch, _catching, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RarelexWarning)
        path = Path(scratch, name)
        termbase(session.folder, path, format=format, languages=languages if all(languages) else None)
        said = [
            str(each.message).replace(str(path), name) for each in caught if each.category is RarelexWarning
        ]
        return Download(name, path.read_bytes(), said)
