"""Build the board's WSGI application: its pages, its guards, and a plain page for whatever goes wrong."""

from importlib.resources import files

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from satirescout.board.context import Board
from satirescout.board.pages import BLUEPRINTS
from satirescout.board.parameters import BadParameterError
from satirescout.board.security import protective_headers, refuse_other_hosts, refuse_other_sites
from satirescout.core.config import Config
from satirescout.core.errors import SatireScoutError, UsageError
from satirescout.core.files.sanitize import without_controls
from satirescout.library.library import Library
from satirescout.library.marks import StaleChangeError

_ASSETS = {"board.css": "text/css", "board.js": "text/javascript"}
_EXPLAINED = {401: "logged_out", 403: "foreign", 404: "not_found", 429: "too_many_tries"}


def create_app(
    library: Library, config: Config, top: int = 10, *, login: bool = False, is_https: bool = False
) -> Flask:
    """Build the Flask app. Without `login`, it answers only requests that name a loopback host."""
    app = Flask(__name__, static_folder=None)
    app.extensions["satirescout"] = board = Board(library, config, top)
    headers = protective_headers(is_https)

    app.before_request(refuse_other_sites)
    if login:
        from satirescout.board.login import require_login

        require_login(app, library, is_https)
    else:
        app.before_request(refuse_other_hosts)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    for name in _ASSETS:
        app.add_url_rule(f"/{name}", name, _asset)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(headers)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> tuple[str, int]:
        t, is_stranger = board.t, login and board.author is None
        if isinstance(error, HTTPException):
            status = error.code or 400
            is_expired = "CSRF" in (error.description or "")
            cause = t(f"problem.{'expired_form' if is_expired else _EXPLAINED.get(status, 'bad_request')}")
        elif isinstance(error, BadParameterError):
            status, cause = 400, t(f"problem.{error.phrase}", **error.values)
        elif isinstance(error, SatireScoutError) and not is_stranger:
            status = (
                400 if isinstance(error, UsageError) else 409 if isinstance(error, StaleChangeError) else 503
            )
            cause = config.redact(str(error))
        else:
            status, cause = 500, t("problem.unexpected")
            said = without_controls(" ".join(config.redact(str(error)).split()))
            app.logger.error("%s failed: %s: %.300s", request.endpoint, type(error).__name__, said)
        # This page reads nothing from the library, which may be the very thing that failed.
        frame = "page.html" if is_stranger else "board.html"
        return board.bare_page("board_problem.html", frame=frame, cause=cause), status

    return app


def _asset() -> Response:
    name = str(request.endpoint)
    return Response(
        files("satirescout.reports").joinpath("templates", name).read_bytes(), mimetype=_ASSETS[name]
    )
