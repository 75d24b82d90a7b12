"""Keeps other sites, open in the same browser, from reading the texts or sending verdicts."""

from flask import Response, abort, request

_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refuse_strangers() -> None:
    """A foreign Host is a site that has pointed its own name at this computer.

    The port is not checked against ours, so that the page also works through an SSH tunnel.
    """
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    if name not in _LOOPBACK or (port and not port.isdigit()):
        abort(403, "This page answers only at 127.0.0.1 and localhost.")
    is_foreign = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    # Browsers send no Origin with an image or a link. Only the page itself may be linked to.
    is_embedded = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if is_foreign or (is_embedded and request.path != "/"):
        abort(403, "This page takes no requests from other sites.")


def restrict(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
