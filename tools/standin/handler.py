"""Send every request to the mock server, over a real socket, under its real URL."""

from urllib.parse import urlsplit

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.http import Response


class LoopbackHandler(HTTP11DownloadHandler):
    async def download_request(self, request: Request) -> Response:
        url = urlsplit(request.url)
        port = self.crawler.settings.getint("STANDIN_PORT")
        local = request.replace(url=url._replace(scheme="http", netloc=f"127.0.0.1:{port}").geturl())
        local.headers["Host"] = url.netloc
        local.meta.pop("proxy", None)
        response = await super().download_request(local)
        request.meta["download_latency"] = local.meta["download_latency"]
        return response.replace(url=request.url)
