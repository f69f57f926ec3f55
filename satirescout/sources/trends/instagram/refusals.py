"""The ways in which the Graph API says no. Its messages are never quoted: they can repeat the token."""

from pydantic import BaseModel

from satirescout.files.json_values import parse_json
from satirescout.sources.exchange import Answer, Refusal
from satirescout.sources.trends.instagram.api import TOKEN, USER_ID
from satirescout.sources.walls import recognise_wall, refuse_blank, refuse_status


class _Error(BaseModel):
    code: int
    error_subcode: int | None = None


class _Envelope(BaseModel):
    error: _Error


def recognise(answer: Answer) -> Refusal | None:
    if refusal := recognise_wall(answer) or refuse_blank(answer, "Instagram"):
        return refusal
    try:
        error = _Envelope.model_validate(parse_json(answer.body)).error
    except ValueError:
        return refuse_status(answer, "Instagram")
    if named := _refuse_code(error):
        return named
    if answer.status == 429 or answer.status >= 500:
        return refuse_status(answer, "Instagram")
    cause = f"Instagram rejected the request (code {error.code})"
    return Refusal("rejected", cause, "Check the hashtag: Instagram withholds those that it finds sensitive")


def _refuse_code(error: _Error) -> Refusal | None:
    if error.code in (102, 190):
        cause = "Instagram's access token is wrong or has expired"
        return Refusal("bad_key", cause, f"Renew {TOKEN}", site_wide=True)
    if error.code == 18 or error.error_subcode == 2207034:
        # Not site-wide: hashtags that were already searched this week still answer.
        cause = f"The account in {USER_ID} has searched its 30 hashtags for these 7 days"
        return Refusal("quota_spent", cause, "Wait, or ask for hashtags already searched this week")
    if error.code == 24:
        return Refusal("not_found", "Instagram has no such hashtag, or withholds it", "Check the spelling")
    if error.code in (10, 100) or 200 <= error.code < 300:
        cause = f"Instagram says that the object is missing or that the app lacks a permission ({error.code})"
        advice = f"Check {USER_ID}, and that {TOKEN} has instagram_basic and Instagram Public Content Access"
        return Refusal("no_permission", cause, advice, site_wide=error.code != 100)
    if error.code in (4, 17, 32, 613):
        cause = "Instagram has had too many requests from this app"
        return Refusal("rate_limited", cause, "Wait an hour and try again", site_wide=True)
    if error.code in (1, 2):
        cause = f"Instagram is failing (code {error.code})"
        return Refusal("server_error", cause, "Try again later", retryable=True)
    return None
