"""Settings for `scrapy crawl myforum` in this folder."""

SPIDER_MODULES = ["forum_scout"]
ADDONS = {"satirescout.Addon": 0}
USER_AGENT = "forum-scout/1.0"
