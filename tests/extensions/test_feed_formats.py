"""Scrapy's other feed formats meet records that its exporters were not made for."""

from xml.etree import ElementTree

from pytest_twisted import ensureDeferred

from tests.support.scenes import posts
from tools.standin.reddit import FakeReddit


@ensureDeferred
async def test_xml_is_nested_and_well_formed(serve, crawl, tmp_path):
    feed = tmp_path / "out.xml"
    server = serve(FakeReddit(posts(1, title="Q&A \x1b<b>\uffff")))
    await crawl(server, settings={"FEEDS": {str(feed): {"format": "xml"}}}, subreddit="AITA")
    (item,) = ElementTree.parse(feed).getroot()
    paths = ("content/title", "content/flair", "content/link_post", "engagement/score")
    assert [item.findtext(path) for path in paths] == ["Q&A  <b>", "", "false", "10"]


@ensureDeferred
async def test_an_exporter_that_cannot_write_a_record_fails_the_run(serve, crawl, tmp_path):
    settings = {
        "FEED_EXPORTERS": {"theirs": "scrapy.exporters.MarshalItemExporter"},
        "FEEDS": {str(tmp_path / "out"): {"format": "theirs"}},
    }
    crawled = await crawl(serve(FakeReddit(posts(3))), settings=settings, subreddit="AITA")
    assert crawled.status == 1
    assert "its exporter failed" in crawled.outcome.errors[0]
