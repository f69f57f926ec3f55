"""Add a made-up forum, a field, a rubric and a ranking part to SatireScout."""

from collections.abc import Iterator

import scrapy
from scrapy.http import Response

from satirescout import Check, Plugin, RankingPart, Rubric, Story, StoryItem


class ForumSpider(scrapy.Spider):
    name = "myforum"
    start_urls = ["https://forum.example/latest"]  # noqa: RUF012

    def parse(self, response: Response) -> Iterator[scrapy.Request]:
        yield from response.follow_all(response.css("a.thread::attr(href)").getall(), self.parse_thread)

    def parse_thread(self, response: Response) -> Iterator[StoryItem]:
        yield StoryItem(
            platform="myforum",
            id=response.url.rpartition("/")[2],
            title=response.css("h1::text").get(),
            text=response.css(".post").get(),
            url=response.url,
            author=response.css(".author::text").get(),
            published_at=response.css("time::attr(datetime)").get(),
            comments=response.css(".reply::text").getall(),
        )


class CountWords:
    def process_item(self, item: Story) -> Story:
        item.extra["words"] = len((item.text or "").split())
        return item


plugin = Plugin(
    spiders=[ForumSpider],
    pipelines={CountWords: 650},
    rubrics=[Rubric("house", [Check("length", lambda record: record["extra"]["words"] >= 100)], target=80)],
    ranking=[RankingPart("weddings", lambda story: "wedding" in story.title.lower(), weight=0.2)],
)
