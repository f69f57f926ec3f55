"""Detect the Graph API's refusals. Its messages are never quoted: they can repeat the token."""

from satirescout.core.json_values import dig
from satirescout.sources.block_detection import detect_block_page, refuse_blank, refuse_status
from satirescout.sources.exchange import Refusal, SourceResponse, server_error
from satirescout.sources.trends.instagram.api import TOKEN, USER_ID


def detect_refusal(response: SourceResponse) -> Refusal | None:
    if refusal := detect_block_page(response) or refuse_blank(response, "Instagram"):
        return refusal
    error = dig(response.json, "error")
    if type(code := dig(error, "code")) is not int:
        return refuse_status(response, "Instagram")
    if named := _refuse_code(code, dig(error, "error_subcode")):
        return named
    if response.status == 429 or response.status >= 500:
        return refuse_status(response, "Instagram")
    cause = f"Instagram rejected the request (code {code})"
    return Refusal("rejected", cause, "Check the hashtag: Instagram withholds those that it finds sensitive")


def detect_audio_refusal(response: SourceResponse) -> Refusal | None:
    """Reword a refusal for the Audio API, which needs another permission and names no hashtag."""
    refusal = detect_refusal(response)
    if refusal is None or refusal.code not in ("no_permission", "rejected", "not_found"):
        return refusal
    advice = f"For trending audio, check {USER_ID}, and that {TOKEN} has instagram_content_publish"
    cause = "Instagram has no such list" if refusal.code == "not_found" else refusal.cause
    return Refusal(refusal.code, cause, advice, site_wide=refusal.code == "no_permission")


def _refuse_code(code: int, subcode: object) -> Refusal | None:
    if code in (102, 190):
        cause = "Instagram's access token is wrong or has expired"
        return Refusal("bad_key", cause, f"Renew {TOKEN}", site_wide=True)
    if code == 18 or subcode == 2207034:
        # Not site-wide: hashtags that were already searched this week still answer.
        cause = f"The account in {USER_ID} has searched its 30 hashtags for these 7 days"
        return Refusal("quota_spent", cause, "Wait, or ask for hashtags already searched this week")
    if code == 24:
        return Refusal("not_found", "Instagram has no such hashtag, or withholds it", "Check the spelling")
    if code in (10, 100) or 200 <= code < 300:
        cause = f"Instagram says that the object is missing or that the app lacks a permission ({code})"
        advice = f"Check {USER_ID}, and that {TOKEN} has instagram_basic and Instagram Public Content Access"
        return Refusal("no_permission", cause, advice, site_wide=code != 100)
    if code in (4, 17, 32, 613):
        cause = "Instagram has had too many requests from this app"
        return Refusal("rate_limited", cause, "Wait an hour and try again", site_wide=True)
    if code in (1, 2):
        return server_error(f"Instagram is failing (code {code})")
    return None
