import json
import threading
import time

import pytest
from pytest_twisted import ensureDeferred

from satirescout.analysis.satire.classifiers import load_classifier
from tests.analysis.llm.faults import FAULTS, KEY, answer
from tests.spiders.test_satire import pieces, slugs
from tests.support.scenes import NOW
from tools.standin.llm import SATIRE_ANSWER, FakeLlm, dripping_endpoint, llm_settings, refusal
from tools.standin.wordpress import FakePost, FakeWordPress


def site(count):
    return FakeWordPress("clickhole.com", pieces(count))


def counts(crawled):
    return tuple(crawled.stats[f"llm/{name}"] for name in ("calls", "cached", "failed"))


@ensureDeferred
async def test_records_keep_their_order_and_limit_and_are_cached_in_the_library(serve, crawl, tmp_path):
    lock, busy, most = threading.Lock(), [], []

    def slow_at_first(asked):
        with lock:
            busy.append(asked)
            most.append(len(busy))
        time.sleep(0.3 if "story 0" in asked else 0.02)
        busy.remove(asked)
        return SATIRE_ANSWER

    web, model = serve(site(9)), serve(FakeLlm(answer=slow_at_first))
    settings = {**llm_settings(model), "SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}
    settings |= {"SATIRESCOUT_LLM_CONCURRENCY": 2, "SATIRESCOUT_LLM_KEY": KEY}
    for expected in ((6, 0, 0), (0, 6, 0)):
        crawled = await crawl(web, "satire", settings, site="clickhole", limit=6)
        assert (crawled.status, counts(crawled)) == (0, expected)
        assert slugs(crawled) == [f"story-{number}" for number in range(6)]
        assert {(each["engine"], each["grade"]["dimensions"]["format"]) for each in crawled.records} == {
            ("llm", 10)
        }
    assert max(most) <= 2
    assert not any("authorization" in seen.headers for seen in web.seen)


@ensureDeferred
async def test_the_crawl_goes_on_while_the_model_thinks(serve, crawl):
    thinking, crawl_went_on = threading.Event(), threading.Event()

    def watch(seen):
        if seen.host == "reductress.com":
            thinking.wait(10) if seen.path == "/robots.txt" else crawl_went_on.set()

    def think(asked):
        thinking.set()
        return SATIRE_ANSWER if crawl_went_on.wait(10) else refusal(401)

    web = serve(watch, site(1), FakeWordPress("reductress.com", pieces(1, "other")))
    model = serve(FakeLlm(answer=think))
    crawled = await crawl(web, "satire", llm_settings(model), site="clickhole,reductress")
    assert [record["engine"] for record in crawled.records] == ["llm", "llm"]


@pytest.mark.parametrize(("reply", "cause", "requests"), FAULTS.values(), ids=FAULTS)
@ensureDeferred
async def test_a_fault_loses_no_record(serve, crawl, reply, cause, requests):
    settings = llm_settings(serve(lambda seen: reply))
    crawled = await crawl(serve(site(1)), "satire", settings, site="clickhole")
    (record,) = crawled.records
    assert (crawled.status, record["engine"], counts(crawled)) == (0, "builtin", (requests, 0, 1))
    assert record["absurd_premise"]
    assert cause in record["notes"][-1]


@ensureDeferred
async def test_the_fallback_is_worked_out_once(serve, crawl, monkeypatch):
    classifier, judged = load_classifier("builtin"), []
    work_out = classifier.predict_all

    def counted(excerpts):
        judged.extend(excerpt.headline for excerpt in excerpts)
        return work_out(excerpts)

    classifier.predict.cache_clear()
    monkeypatch.setattr(classifier, "predict_all", counted)
    settings = llm_settings(serve(lambda seen: refusal(400)))
    crawled = await crawl(serve(site(2)), "satire", settings, site="clickhole")
    assert [judged.count(record["headline"]) for record in crawled.records] == [1, 1]


@ensureDeferred
async def test_a_slow_drip_does_not_hold_the_crawl(serve, crawl):
    with dripping_endpoint() as url:
        settings = {**llm_settings(serve()), "SATIRESCOUT_LLM_URL": url, "SATIRESCOUT_LLM_TIMEOUT": 0.2}
        crawled = await crawl(serve(site(1)), "satire", settings, site="clickhole")
    assert "SATIRESCOUT_LLM_TIMEOUT" in crawled.records[0]["notes"][-1]


@ensureDeferred
async def test_another_language_is_analysed_and_loses_the_note_that_it_was_not(serve, crawl):
    post = FakePost(
        "kueche", "Mann erklärt sich zum Bürgermeister der Küche und ist nicht zu stoppen", "", NOW, "News"
    )
    web = serve(FakeWordPress("example.org", [post]))
    model = serve(FakeLlm(answer=lambda asked: answer(absurd_premise="职员自封厨房市长。")))
    settings = {**llm_settings(model), "SATIRESCOUT_LANG": "zh"}
    (before,) = (await crawl(web, "satire", feed="https://example.org/feed/")).records
    (after,) = (await crawl(web, "satire", settings, feed="https://example.org/feed/")).records
    assert (after["absurd_premise"], after["is_satire"]) == ("职员自封厨房市长。", True)
    assert after["notes"] == [note for note in before["notes"] if "reads only English" not in note]
    assert len(after["notes"]) == len(before["notes"]) - 1


@pytest.mark.parametrize("program", ["scrapy", "satirescout"])
def test_no_endpoint_is_bad_usage_before_any_request(serve, command, program):
    web = serve(site(1))
    done = command(program, "crawl", "satire", server=web, env={"SATIRESCOUT_ENGINE": "llm"})
    assert (done.returncode, web.seen) == (2, [])
    assert "SATIRESCOUT_LLM_URL" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_key_reaches_no_log_or_file(serve, command, tmp_path):
    model = serve(FakeLlm(answer(tone=KEY), refusal(401, KEY, {"X-Echo": KEY})))
    env = {**llm_settings(model), "SATIRESCOUT_LLM_KEY": KEY, "SATIRESCOUT_LIBRARY": "library.db"}
    settings = {"LOG_LEVEL": "DEBUG", "SATIRESCOUT_RECORD": "run.har", "SATIRESCOUT_STATS_FILE": "stats.json"}
    words = ("crawl", "satire", "-a", "site=clickhole", "-O", "out.jsonl")
    done = command("satirescout", *words, server=serve(site(2)), env=env, settings=settings)
    assert (done.returncode, len(model.seen)) == (0, 2)
    assert KEY not in done.stdout + done.stderr
    assert not [path for path in tmp_path.iterdir() if KEY.encode() in path.read_bytes()]


def test_analyze_keeps_its_lines_aligned_and_says_what_fell_back(serve, command, tmp_path):
    model = serve(FakeLlm(answer=lambda asked: refusal(400) if "Dog" in asked else SATIRE_ANSWER))
    (tmp_path / "in.jsonl").write_text('{"text": "Dog Runs For Mayor"}\n{"x": 1}\n{"text": "Cat Sues Lap"}\n')
    env = {**llm_settings(model), "SATIRESCOUT_LIBRARY": "library.db"}
    for requests in (2, 3):
        done = command("satirescout", "analyze", "satire", "in.jsonl", env=env)
        assert [json.loads(line)["engine"] for line in done.stdout.splitlines()] == ["builtin", None, "llm"]
        assert (done.returncode, len(model.seen)) == (3, requests)
        assert "1 of 2" in done.stderr
