"""The application: its guards, its errors and what every template is given."""

import mimetypes
from secrets import token_hex
from zlib import crc32

from flask import Flask, abort, g, request
from werkzeug.exceptions import HTTPException

from rarelex.core import RarelexError
from rarelex.formats.terms.glossary_formats import FORMATS
from rarelex.jobs.reviewing.learner import Learner
from rarelex.jobs.reviewing.rows import RARE
from rarelex.jobs.reviewing.session import Conflict, Session
from rarelex.jobs.termbase import languages_of
from rarelex.web.guards import refuse_strangers, restrict
from rarelex.web.routes import routes

_LARGEST_REQUEST = 16 << 20
_PLAIN = {"Content-Type": "text/plain; charset=utf-8"}


def create_app(session: Session, learner: Learner) -> Flask:
    # Windows' registry may call scripts plain text, and browsers then refuse to run them.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=_LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=_LARGEST_REQUEST)
    model, run = f"{crc32(ascii(str(session.folder)).encode()):08x}", token_hex(4)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["thousands"] = "{:,}".format
    app.jinja_env.filters["percent"] = _percent
    app.jinja_env.globals |= {
        "model": model,
        "languages": [language.code for language in session.translator.languages],
        "tags": languages_of(session.folder) or ("", ""),
        "formats": FORMATS,
        "rare": RARE,
    }

    def begin() -> None:
        if request.headers.get("Rarelex-Model", model) != model:
            abort(410, "This address now serves another model. Reload the page.")
        g.session, g.learner, g.run = session, learner, run

    app.before_request(refuse_strangers)
    app.before_request(begin)
    app.after_request(restrict)
    app.register_error_handler(HTTPException, lambda error: (error.description, error.code, _PLAIN))
    app.register_error_handler(Conflict, lambda error: (str(error), 409, _PLAIN))
    app.register_error_handler(RarelexError, lambda error: (str(error), 400, _PLAIN))
    app.register_blueprint(routes)
    return app


def _percent(share: float | None) -> str:
    """Rounded down, so that a row shown as 90% is among those accepted from 90%."""
    return "" if share is None else f"{int(share * 100 + 1e-9)}%"
