from datetime import timedelta

import pytest
from pytest_twisted import ensureDeferred

from tests.support.scenes import NOW, always, gaps, when
from tools.standin.server import Reply, json_reply
from tools.standin.stackexchange import FakeStackExchange, error_reply, question_row


def workplace(count, **options):
    return FakeStackExchange({"workplace": [question_row(n) for n in range(1, count + 1)]}, **options)


@ensureDeferred
async def test_questions_carry_their_licence_credit_and_answers(crawl, serve):
    server = serve(workplace(9, page_size=4))
    link = "https://workplace.stackexchange.com/questions"
    result = await crawl(server, "stackexchange", site=link, limit=5, comments=1)
    best = result.records[0]
    assert (result.status, len(result.records), best["story_id"]) == (0, 5, "stackexchange:workplace-8")
    assert best["content"]["title"] == "My manager's goose took desk 8. What do I say?"
    assert best["source"]["licence"] == "CC BY-SA 4.0"
    for part in ("Heron & Co 8 (https://workplace.stackexchange.com/users/8/heron)", "Co 9002", f"{link}/8/"):
        assert part in best["source"]["credit"]
    assert [[each["score"] for each in record["comments"]] for record in result.records] == [[2]] * 5
    assert {seen.agent.partition(":")[2][:11] for seen in server.seen} == {"satirescout"}
    assert "/robots.txt" not in {seen.path for seen in server.seen}
    assert result.stats["benchmark/story/dimension/accuracy"] == 100


@ensureDeferred
async def test_a_detail_that_is_masked_in_the_title_leaves_the_credit_too(crawl, serve):
    link = "https://workplace.stackexchange.com/questions/1/he-calls-202-555-0147"
    row = question_row(1, title="He calls 202-555-0147", link=link)
    result = await crawl(serve(FakeStackExchange({"workplace": [row]})), "stackexchange", site="workplace")
    assert result.records[0]["source"]["credit"].endswith("workplace.stackexchange.com/questions/1")


@ensureDeferred
async def test_backoff_holds_the_next_request(crawl, serve):
    server = serve(workplace(2, page_size=1, backoffs=[0.6]))
    await crawl(server, "stackexchange", site="workplace")
    assert gaps(server.seen)[0] >= 0.6


@pytest.mark.parametrize("sort", ["votes", "new"])
@ensureDeferred
async def test_it_goes_past_the_page_cap_by_date(crawl, serve, sort):
    server = serve(workplace(28, page_size=1))
    result = await crawl(server, "stackexchange", site="workplace", sort=sort, limit=0)
    assert (result.status, len(result.records), result.stats.get("dropped/duplicate")) == (0, 28, None)
    assert max(int(seen.query["page"]) for seen in server.seen) == 25


@pytest.mark.parametrize(("quota", "kept"), [(1, 2), (0, 0)])
@ensureDeferred
async def test_a_spent_quota_is_remembered_until_the_next_day(crawl, serve, tmp_path, quota, kept):
    settings = {"SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}
    server = serve(api := workplace(4, page_size=2, quota=quota))
    first = await crawl(server, "stackexchange", settings)
    second = await crawl(server, "stackexchange", settings)
    assert (len(first.records), second.status, len(server.seen)) == (kept, 1, 1)
    assert all("quota_spent" in source.reason for each in (first, second) for source in each.outcome.sources)
    api.quota, settings["SATIRESCOUT_NOW"] = 300, (NOW + timedelta(days=1)).isoformat()
    assert (await crawl(server, "stackexchange", settings, site="workplace")).status == 0


@pytest.mark.parametrize(
    ("reply", "code", "requests"),
    [
        (error_reply(400, "bad_parameter", "No site found for name `workplace`"), "not_found", 1),
        (error_reply(403, "access_denied", "page above 25 requires access token"), "page_cap", 1),
        (error_reply(502, "throttle_violation", "Violation of backoff parameter"), "rate_limited", 4),
        (error_reply(503, "temporarily_unavailable", "read only"), "server_error", 4),
        (Reply("<html><title>Just a moment...</title><body>Wait</body></html>", 403), "challenge", 1),
        (json_reply({"questions": []}), "unrecognised", 1),
        (Reply(""), "empty", 4),
    ],
)
@ensureDeferred
async def test_each_refusal_is_named(crawl, serve, reply, code, requests):
    server = serve(always(lambda seen: True, reply))
    result = await crawl(server, "stackexchange", site="workplace")
    reason = result.stats["source/workplace/reason"]
    assert (result.status, reason.partition(":")[0], len(server.seen)) == (1, code, requests)


@ensureDeferred
async def test_no_questions_is_a_success_and_lost_answers_are_not(crawl, serve):
    assert (await crawl(serve(workplace(3)), "stackexchange", site="workplace", tagged="geese")).status == 0
    refused = when(lambda seen: "answers" in seen.path, error_reply(400, "bad_parameter", "ids"))
    result = await crawl(serve(refused, workplace(3)), "stackexchange", site="workplace", comments=1)
    assert (result.status, len(result.records)) == (3, 3)


@pytest.mark.parametrize(
    ("name", "status", "read", "with_text"),
    [
        ("search_withbody_v23", 0, 2, 2),
        ("questions_v22", 0, 30, 0),
        ("empty_v22", 0, 0, 0),
        ("error_400_v22", 1, 0, 0),
        ("answers_v22", 1, 0, 0),
    ],
)
@ensureDeferred
async def test_real_captures(crawl, corpus, name, status, read, with_text):
    path = corpus / f"stories/stackexchange/{name}.json"
    result = await crawl(None, "stackexchange", file=str(path), min_score=-99)
    texts = [text for record in result.records if (text := record["content"]["selftext"])]
    assert (result.status, len(result.records), len(texts)) == (status, read, with_text)
    assert not any("<p>" in text for text in texts)
    assert all(record["source"]["licence"].startswith("CC BY-SA") for record in result.records)
