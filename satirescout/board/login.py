"""Require a log-in for every route, with Flask-Login, Flask-WTF's CSRF tokens and Flask-Limiter."""

import secrets
from datetime import timedelta
from urllib.parse import urlencode

from flask import Flask, g, redirect, request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import LoginManager, UserMixin, current_user, login_user
from flask_wtf.csrf import CSRFProtect, generate_csrf
from werkzeug import Response
from werkzeug.exceptions import Unauthorized

from satirescout.board import parameters
from satirescout.board.context import current_board, own_address
from satirescout.board.pages.language import with_chosen_language
from satirescout.library.library import Library
from satirescout.library.users import LONGEST_NAME, LONGEST_PASSWORD, User, login_of

_SESSION_KEY = "board/session_key"
_SESSION_LASTS = timedelta(days=14)
# Failed log-ins. One person's typing does not lock their office out, and many addresses get few guesses too.
_BY_NAME_AND_ADDRESS, _BY_ADDRESS, _BY_NAME = "5 per 15 minutes", "20 per 15 minutes", "30 per hour"


class _Session(UserMixin):  # type: ignore[misc]
    def __init__(self, user: User) -> None:
        self.id, self.name = user.session_token, user.name


def require_login(app: Flask, library: Library, is_https: bool) -> None:
    """Close every route but /login to strangers, whatever is added to the app later."""
    if (secret := library.kv.get(_SESSION_KEY)) is None:
        library.kv.set(_SESSION_KEY, secret := secrets.token_hex(32))
    app.config.update(
        SECRET_KEY=secret,
        SESSION_COOKIE_NAME="satirescout_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=is_https,
        PERMANENT_SESSION_LIFETIME=_SESSION_LASTS,
        WTF_CSRF_TIME_LIMIT=None,  # A tab may stay open all day; the token ends with its session.
    )
    LoginManager(app).user_loader(lambda token: (user := library.users.of_session(token)) and _Session(user))
    app.before_request(_refuse_strangers)
    CSRFProtect(app)

    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://", strategy="moving-window")
    view = _log_in
    for limit, key in (
        (_BY_NAME_AND_ADDRESS, lambda: f"{get_remote_address()} {_typed_name()}"),
        (_BY_ADDRESS, get_remote_address),
        (_BY_NAME, lambda: f"name {_typed_name()}"),
    ):
        limited = limiter.limit(limit, key_func=key, methods=["POST"], deduct_when=_is_failure)
        view = limited(view)
    app.add_url_rule("/login", "login", view, methods=["GET", "POST"])
    app.add_url_rule("/logout", "logout", _log_out, methods=["POST"])


def _refuse_strangers() -> Response | None:
    if current_user.is_authenticated:
        g.author = current_user.name
    elif request.endpoint != "login":
        if request.method not in ("GET", "HEAD"):
            raise Unauthorized
        return redirect("/login?" + urlencode({"next": request.full_path.rstrip("?")}))
    g.form_token = generate_csrf()
    return None


def _typed_name() -> str:
    return login_of(parameters.text("name")[: 4 * LONGEST_NAME])


def _is_failure(response: Response) -> bool:
    return response.status_code == 401


def _log_in() -> Response | tuple[str, int]:
    board, name = current_board(), parameters.text("name")[: 4 * LONGEST_NAME]
    is_sent = request.method == "POST"
    if not is_sent and "lang" in request.args:
        return with_chosen_language(redirect("/login?" + urlencode({"next": parameters.text("next")})))
    password = request.form.get("password", "")[: LONGEST_PASSWORD + 1]
    if is_sent and (user := board.library.users.verified(name, password)):
        session.clear()
        session.permanent = True
        login_user(_Session(user))
    elif is_sent or board.author is None:
        page = board.bare_page("board_login.html", name=name, next=parameters.text("next"), is_wrong=is_sent)
        return page, 401 if is_sent else 200
    return redirect(own_address(parameters.text("next")), 303)


def _log_out() -> Response:
    """End the user's sessions in the library too, so that a copied cookie stops working."""
    current_board().library.users.end_sessions(g.author)
    session.clear()
    return redirect("/login", 303)
