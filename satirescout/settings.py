"""Wire the project into Scrapy, naming every stock component that it replaces.

docs/settings.md says what each SATIRESCOUT_ setting means. Two replacements have no fixed setting:
`runner.shutdown` handles Ctrl-C and SIGTERM, and a replay puts `middlewares.har.replay` in DOWNLOAD_HANDLERS.
"""

from satirescout import __version__
from satirescout.extensions.formats import JSONL_FORMATS
from satirescout.middlewares.policy import USUAL_DELAY
from satirescout.pipelines import PIPELINES

BOT_NAME = "satirescout"
SPIDER_MODULES = ["satirescout.spiders"]
COMMANDS_MODULE = "satirescout.commands"  # Replaces `crawl`, which exits 0 after any failure.
ADDONS = {"satirescout.Addon": 0}  # For plug-ins, and for spiders that bring their own ITEM_PIPELINES.
ITEM_PIPELINES = PIPELINES

# Politeness
USER_AGENT = f"python:satirescout:{__version__}"
ROBOTSTXT_OBEY = True
ROBOTSTXT_USER_AGENT = "SatireScout"
CONCURRENT_REQUESTS_PER_DOMAIN = 1
DOWNLOAD_DELAY = USUAL_DELAY
DOWNLOAD_DELAY_JITTER = 0.25
AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 0  # Its floor is DOWNLOAD_DELAY, so it starts there.
RETRY_TIMES = 3
RETRY_HTTP_CODES = [403, 408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524]
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"  # The summary names the refusal.
SATIRESCOUT_RETRY_WAITS = [2, 5, 15]
SATIRESCOUT_LONGEST_WAIT = 600
FAKEUSERAGENT_PROVIDERS = ["satirescout.middlewares.user_agent.DesktopAgentProvider"]
DEFAULT_REQUEST_HEADERS = {"Accept": "*/*", "Accept-Language": "en", "Accept-Encoding": "gzip"}

# Scrapy's defaults are loose here
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {"data": None, "file": None, "ftp": None, "s3": None}
DOWNLOAD_TIMEOUT = 45
DOWNLOAD_MAXSIZE = 8 * 1024 * 1024  # Parsed, a page can take fifty times its size.
REDIRECT_MAX_TIMES = 5
METAREFRESH_ENABLED = False
COOKIES_ENABLED = False  # The first cookie would download the public suffix list, outside the downloader.

DOWNLOADER_MIDDLEWARES = {
    # Replaced: these read an error page as leave to crawl, retry without waiting, and follow a login redirect.
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
    "scrapy.downloadermiddlewares.redirect.RedirectMiddleware": None,
    "satirescout.middlewares.plain_requests.PlainRequestMiddleware": 80,
    "satirescout.middlewares.ssrf.SsrfMiddleware": 90,
    "satirescout.middlewares.robots.RobotsMiddleware": 100,
    "satirescout.middlewares.budget.BudgetMiddleware": 110,
    "satirescout.middlewares.user_agent.BrowserAgentMiddleware": 410,
    "satirescout.middlewares.retry.BackoffRetryMiddleware": 550,
    "satirescout.middlewares.redirects.RefusalAwareRedirectMiddleware": 600,
    "satirescout.middlewares.throttle.ThrottleMiddleware": 840,
    "satirescout.middlewares.har.capture.TrafficMiddleware": 950,
}

EXTENSIONS = {
    # Replaced: it lets a failed write exit 0.
    "scrapy.extensions.feedexport.FeedExporter": None,
    "scrapy.extensions.logstats.LogStats": None,
    "satirescout.extensions.log_redaction.LogRedactor": 0,
    "satirescout.extensions.shutdown_workaround.CloseWhenIdle": 0,
    "satirescout.extensions.feed_export.CheckedFeedExporter": 0,
    "satirescout.extensions.plain_run.PlainRun": 50,
    "satirescout.extensions.top_items.TopItems": 100,
    "satirescout.extensions.recorder.Recorder": 100,
    "satirescout.extensions.run_grade.RunGrade": 200,
    "satirescout.extensions.library_writer.LibraryWriter": 300,
    "satirescout.extensions.resume.Resumer": 400,
    "satirescout.runner.run_files.RunFiles": 800,
    "satirescout.extensions.cleanup.ReleaseState": 900,
}

FEED_EXPORT_ENCODING = "utf-8"
FEED_STORE_EMPTY = False  # Or a failed run would empty yesterday's -O file.
FEED_EXPORTERS = {
    # Replaced: the stock exporters bypass pydantic, and write nested models as Python text.
    **dict.fromkeys(JSONL_FORMATS, "satirescout.extensions.exporters.JsonLinesExporter"),
    "json": "satirescout.extensions.exporters.JsonExporter",
    "csv": "satirescout.extensions.exporters.FlatCsvExporter",
    "xml": "satirescout.extensions.exporters.XmlExporter",
    "marshal": None,  # It cannot hold a nested model.
}
# Replaced: the stock storage truncates an -O file at the first item.
FEED_STORAGES = dict.fromkeys(("", "file"), "satirescout.extensions.feed_storage.FileFeedStorage")

LOG_LEVEL = "INFO"
LOG_FORMATTER = "satirescout.extensions.log_redaction.ItemIdLogFormatter"
