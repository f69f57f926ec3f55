"""Detect the refusals of X's API and of the trends24 mirror."""

from datetime import UTC, datetime

from satirescout.core.json_values import as_array, as_string, dig
from satirescout.sources.block_detection import detect_block_page, refuse_status
from satirescout.sources.exchange import Refusal, SourceResponse, server_error
from satirescout.sources.trends.responses import as_count, detect_common_refusal

NOT_IN_PLAN = "not_in_plan"
_API = "X's API"
_DAY = 24 * 60 * 60


def detect_api_refusal(response: SourceResponse) -> Refusal | None:
    if refusal := detect_block_page(response):
        return refusal
    envelope = response.json
    errors = as_array(dig(envelope, "errors"))
    # A good answer may list errors beside its data.
    if response.status < 400 and (dig(envelope, "data") or not errors):
        return detect_common_refusal(response, _API)
    problem = envelope if dig(envelope, "title") or not errors else errors[0]
    kind = as_string(dig(problem, "type")).rpartition("/")[2]
    words = as_string(dig(problem, "detail") or dig(problem, "message") or dig(problem, "title"))[:200]
    said = f"({response.status}: {words.rstrip('.')})" if words else f"({response.status})"
    if response.status == 401:
        advice = "Set X_BEARER_TOKEN to a current bearer token"
        return Refusal("bad_key", f"{_API} did not accept the token {said}", advice, site_wide=True)
    if response.status == 402 or kind in ("usage-capped", "credits"):
        advice = "Add credit to the account behind X_BEARER_TOKEN, or wait for its cap to reset"
        return Refusal("quota_spent", f"The X account has run out of paid use {said}", advice, site_wide=True)
    if (response.status == 403 and problem) or kind.startswith("not-authorized"):
        advice = "Check that the plan behind X_BEARER_TOKEN includes trends and post counts"
        return Refusal(NOT_IN_PLAN, f"{_API} does not offer this to the account {said}", advice)
    if response.status == 429 and (reset := as_count(response.headers.get("x-rate-limit-reset"))):
        advice = f"Try again after {datetime.fromtimestamp(reset % _DAY, UTC):%H:%M:%S} UTC"
        return Refusal("rate_limited", f"{_API} has had too many requests {said}", advice, retryable=True)
    if kind == "internal-error":
        return server_error(f"{_API} is failing {said}")
    if response.status <= 400:
        return Refusal("rejected", f"{_API} rejected the request {said}", "Check the region and hashtags")
    return refuse_status(response, _API)


def detect_mirror_refusal(response: SourceResponse) -> Refusal | None:
    return detect_common_refusal(response, "trends24")
