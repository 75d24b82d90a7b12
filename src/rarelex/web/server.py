"""Serving the page, on the loopback address only."""

import logging
import socket
import webbrowser
from collections.abc import Callable
from threading import Thread

from waitress.server import create_server

from rarelex.core import RarelexError
from rarelex.engine.blas import one_blas_thread
from rarelex.jobs.inputs import Location
from rarelex.jobs.reviewing.learner import Learner
from rarelex.jobs.serve import open_session
from rarelex.web.app import create_app

USUAL_PORT = 8437
_HOST = "127.0.0.1"


def serve(
    model: Location,
    *,
    port: int | None = None,
    top: int = 500,
    browser: bool = True,
    ready: Callable[[str], object] = print,
) -> None:
    """Serve the review page of a model folder until Ctrl-C, with `top` terms that await a verdict.

    `ready` is given the page's address once it answers.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A page load briefly fills every thread.
    with listen(port) as listener:
        session = open_session(model, top)
        # On a term's small products, BLAS's threads would only wait for a core that the learning holds.
        with one_blas_thread(), Learner(session) as learner:
            server = create_server(create_app(session, learner), sockets=[listener])
            ready(address := f"http://{_HOST}:{listener.getsockname()[1]}/")
            if browser:  # Some browsers return only when they are closed.
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.run()


def listen(port: int | None) -> socket.socket:
    """With no port named, the usual one, so that an open tab finds a restarted server; else any free one."""
    try:
        return socket.create_server((_HOST, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return listen(0)
        raise RarelexError(
            f"Cannot listen on port {port} ({error.args[-1]}). Name another, or leave out --port."
        ) from None
