"""Detect the YouTube Data API's refusals."""

import re

from satirescout.core.json_values import as_array, as_string, dig
from satirescout.sources.block_detection import detect_block_page, refuse_blank, refuse_status
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.trends.responses import as_count
from satirescout.sources.trends.youtube.api import KEY

_BAD_KEY = {"API_KEY_INVALID", "API_KEY_EXPIRED", "keyInvalid", "keyExpired"}
_NOT_ENABLED = {"SERVICE_DISABLED", "accessNotConfigured"}
_QUOTA = {"quotaExceeded", "dailyLimitExceeded"}
_TOO_FAST = {"rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED"}
_PER_DAY = re.compile(r"per[ _]?day", re.IGNORECASE)
_BAD_REGION = {"invalidRegionCode", "unsupportedRegionCode"}


def detect_refusal(response: SourceResponse) -> Refusal | None:
    if refusal := detect_block_page(response) or refuse_blank(response, "YouTube"):
        return refusal
    error = dig(response.json, "error")
    if not isinstance(error, dict):
        return refuse_status(response, "YouTube")
    status = response.status if response.status >= 400 else max(as_count(error.get("code")) or 0, 400)
    details = as_array(error.get("errors")) + as_array(error.get("details"))
    reasons = {as_string(dig(detail, "reason")) for detail in details}
    # The daily limit on searches comes with the same status and reason as a burst; only its words differ.
    if reasons & _TOO_FAST and _PER_DAY.search(str(error)):
        reasons |= _QUOTA
    return _refuse_reasons(reasons) or refuse_status(SourceResponse(b"", status=status), "YouTube")


def _refuse_reasons(reasons: set[str]) -> Refusal | None:
    if reasons & _BAD_KEY:
        return Refusal("bad_key", "YouTube does not accept the API key", f"Check {KEY}", site_wide=True)
    if reasons & _NOT_ENABLED or any(reason.startswith("API_KEY_") for reason in reasons):
        advice = f"Enable YouTube Data API v3 for the project of {KEY}, and check the key's restrictions"
        return Refusal("bad_key", "The API key may not call the YouTube Data API", advice, site_wide=True)
    if reasons & _QUOTA:
        advice = f"Wait until midnight Pacific time, or ask Google for more quota for {KEY}"
        return Refusal("quota_spent", "Today's YouTube quota is spent", advice, site_wide=True)
    if reasons & _TOO_FAST:
        return refuse_status(SourceResponse(b"", status=429), "YouTube")
    if reasons & _BAD_REGION:
        return Refusal("unsupported_region", "YouTube does not serve this region", "Choose another region")
    if "videoChartNotFound" in reasons:
        return Refusal("not_found", "YouTube has no such chart in this region", "Choose another region")
    return None
