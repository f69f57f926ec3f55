"""Replay responses from a HAR recording, with no network and no waiting."""

from collections import Counter

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadFailedError
from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from satirescout.core.crawl_state import config_of, shared
from satirescout.core.har import body_of, headers_of
from satirescout.middlewares.har.recording import Recording, RequestKey, open_recording
from satirescout.sources.exchange import Refusal

REPLAYED_KEY = "satirescout_replayed"


def switch_to_replay(settings: BaseSettings, recording: Recording) -> None:
    """Set the replay download handler and zero delays, above even `-s`: a replay never reaches the network."""
    handler = f"{__name__}.{ReplayHandler.__name__}"
    replaying = {
        "DOWNLOAD_HANDLERS": {"http": handler, "https": handler, "file": None, "ftp": None, "s3": None},
        "DOWNLOAD_DELAY": 0,
        "AUTOTHROTTLE_ENABLED": False,
        "SATIRESCOUT_WAITS_ENABLED": False,
        "SATIRESCOUT_NOW": recording.clock,
    }
    settings.setdict(replaying, priority=SETTINGS_PRIORITIES["cmdline"] + 1)


def _open_recording(crawler: Crawler) -> Recording | None:
    name = config_of(crawler).replay
    return open_recording(name) if name else None


def recording_of(crawler: Crawler) -> Recording | None:
    return shared(crawler, _open_recording)


def _sent_counts(crawler: Crawler) -> Counter[RequestKey]:
    return Counter()


class ReplayHandler(BaseDownloadHandler):
    async def download_request(self, request: Request) -> Response:
        recording, config = recording_of(self.crawler), config_of(self.crawler)
        assert recording is not None
        url = config.redact(request.url)
        sent = config.redact(request.body.decode("utf-8", "replace"))
        entry = recording.entry_for(request.method, url, sent, shared(self.crawler, _sent_counts))
        request.meta[REPLAYED_KEY] = entry
        request.meta["download_latency"] = 0.0
        if entry is None:
            cause = f"the recording {recording.name} has no answer for {url}"
            raise Refusal("not_recorded", cause, "Use the arguments that it was recorded with")
        status = int(entry["response"]["status"])
        if status == 0:
            raise DownloadFailedError(entry.get("_error", "the recorded request failed"))
        headers, body = Headers(), body_of(entry["response"])
        for name, value in headers_of(entry["response"]):
            headers.appendlist(name, value)
        response_class = responsetypes.from_args(headers=headers, url=request.url, body=body)
        return response_class(url=request.url, status=status, headers=headers, body=body)
