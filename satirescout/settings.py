"""Scrapy wiring. What each SATIRESCOUT_ setting means is in docs/settings.md."""

from satirescout import __version__
from satirescout.extensions.formats import EXPORTERS
from satirescout.middlewares.policy import USUAL_DELAY
from satirescout.pipelines import PIPELINES

BOT_NAME = "satirescout"
SPIDER_MODULES = ["satirescout.spiders"]
COMMANDS_MODULE = "satirescout.commands"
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
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
    "scrapy.downloadermiddlewares.redirect.RedirectMiddleware": None,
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
    "scrapy.extensions.feedexport.FeedExporter": None,
    "scrapy.extensions.logstats.LogStats": None,
    "satirescout.extensions.log_redaction.LogRedactor": 0,
    "satirescout.extensions.shutdown_workaround.CloseWhenSettled": 0,
    "satirescout.extensions.feed_export.CheckedFeedExporter": 0,
    "satirescout.extensions.top_items.TopItems": 100,
    "satirescout.extensions.recorder.Recorder": 100,
    "satirescout.extensions.run_grade.RunGrade": 200,
    "satirescout.extensions.library_writer.LibraryWriter": 300,
    "satirescout.extensions.resume.Resumer": 400,
}

FEED_EXPORT_ENCODING = "utf-8"
FEED_STORE_EMPTY = False  # Or a failed run would empty yesterday's -O file.
FEED_EXPORTERS = EXPORTERS

LOG_LEVEL = "INFO"
