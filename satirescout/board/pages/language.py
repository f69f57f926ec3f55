"""Remember a browser's choice of English or Chinese."""

from datetime import timedelta
from typing import get_args

from flask import Blueprint, request
from werkzeug import Response

from satirescout.board import parameters
from satirescout.board.context import LANGUAGE_COOKIE, back
from satirescout.core.config import Language

blueprint = Blueprint("language", __name__)


@blueprint.post("/language")
def choose() -> Response:
    return with_chosen_language(back())


def with_chosen_language(response: Response) -> Response:
    lang = parameters.choice("lang", get_args(Language))
    response.set_cookie(
        LANGUAGE_COOKIE, lang, timedelta(days=365), httponly=True, samesite="Lax", secure=request.is_secure
    )
    return response
