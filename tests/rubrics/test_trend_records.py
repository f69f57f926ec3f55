import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.hashtags import hashtags_in
from satirescout.rubrics import grade_record, target_met
from satirescout.rubrics.grading import RUBRICS
from tests.rubrics.trend_samples import ABSENT, CARD, CARDS, NO_GROWTH, PHRASE, SHORT, said, trend

GOOGLE = {
    **NO_GROWTH,
    "platform": "google_trends",
    "content_type": "keyword",
    "source_url": "https://trends.google.com/trends/explore?q=moon&geo=US",
}
PINTEREST = {
    "platform": "pinterest",
    "content_type": "keyword",
    "region": "GB",
    "source_url": "https://trends.pinterest.com/detail/?terms=moon&country=GB%2BIE",
}
NO_VOLUME = {"views_or_posts": None, "unit": None, "confidence": "low", "notes": ["views_or_posts: an index"]}
REEL = {**SHORT, "platform": "instagram_reels", "source_url": "https://www.instagram.com/reel/abc/"}


def graded(changes, reference=None):
    return grade_record("trend", trend(changes), reference or {"themes": []})


@pytest.mark.parametrize(
    "changes",
    [
        {},
        SHORT,
        PHRASE,
        GOOGLE,
        PINTEREST | NO_VOLUME,
        REEL | {"region": "UNKNOWN"},
        SHORT | {"platform": "youtube", "source_url": "https://www.youtube.com/watch?v=abc"},
        SHORT | {"name": "In C#m, 霸总#短剧 #नाटक", "related_hashtags": ["#短剧", "#नाटक"]},
        {"platform": "instagram", "source_url": "https://www.instagram.com/explore/tags/moonbride/"},
        {"content_type": "audio", "name": "Moon song", "source_url": "https://www.tiktok.com/music/moon-1"},
        {"content_type": "effect", "name": "Fangs", "source_url": "https://www.tiktok.com/sticker/fangs-1"},
        {"source_url": "https://ads.tiktok.com/creative/creativeCenter/trends/hashtag?region=US"},
        {"name": "#月亮", "source_url": "https://www.tiktok.com/tag/%E6%9C%88%E4%BA%AE"},
    ],
)
def test_a_sound_record_earns_everything(changes):
    grade = graded(changes)
    assert (grade.total, grade.letter, grade.coverage, grade.findings) == (100, "S", 1, [])
    assert grade.dimensions["report"] is None


@pytest.mark.parametrize(
    ("changes", "dimension", "score", "words"),
    [
        ({"platform": "myspace"}, "sources", 2, "`platform` is missing"),
        ({"platform": "x"}, "sources", 5, "another platform's"),
        ({"source_url": "https://nottiktok.com/tag/moonbride"}, "sources", 5, "no platform's"),
        ({"source_url": None}, "sources", 5, "`source_url` is missing"),
        ({"source_url": "https://www.tiktok.com/"}, "sources", 8.5, "home page"),
        (SHORT | {"platform": "youtube"}, "sources", 8.5, "/shorts page"),
        (REEL | {"platform": "instagram"}, "sources", 8.5, "/reel page"),
        ({"content_type": "video"}, "sources", 8, "`content_type`"),
        (GOOGLE | {"content_type": "audio"}, "sources", 8, "`content_type`"),
        (GOOGLE | {"region": "JP"}, "sources", 8, "`region` differs"),
        ({"name": " "}, "themes", 7, "`name` is missing"),
        ({"name": "#sunbride"}, "themes", 8, "not the hashtag"),
        (SHORT | {"name": "Tom &amp; Ann"}, "themes", 9, "leftover HTML"),
        ({"related_hashtags": None}, "themes", 7, "not a list"),
        ({"related_hashtags": ["wolf"]}, "themes", 9, 'not "#"'),
        ({"related_hashtags": ["#Wolf", "#wolf"]}, "themes", 9, "repeats"),
        (SHORT | {"related_hashtags": ["#shorts"]}, "themes", 8.5, "visible in `name`"),
        (SHORT | {"related_hashtags": []}, "themes", 7, "visible in `name`"),
        ({"themes": ["revenge"]}, "themes", 6, "the reference lacks"),
        ({"trend_id": ABSENT}, "structure", 7, "`trend_id` is required"),
        ({"region": "UK"}, "structure", 7, "`region` is not"),
        ({"views_or_posts": "5K"}, "structure", 7, "`views_or_posts` is not"),
        ({"growth_7d": -0.2}, "structure", 7, "`growth_7d` is not"),
        ({"crawl_time": "2026-03-02T10:00:00+08:00"}, "structure", 7, "`crawl_time` is not"),
        ({"crawl_time": "2026-13-02T10:00:00Z"}, "structure", 7, "`crawl_time` is not"),
        ({"unit": "likes"}, "structure", 9, "`unit` is not"),
        ({"rank": 0}, "ranking", 3, "`rank` is missing"),
        ({"rank": True}, "ranking", 3, "`rank` is missing"),
        ({"growth_7d": 5000, "direction": "breakout"}, "ranking", 5, "an amount"),
        ({"direction": ABSENT}, "ranking", 8, "`direction` is missing"),
        (NO_GROWTH | {"direction": "steady"}, "ranking", 7, "should be unknown"),
        (NO_GROWTH | {"confidence": "high"}, "resilience", 9, "`confidence` is not low"),
        (NO_GROWTH | {"notes": ["something else"]}, "resilience", 9, "no note names it"),
        (NO_GROWTH | {"growth_7d": "n/a"}, "resilience", 8, "is not null"),
        ({"region": ""}, "resilience", 9, "UNKNOWN"),
        ({"related_hashtags": None}, "resilience", 9, "should be []"),
        ({"mirror_url": "https://trends24.in/"}, "resilience", 8, "third party"),
        ({"source_url": ABSENT}, "resilience", 6, "is lost"),
        (PINTEREST, "resilience", 6, "only an index"),
        ({"unit": None}, "resilience", 7, "no `unit`"),
        ({"growth_basis": None}, "resilience", 6, "no `growth_basis`"),
        ({"growth_basis": ABSENT, "growth_7d": 1}, "resilience", 6, "should be null"),
        (GOOGLE | {"growth_7d": 11, "growth_basis": "source_change"}, "resilience", 6, "only a spike"),
    ],
)
def test_a_fault_costs_points_and_is_named(changes, dimension, score, words):
    grade = graded(changes)
    assert grade.dimensions[dimension] == score
    assert any(words in each.message for each in grade.findings if each.dimension == dimension)


