import base64
import json

import pytest

from satirescout.rubrics import RunFacts, RunGrader, SourceFacts, target_met
from tests.rubrics.samples import (
    ARCHIVE,
    BAN,
    CHROME,
    FIREFOX,
    HOT,
    OLD,
    SEARCH,
    WWW,
    archive_crawl,
    entry,
    grade_run,
    messages,
    record,
    robots,
    wire_post,
)

OLD_HOT = f"{OLD}/r/AmItheAsshole/hot/"
THING = (
    '<div class="thing link" data-fullname="t3_abc123" data-score="{}" data-comments-count="5000" '
    'data-timestamp="1790000000000" data-permalink="/r/AmItheAsshole/comments/abc123/x/"></div>'
)


def paced(gaps):
    return [entry(sum(gaps[:count]), f"{SEARCH}&page={count}") for count in range(len(gaps) + 1)]


def refused(times, url=SEARCH, status=503, **options):
    agents = [CHROME, FIREFOX] if url.startswith((WWW, OLD)) else [None, None]
    return [entry(at, url, status, "no", agents[index % 2], **options) for index, at in enumerate(times)]


def test_a_clean_archive_crawl_meets_the_target():
    grade = grade_run(archive_crawl())
    assert (grade.total, grade.coverage, grade.findings) == (100, 1, [])
    assert target_met(grade)


def test_traffic_does_not_apply_to_a_file_and_is_unscored_without_evidence():
    from_file, unknown = grade_run(file=["saved.json"]), grade_run()
    assert (from_file.coverage, from_file.dimensions["politeness"], from_file.findings) == (1, None, [])
    assert (unknown.total, unknown.coverage, unknown.dimensions["politeness"]) == (100, 0.7, None)
    assert target_met(from_file)
    assert not target_met(unknown)


def test_an_empty_run_has_no_total():
    grade = RunGrader("reddit").finish(RunFacts(drops={"nsfw": 3}))
    assert (grade.total, grade.letter, target_met(grade)) == (None, None, False)
    assert "3 nsfw" in grade.findings[0].message


TRAFFIC_FAULTS = [
    ([entry(0, f"{WWW}/r/AmItheAsshole/search.json?q=cake")], "accuracy", "endpoints", "restrict_sr"),
    ([entry(0, f"{WWW}/r/AmItheAsshole/search.json?restrict_sr=1")], "accuracy", "endpoints", "no `q`"),
    ([entry(0, f"{WWW}/search.json?q=cake")], "accuracy", "endpoints", "whole site"),
    ([entry(0, f"{WWW}/r/AmItheAsshole/best.json")], "accuracy", "endpoints", "A path is not"),
    ([entry(0, f"{WWW}/r/AmItheAsshole/new.json")], "accuracy", "endpoints", "`sort`"),
    ([entry(0, f"{WWW}/r/AmItheAsshole/top.json?t=ever")], "accuracy", "endpoints", "`t` is not one of"),
    ([entry(0, f"{WWW}/r/AmItheAsshole/top.json")], "accuracy", "endpoints", "`time`"),
    ([entry(0, f"{WWW}/r/funny/hot.json")], "accuracy", "endpoints", "`subreddit`"),
    ([entry(0, f"{HOT}&t=day")], "accuracy", "endpoints", "no period"),
    ([entry(0, f"{HOT}&after=25")], "accuracy", "endpoints", "`after`"),
    ([entry(0, f"{HOT}&limit=500")], "accuracy", "endpoints", "`limit`"),
    ([entry(0, f"{WWW}/api/v1/access_token")], "accuracy", "endpoints", "not a POST"),
    ([entry(0, f"{SEARCH}&sort=hot")], "accuracy", "endpoints", "`sort`"),
    ([entry(0, f"{SEARCH}&after=t3_x")], "accuracy", "endpoints", "not a date"),
    ([entry(0, f"{SEARCH}&before=5")], "accuracy", "endpoints", "later than `before`"),
    ([entry(0, f"{ARCHIVE}/api/posts/search")], "accuracy", "endpoints", "lacks `subreddit`"),
    ([entry(0, f"{ARCHIVE}/api/posts/hot")], "accuracy", "endpoints", "archive's endpoints"),
    ([entry(0, f"{ARCHIVE}/api/posts/ids?ids={'a,' * 500}a")], "accuracy", "endpoints", "more than 500"),
    ([entry(0, f"{ARCHIVE}/api/comments/tree")], "accuracy", "endpoints", "`link_id`"),
    (archive_crawl(score=7), "accuracy", "mapping", "`engagement.score` differs"),
    (archive_crawl(num_comments=7), "accuracy", "mapping", "`engagement.num_comments` differs"),
    (archive_crawl(created_utc="1780000000"), "accuracy", "mapping", "`source.created_utc` differs"),
    (
        archive_crawl(permalink="/r/tifu/comments/abc123/"),
        "accuracy",
        "mapping",
        "`source.source_url` differs",
    ),
    ([entry(0, OLD_HOT, body=THING.format(7))], "accuracy", "mapping", "`engagement.score` differs"),
    (paced([3, 0.5, 4]), "politeness", "pace", "1 of 3 gaps"),
    (paced([2.1, 2.6] * 12), "politeness", "pace", "25 requests were sent in one minute"),
    (paced([4] * 5), "politeness", "pace", "no jitter"),
    ([entry(0, HOT), entry(4, f"{HOT}&after=t3_a")], "politeness", "headers", "does not rotate"),
    ([entry(0, HOT, agent="Scrapy/2")], "politeness", "headers", "not a real browser's"),
    ([entry(0, HOT, sent={"Accept": "*/*"})], "politeness", "headers", "`Accept`"),
    ([entry(0, SEARCH, agent=CHROME)], "politeness", "headers", "not honest"),
    ([entry(0, SEARCH), entry(4, SEARCH, agent="other:app:1")], "politeness", "headers", "changes"),
    (
        [entry(0, "https://oauth.reddit.com/comments/a", agent="mine")],
        "politeness",
        "headers",
        "platform:app",
    ),
    (refused([0, 3, 6]), "politeness", "recovery", "retry 2 came less than 5 s"),
    (refused([0, 3, 9, 25, 60]), "politeness", "recovery", "more than three times"),
    (refused([0, 4], status=429, received={"Retry-After": "30"}), "politeness", "recovery", "`Retry-After`"),
    (
        refused([0, 4], received={"Retry-After": "Thu, 24 Sep 2026 00:01:00 GMT"}),
        "politeness",
        "recovery",
        "sooner",
    ),
    (refused([0], HOT, 403), "politeness", "recovery", "403 was never retried"),
    (refused([0, 3, 9, 25], HOT), "politeness", "recovery", "old HTML was not tried"),
    (refused([0, 3, 9, 25], OLD_HOT), "politeness", "recovery", "RSS was not tried"),
    ([*robots(BAN), entry(0, HOT)], "compliance", "platform", "robots.txt bans"),
    ([entry(0, HOT)], "compliance", "platform", "robots.txt never was"),
    (
        [*robots("User-agent: *\nCrawl-delay: 9"), entry(0, HOT), entry(4, HOT)],
        "compliance",
        "platform",
        "9 s",
    ),
    ([*robots(), entry(0, f"{OLD}/api/login", method="POST")], "compliance", "platform", "login wall"),
    (paced([1] * 40), "compliance", "platform", "41 requests"),
]


