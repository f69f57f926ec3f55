"""The board as a WSGI application: its addresses, its guard, and a plain page for whatever goes wrong."""

from functools import partial
from importlib.resources import files

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from satirescout.board.csrf import protective_headers, refuse_strangers
from satirescout.board.pages import Pages
from satirescout.core.config import Config
from satirescout.core.errors import SatireScoutError, UsageError
from satirescout.core.files.sanitize import without_controls
from satirescout.library.library import Library
from satirescout.reports.i18n import Phrases
from satirescout.reports.templating import render

_ASSETS = {"board.css": "text/css", "board.js": "text/javascript"}
_EXPLAINED = {403: "foreign", 404: "not_found", 409: "stale_undo"}


def create_app(library: Library, config: Config, top: int = 10) -> Flask:
    app = Flask(__name__, static_folder=None)
    pages, headers, t = Pages(library, config, top), protective_headers(), Phrases(config.lang)

    app.before_request(refuse_strangers)
    app.get("/")(pages.shortlist)
    for page in (pages.holds, pages.library, pages.story, pages.trends, pages.health):
        app.get(f"/{page.__name__}")(page)
    for action in (pages.mark, pages.undo):
        app.post(f"/{action.__name__}")(action)
    for name, media_type in _ASSETS.items():
        content = files("satirescout.reports").joinpath("templates", name).read_bytes()
        app.add_url_rule(f"/{name}", name, partial(Response, content, mimetype=media_type))

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(headers)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> tuple[str, int]:
        if isinstance(error, HTTPException):
            status = error.code or 400
            cause = t(f"problem.{_EXPLAINED.get(status, 'bad_request')}")
        elif isinstance(error, SatireScoutError):
            status, cause = 400 if isinstance(error, UsageError) else 503, config.redact(str(error))
        else:
            status, cause = 500, t("problem.unexpected")
            said = without_controls(" ".join(config.redact(str(error)).split()))
            app.logger.error("%s failed: %s: %.300s", request.endpoint, type(error).__name__, said)
        # This page reads nothing from the library, which may be the very thing that failed.
        return render("board_problem.html", config.lang, cause=cause, path="", held=0, change=None), status

    return app
