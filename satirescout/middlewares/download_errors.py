"""Turn a download error into a named refusal."""

import zlib
from gzip import BadGzipFile
from urllib.parse import urlsplit

from scrapy import exceptions

from satirescout.sources.exchange import Refusal

_CONNECTION = "Check the network connection and any proxy settings"
_LATER = "Try again later"
_TOO_LARGE = "sent more than DOWNLOAD_MAXSIZE"

# Type, code, cause, advice, and whether the whole host is out of reach.
_KNOWN: list[tuple[type[Exception] | tuple[type[Exception], ...], str, str, str, bool]] = [
    (exceptions.CannotResolveHostError, "unreachable", "could not be looked up", _CONNECTION, True),
    (exceptions.DownloadConnectionRefusedError, "unreachable", "refused the connection", _CONNECTION, True),
    (exceptions.DownloadTimeoutError, "timeout", "did not answer in time", _LATER, False),
    (exceptions.ResponseDataLossError, "cut_off", "cut its answer off", _LATER, False),
    (exceptions.DownloadCancelledError, "too_large", _TOO_LARGE, "Check the URL", False),
    (
        (BadGzipFile, zlib.error, EOFError),
        "garbled",
        "sent a compressed answer that cannot be unpacked",
        _LATER,
        False,
    ),
]


def refusal_for(error: Exception, url: str) -> Refusal:
    if isinstance(error, Refusal):
        return error
    host = urlsplit(url).netloc
    for kind, code, cause, advice, site_wide in _KNOWN:
        if isinstance(error, kind):
            return Refusal(code, f"{host} {cause}", advice, site_wide=site_wide)
    if isinstance(error, exceptions.IgnoreRequest) and "during decompression" in str(error):
        return Refusal("too_large", f"{host} {_TOO_LARGE}, once unpacked", "Check the URL")
    detail = " ".join(str(error).split())[:200]
    if "certificate" in str(error).lower():
        cause = f"the TLS certificate of {host} could not be verified"
        return Refusal("bad_certificate", cause, "Check the system clock and any proxy", site_wide=True)
    if "max redirections" in detail:
        return Refusal("redirect_loop", f"{host} redirects without end", _LATER)
    if isinstance(error, exceptions.DownloadFailedError):
        return Refusal("connection_lost", f"the connection to {host} was dropped", _LATER)
    return Refusal("network_error", f"asking {host} failed ({detail or type(error).__name__})", _CONNECTION)