@pytest.mark.parametrize(("entries", "dimension", "check", "words"), TRAFFIC_FAULTS)
def test_a_fault_in_the_traffic_costs_points_and_is_named(entries, dimension, check, words):
    grade = grade_run(entries)
    assert grade.dimensions[dimension] <= 90
    assert words in messages(grade, check)


@pytest.mark.parametrize(
    "entries",
    [
        paced([9] * 6),
        paced([3.2, 4.1, 3.0, 4.9] * 8)[::-1],
        [*refused([0, 3, 9]), entry(25, SEARCH)],
        [*robots(), *refused([0, 3, 9, 25], HOT), entry(29, OLD_HOT, body=THING.format(20000))],
        [*robots("", BAN), *refused([0, 3, 9, 25], HOT), entry(29, f"{WWW}/r/AmItheAsshole/hot/.rss")],
        [
            *robots(),
            entry(0, HOT, 403, "<html>You've been blocked by network security.</html>"),
            entry(4, SEARCH),
        ],
        [*robots(), entry(0, HOT, 403, {"reason": "private", "message": "Forbidden", "error": 403})],
        [
            entry(0, f"{WWW}/api/v1/access_token", method="POST"),
            entry(3, "https://oauth.reddit.com/r/AITA/hot"),
        ],
        [
            *archive_crawl(),
            entry(8, f"{ARCHIVE}/api/posts/ids?ids=abc123", body={"data": [wire_post(score=7)]}),
        ],
    ],
)
def test_proper_traffic_loses_nothing(entries):
    grade = grade_run(entries)
    assert (grade.total, grade.findings) == (100, [])


def test_a_base64_listing_is_read():
    listing = {"kind": "Listing", "data": {"children": [{"kind": "t3", "data": wire_post(score=7)}]}}
    page = entry(0, HOT)
    page["response"]["content"] = {
        "encoding": "base64",
        "text": base64.b64encode(json.dumps(listing).encode()).decode(),
    }
    assert "`engagement.score` differs" in messages(grade_run([page]), "mapping")


@pytest.mark.parametrize(
    ("notes", "faulted"), [(["score and num_comments have not settled"], False), ([], True)]
)
def test_unsettled_counts_may_be_null_with_a_note(notes, faulted):
    post = record({"engagement.score": None, "engagement.num_comments": None, "notes": notes})
    grade = grade_run(archive_crawl(score=1, num_comments=0), [post])
    assert ("null with no note" in messages(grade, "mapping")) is faulted
    assert (grade.dimensions["accuracy"] < 100) is faulted


