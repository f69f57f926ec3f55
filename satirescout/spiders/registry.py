"""Find the spiders that `scout` and `doctor` run: the bundled ones, through Scrapy's loader, and the plug-ins'."""

from scrapy import Spider
from scrapy.settings import Settings
from scrapy.spiderloader import SpiderLoader

from satirescout.core.config import Config
from satirescout.core.errors import UsageError


def spider_classes(config: Config) -> dict[str, type[Spider]]:
    loader = SpiderLoader.from_settings(Settings({"SPIDER_MODULES": [__package__]}))
    bundled = {name: loader.load(name) for name in loader.list()}
    for spider in config.plugin.spiders:
        if not issubclass(spider, Spider) or spider.name in bundled:
            raise UsageError(
                f"the plug-in spider {spider.name} must be a scrapy.Spider with a name of its own"
            )
    return bundled | {spider.name: spider for spider in config.plugin.spiders}