@pytest.mark.parametrize(
    ("growth", "direction"),
    [
        (2.01, "breakout"),
        (2, "rising"),
        (1.2, "steady"),
        (0.8, "steady"),
        (0.79, "declining"),
        (0, "declining"),
    ],
)
def test_the_edges_of_each_direction(growth, direction):
    assert graded({"growth_7d": growth, "direction": direction}).total == 100


@pytest.mark.parametrize(
    ("reference", "score"),
    [
        ({"name": "moonbride"}, 10),
        ({"name": "#MoonBride"}, 9),
        ({"name": "#other"}, 7),
        ({"related_hashtags": ["#wolf"]}, 7),
        ({"themes": ["revenge", "mafia_romance"]}, 8.67),
    ],
)
def test_a_reference_judges_names_hashtags_and_themes(reference, score):
    assert graded({"themes": ["revenge"]}, {"themes": ["revenge"]} | reference).dimensions["themes"] == score


def test_our_own_record_takes_the_cards_estimate():
    grade = grade_record("trend", trend(), cards=CARDS)
    assert grade.dimensions["themes"] == 9
    assert "estimate" in said(grade, "tropes")
    assert target_met(grade)
    assert grade_record("trend", trend(themes=None), cards=CARDS).dimensions["themes"] == 6


@pytest.mark.parametrize(
    ("changes", "card"),
    [({"kind": ABSENT}, CARD), ({}, None), ({}, CARD.model_copy(update={"engine_hash": "stale"}))],
)
def test_themes_are_unscored_without_a_reference_or_a_card_that_applies(changes, card):
    grade = grade_record("trend", trend(changes), cards={"themes": card})
    assert said(grade, "tropes").startswith("Not scored")
    assert grade.coverage == pytest.approx(0.77 / 0.85, abs=0.001)


def test_what_is_no_record_gets_the_last_letter():
    grade = grade_record("trend", "text")
    assert (grade.letter, grade.dimensions["structure"]) == ("D", 0)


def test_the_weights_and_points_add_up():
    rubric = RUBRICS["trend"]
    assert sum(dimension.weight for dimension in rubric.dimensions) == pytest.approx(1)
    assert {dimension.points for dimension in rubric.dimensions} == {10}
    assert [rubric.letter(total) for total in (95, 85, 70, 50, 49.9)] == list("SABCD")


PIECES = [
    "#",
    " #",
    "\uff03",
    " ",
    "a",
    "B",
    "1",
    "_",
    "短",
    "ना",
    "İ",
    "ß",
    "™",
    "❤️",
    "&#x27;",
    "http://a.b/?",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_crawlers_own_reading_of_a_title_leaves_no_hashtag_out(title):
    assert not said(graded(SHORT | {"name": title, "related_hashtags": hashtags_in(title)}), "hashtags")