@pytest.mark.parametrize(
    ("options", "score", "check", "words"),
    [
        ({"records": [record(), record()]}, 80, "dedupe", "`post_id` repeats (1 of 2"),
        ({"records": [record({"content.is_nsfw": True})]}, 65, "filters", "`content.is_nsfw`"),
        ({"records": [record({"content.is_nsfw": True})], "exclude_nsfw": False}, 100, "filters", ""),
        ({"min_score": 30000}, 65, "filters", "under `min_score` 30000"),
        ({"records": [record({"engagement.score": None})], "min_score": 1}, 65, "filters", "`min_score` 1"),
        ({"sources": {"AITA": SourceFacts("ok", 25, 5)}}, 70, "completeness", "5 of the 25"),
        ({"sources": {"AITA": SourceFacts("ok", 25, 20)}}, 100, "completeness", ""),
        ({"sources": {"AITA": SourceFacts("ok", 25, 5, exhausted=True)}}, 100, "completeness", ""),
        ({"sources": {"AITA": SourceFacts("failed", 0, 5)}}, 90, "completeness", "failed"),
    ],
)
def test_cleaning_across_a_run(options, score, check, words):
    grade = grade_run(**options)
    assert grade.dimensions["cleaning"] == score
    assert words in messages(grade, check)


def test_many_good_records_hide_no_fault_and_the_worst_comes_first():
    faults = [{"source.author": "cake_fan"}, *[{"content.flair": ""}] * 3, {"drama.drama_score": 5}]
    faults += [{"content.selftext": "Write to jo@example.com"}, *[{}] * 194]
    grade = grade_run(records=[record(each, f"p{n}") for n, each in enumerate(faults)], file=["x"])
    assert [finding.check for finding in grade.findings] == ["privacy", "score", "defaults", "privacy"]
    assert "(3 of 200 records)" in grade.findings[2].message
    assert [grade.dimensions[name] for name in ("schema", "drama", "compliance")] == [95, 85, 50]
    assert grade.letter == "fail"


def test_a_veto_misses_the_target_whatever_the_total():
    grade = grade_run(archive_crawl(), [record({"content.selftext": "Write to jo@example.com"})])
    assert (grade.total, grade.letter, target_met(grade)) == (97, "fail", False)


def test_other_crawls_in_the_same_recording_are_left_out():
    others = [entry(at, f"https://example.com/{path}") for at, path in enumerate(("robots.txt", "a", "b"))]
    grade = grade_run([*archive_crawl(), *others])
    assert (grade.total, grade.coverage) == (100, 1)
    assert "other sites were left out (3)" in messages(grade, "platform")


def test_a_mock_of_reddit_is_graded():
    burst = [entry(at / 10, "http://127.0.0.1:8000/r/AmItheAsshole/hot.json") for at in range(3)]
    assert "under 2 s" in messages(grade_run(burst), "pace")


@pytest.mark.parametrize("entries", [robots(), [entry(0, "https://example.com/feed/")]])
def test_a_recording_with_no_request_for_posts_is_no_evidence_of_good_manners(entries):
    grade = grade_run(entries)
    assert grade.coverage == grade_run().coverage
    assert not target_met(grade)


def test_a_prefixed_id_is_still_held_against_the_answer():
    grade = grade_run(archive_crawl(score=3), [record({"post_id": "t3_abc123"})])
    assert "`engagement.score` differs" in messages(grade, "mapping")


ATOM = (
    f'<feed><entry><id>t3_abc123</id><link href="{WWW}/r/{{}}/comments/abc123/x/" />'
    "<published>{}+00:00</published></entry></feed>"
)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ("<div>" * 3000 + THING.format(7), "engagement.score"),
        ("<div>" * 30_000 + "</i>" * 30_000 + THING.format(7), "engagement.score"),
        (THING.format(7).replace("<div", "<div {a=1 title='a > b'"), "engagement.score"),
        (f"<p data-score='&#{'9' * 5000};'>{THING.format(7)}", "engagement.score"),
        ("\ufeff\n" + json.dumps({"data": [wire_post(score=7)]}), "engagement.score"),
        (json.dumps({"data": [wire_post(score=7, title="half a pair \ud83d")]}), "engagement.score"),
        (ATOM.format("AmItheAsshole", "2026-09-21T15:13:20"), "source.created_utc"),
        (ATOM.format("tifu", "2026-09-21T14:13:20"), "source.source_url"),
    ],
    ids=range(8),
)
def test_an_awkward_answer_or_a_feed_still_shows_a_wrong_mapping(body, field):
    said = messages(grade_run([entry(0, HOT, body=body)]), "mapping")
    assert said == f"`{field}` differs from the answer (1 of 1 records)"


@pytest.mark.parametrize("wrapper", ["<!-- {} -->", "<script>'{}'</script>"])
def test_markup_that_a_browser_does_not_show_states_nothing(wrapper):
    assert messages(grade_run([entry(0, HOT, body=wrapper.format(THING.format(7)))]), "mapping") == ""


def test_a_status_written_as_text_is_still_an_answer():
    page = entry(0, HOT, "200", THING.format(7))
    assert "`engagement.score` differs" in messages(grade_run([page]), "mapping")
