import pytest
from markdown_it import MarkdownIt
from parsel import Selector

from satirescout.analysis.drama import DRAMA_TAGS
from satirescout.analysis.reader.outputs import TROPES
from satirescout.records import Trend
from satirescout.records.raw_trend import CAPPED
from satirescout.records.run import SourceReport
from satirescout.reports.i18n import phrasebook
from satirescout.reports.trend_report import TrendReport

HOSTILE = "<script>alert(1)</script> | ![x](y) **b** _i_ `c` &amp; \x1b[2J https://evil.example"


def trend(name, platform="tiktok", **fields):
    fields = {"source_url": f"https://{platform}.example/a|b c", "region": "US", "rank": 1, **fields}
    return Trend(
        trend_id=name + platform,
        name=name,
        platform=platform,
        content_type="hashtag",
        crawl_time="2026-12-01T00:00:00Z",
        **fields,
    )


def as_page(report, form):
    text = report.render(form)
    return Selector(MarkdownIt("commonmark").enable("table").render(text) if form == "md" else text)


@pytest.mark.parametrize("form", ["md", "html"])
def test_scraped_text_stays_text(form):
    page = as_page(TrendReport([trend(HOSTILE), trend("plain", "x", source_url="javascript:alert(1)")]), form)
    assert not page.css("script, img, td em, td strong, td code")
    assert set(page.css("a::attr(href)").getall()) == {"https://tiktok.example/a%7Cb%20c"}
    assert HOSTILE.replace("\x1b", " ").split() in [text.split() for text in page.css("td a::text").getall()]


@pytest.mark.parametrize("form", ["md", "html"])
def test_takeaways_are_drawn_from_the_rows(form):
    trends = [
        trend("#PaybackTale", growth_7d=3.0, direction="breakout", themes=["revenge"]),
        trend("payback tale", "pinterest", growth_7d=1.5, direction="rising", themes=["revenge"]),
        trend("fangs", growth_7d=0.5, direction="declining", themes=["vampire_love"], rank=2),
    ]
    text = " ".join(as_page(TrendReport(trends), form).css("li::text").getall())
    assert "Revenge is gaining, at a median 2.25× over 2 measured trends" in text
    assert "Vampire love is fading, at 0.50×" in text
    assert "Seen on TikTok, Pinterest" in text


@pytest.mark.parametrize(("source_rank", "shared"), [(4, 1), (None, 0)])
def test_a_hashtag_that_x_only_counted_is_not_seen_there(source_rank, shared):
    trends = [trend("goose"), trend("#goose", "x", route="api", source_rank=source_rank)]
    assert len(TrendReport(trends).shared) == shared


@pytest.mark.parametrize("form", ["md", "html"])
def test_a_capped_growth_is_shown_as_a_lower_bound(form):
    trends = [trend("a", growth_7d=101.01, notes=[f"{CAPPED}: made up"]), trend("b", growth_7d=3, rank=2)]
    assert {"101.01×+", "3.00×"} <= set(as_page(TrendReport(trends), form).css("td::text").getall())


def test_both_languages_have_every_phrase():
    english, chinese = set(phrasebook("en")), set(phrasebook("zh"))
    assert english <= chinese >= {f"tag.{tag}" for tag in DRAMA_TAGS} | {f"trope.{name}" for name in TROPES}
    assert {key.partition(".")[0] for key in chinese - english} <= {
        "sheet",
        "role",
        "place",
        "conflict",
        "tag",
        "trope",
    }


@pytest.mark.parametrize("form", ["md", "html"])
def test_a_theme_that_rises_in_one_region_and_fades_in_another_is_told_by_region(form):
    rising = trend("a", growth_7d=2.4, direction="breakout", themes=["revenge"])
    fading = trend("b", growth_7d=0.2, direction="declining", themes=["revenge"], region="JP")
    failed = SourceReport(name="x", status="failed", reason="server_error: made up")
    report = TrendReport([rising, fading], [failed])
    page = as_page(report, form)
    text = " ".join(page.css("li::text").getall())
    assert report.rising == {"revenge": 2.4}
    assert "Revenge in US is gaining, at 2.40×" in text
    assert "Revenge in JP is fading, at 0.20×" in text
    assert page.css("h2::text").get() == "Takeaways"
    assert text.index("x (failed)") < text.index("server_error")
