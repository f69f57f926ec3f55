from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from satirescout.sources.exchange import Refusal
from satirescout.sources.trends.model import ThemeSearch
from satirescout.sources.trends.x import PLATFORM
from tests.sources.openapi import assert_follows_spec
from tools.fuzz.route_run import RouteRun, routes_of
from tools.standin.server import Reply, json_reply
from tools.standin.x import FakeX, XTopic

API, MIRROR = routes_of(PLATFORM, "api", "trends24")
THEMED = {"themes": [ThemeSearch("werewolf_mate", "werewolf mate", "fatedmates")], "hashtags": ["#soup"]}
FAKE = FakeX(
    [
        XTopic("Now OR Never", [5] * 14, 77),
        XTopic("#Soup", [1] * 14),
        XTopic("#fatedmates", [10] * 7 + [30] * 7, trending=False),
    ]
)


def crawl(service, allowance=PLATFORM.allowances["x_paid"].most, **query):
    run = RouteRun(API, service, allowance, now=datetime(2026, 11, 15, 9, tzinfo=UTC))
    found = run.gather(keys={"X_BEARER_TOKEN": FakeX.token}, **query)
    assert run.spent == [("x_paid", None)] * len(run.seen)
    return found, run


def except_at(ending, reply, service=FAKE):
    return lambda seen: reply if seen.path.endswith(ending) else service(seen)


def test_the_captured_trends(corpus):
    body = (corpus / "trends/x/trends_by_woeid.json").read_bytes()
    found = crawl(lambda seen: Reply(body), allowance=1)[0]
    assert len(found) == 16
    assert [(row.name, row.content_type, row.source_rank, row.volume) for row in (found[0], found[12])] == [
        ("#TEZOSTUESDAY", "hashtag", 1, 14869),
        ("Bibby Stockholm", "keyword", 13, 21021),
    ]
    assert found[0].source_url == "https://x.com/search?q=%23TEZOSTUESDAY"


@pytest.mark.parametrize(("day", "total"), [("2021-09-20", 411), ("2022-05-07", 5299)])
def test_captured_recent_counts_give_volume_only(corpus, day, total):
    body = (corpus / f"trends/x/counts_recent_{day}.json").read_bytes()
    found, run = crawl(except_at("recent", Reply(body), replace(FAKE, archive=False)))
    assert [(row.volume, row.daily, row.window_count) for row in found] == [(total, {}, None)] * 2
    assert [seen.path.rpartition("/")[2] for seen in run.seen] == ["23424977", "all", "recent", "recent"]
    assert run.missed_codes == [("weekly growth from the full archive", "not_in_plan")]


def test_the_captured_mirror_page(corpus):
    body = (corpus / "trends/x/trends24_japan_2026-10-17.excerpt.html").read_bytes()
    found = RouteRun(MIRROR, lambda seen: Reply(body)).gather("JP")
    assert (found[0].name, found[0].content_type) == ("#夜と昼を別つ双子の片割れアサ", "hashtag")
    assert (found[-1].name, found[-1].content_type, found[-1].source_rank) == ("東京7R", "keyword", 20)
    assert found[6].source_url == "https://x.com/search?q=CHIC"
    assert {(row.volume, row.confidence, row.mirror_url) for row in found} == {
        (None, "low", "https://trends24.in/japan/")
    }


def test_only_the_newest_snapshot_is_read_under_the_same_ids():
    older = "<div class=list-container><ol class=trend-card__list><li><a class=trend-link>Old</a></ol></div></body>"
    found = RouteRun(MIRROR, lambda seen: Reply(FAKE(seen).body.replace("</body>", older))).gather()
    assert [row.trend_id for row in found] == [row.trend_id for row in crawl(FAKE)[0]]


def test_every_request_follows_the_spec(corpus):
    requests = crawl(replace(FAKE, archive=False))[1].seen
    for seen in requests:
        path = seen.path.replace("23424977", "{woeid}")
        assert_follows_spec(seen, corpus / "trends/spec/x_v2_trends_counts.openapi.json", path)
    assert (requests[1].query["start_time"], requests[1].query["end_time"]) == (
        "2026-11-01T00:00:00Z",
        "2026-11-15T00:00:00Z",
    )


