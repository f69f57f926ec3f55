"""Detect TikTok's refusals. Both of its services put most errors in an envelope under status 200."""

from satirescout.core.json_values import as_string, dig
from satirescout.sources.block_detection import refuse_status
from satirescout.sources.exchange import Refusal, SourceResponse, server_error
from satirescout.sources.trends.responses import as_count, detect_common_refusal

_BUSINESS = "TikTok's Business API"
_CENTER = "TikTok's Creative Center"
_BAD_TOKEN = (40101, 40102, 40104, 40105)
_NO_PERMISSION = 40001
_TOO_OFTEN = 40100
_FIRST_SYSTEM_ERROR = 50000
_NEEDS_LOGIN = (38001001, 40101)


def detect_api_refusal(response: SourceResponse, keys: tuple[str, str]) -> Refusal | None:
    token, account = keys
    envelope = response.json
    code = as_count(dig(envelope, "code"))
    if not code and response.status != 401:
        return detect_common_refusal(response, _BUSINESS)
    said = _said(code or response.status, dig(envelope, "message"))
    if not code or code in _BAD_TOKEN:
        advice = f"Set {token} to a current token"
        return Refusal("bad_key", f"{_BUSINESS} did not accept the token {said}", advice, site_wide=True)
    advice = f"Check that {token} is authorised for {account}"
    if code == _NO_PERMISSION:
        return Refusal("bad_key", f"{_BUSINESS} denied permission {said}", advice, site_wide=True)
    if code == _TOO_OFTEN:
        cause = f"{_BUSINESS} has had too many requests {said}"
        return Refusal("rate_limited", cause, "Wait a few minutes and try again", retryable=True)
    if code >= _FIRST_SYSTEM_ERROR:
        return server_error(f"{_BUSINESS} is failing {said}")
    return refuse_status(response, _BUSINESS) or Refusal(
        "rejected", f"{_BUSINESS} rejected the request {said}", advice
    )


def detect_center_refusal(response: SourceResponse) -> Refusal | None:
    envelope = response.json
    code = as_count(dig(envelope, "BaseResp", "StatusCode")) or as_count(dig(envelope, "code"))
    if not code:
        return detect_common_refusal(response, _CENTER)
    said = _said(code, dig(envelope, "BaseResp", "StatusMessage") or dig(envelope, "msg"))
    advice = "Set TIKTOK_ACCESS_TOKEN and TIKTOK_ADVERTISER_ID to get hashtags from the Business API"
    if code in _NEEDS_LOGIN:
        return Refusal("login_wall", f"{_CENTER} wants a login {said}", advice)
    return refuse_status(response, _CENTER) or Refusal(
        "rejected", f"{_CENTER} rejected the request {said}", advice
    )


def _said(code: int, message: object) -> str:
    text = as_string(message)[:200]
    return f"({code}: {text})" if text else f"({code})"