@pytest.mark.parametrize("field", ["tweet_count", "post_count"])
def test_hashtags_then_themes_then_trends_are_counted_once_each(field):
    found, run = crawl(lambda seen: Reply(FAKE(seen).body.replace("tweet_count", field)), **THEMED)
    assert [seen.query["query"] for seen in run.seen[1:]] == ["#Soup", "#fatedmates", '"Now OR Never"']
    assert [(row.volume, row.source_rank, row.searched_theme) for row in found] == [
        (35, 1, None),
        (7, 2, None),
        (210, None, "werewolf_mate"),
    ]
    assert found[2].daily == {date(2026, 11, day): 10 if day < 8 else 30 for day in range(1, 15)}
    assert "worldwide" in found[2].notes[0]


def test_a_partial_day_is_left_out():
    def service(seen):
        return Reply(FAKE(seen).body.replace("2026-11-01T00", "2026-11-01T06"))

    assert min(crawl(service)[0][0].daily) == date(2026, 11, 2)


def test_running_out_of_allowance_among_the_counts_is_a_remark():
    found, run = crawl(FAKE, 2, **THEMED)
    assert [row.volume for row in found] == [77, 7]
    assert (len(run.seen), len(run.notes), run.missed_codes) == (2, 1, [])


@pytest.mark.parametrize(
    ("status", "code"), [(402, "quota_spent"), (429, "rate_limited"), (503, "server_error")]
)
def test_failing_counts_stop_the_spending_and_keep_the_list(status, code):
    found, run = crawl(except_at("all", json_reply({"title": "No"}, status)))
    assert (len(found), len(run.seen), run.missed_codes) == (2, 2, [("post counts", code)])


def test_one_rejected_search_spares_the_next():
    found, run = crawl(
        lambda seen: Reply("{}", 400) if "Never" in seen.query.get("query", "") else FAKE(seen)
    )
    assert [row.volume for row in found] == [77, 7]
    assert run.missed_codes == [("post counts for Now OR Never", "rejected")]


@pytest.mark.parametrize(
    ("reply", "pattern"),
    [
        (json_reply({"title": "Unauthorized"}, 401), "bad_key.*X_BEARER_TOKEN"),
        (
            json_reply({"type": "https://api.x.com/2/problems/usage-capped"}, 429),
            "quota_spent.*X_BEARER_TOKEN",
        ),
        (
            json_reply({"errors": [{"title": "Not Found", "detail": "No such place"}]}),
            "rejected.*No such place",
        ),
        (json_reply({"data": []}), "empty"),
        (Reply(""), "empty"),
        (json_reply({"trends": []}), "unrecognised"),
    ],
)
def test_refusals_that_asking_again_cannot_fix(reply, pattern):
    with pytest.raises(Refusal, match=f"^{pattern}") as caught:
        crawl(lambda seen: reply)
    assert not caught.value.retryable


@pytest.mark.parametrize(
    ("service", "code"),
    [
        (FakeX(), "empty"),
        (lambda seen: Reply("<html><p>A new design</p></html>"), "unrecognised"),
        (lambda seen: Reply("<html><title>Just a moment...</title></html>", 403), "challenge"),
    ],
)
def test_refusals_of_the_mirror(service, code):
    with pytest.raises(Refusal, match=f"^{code}"):
        RouteRun(MIRROR, service).gather()


@pytest.mark.parametrize(("hours", "is_old"), [(2, False), (48, True)])
def test_the_mirror_says_when_its_list_is_old_and_that_it_looks_up_no_hashtag(hours, is_old):
    run = RouteRun(MIRROR, lambda seen: FAKE(replace(seen, at=seen.at - hours * 3600)))
    notes = run.gather(hashtags=["soup"])[0].notes
    assert any("of 2026-03-29" in note for note in notes) == is_old
    assert run.missed_codes == [("the named hashtags", "unsupported")]
