"""A crawl with the semantic engine reads each story once, off the reactor."""

import json
import threading

from pytest_twisted import ensureDeferred

from satirescout.analysis.reader import reading
from tests.analysis.test_reader import STORY, TITLE
from tests.support.scenes import posts


@ensureDeferred
async def test_stories_are_read_once_in_order_and_off_the_reactor(crawl, tmp_path, monkeypatch):
    rows = [row | {"title": f"{TITLE} {at}", "selftext": STORY} for at, row in enumerate(posts(6))]
    rows[1]["selftext"] += " Since then my mother has tried to end her life."
    rows[2]["selftext"] = " ".join(sorted(STORY.split(), key=lambda word: word[::-1]))
    (tmp_path / "dump.ndjson").write_text("".join(json.dumps(row) + "\n" for row in rows))
    threads, interpret = [], reading.interpret
    monkeypatch.setattr(
        reading, "interpret", lambda *story: threads.append(threading.current_thread()) or interpret(*story)
    )
    crawled = await crawl(
        None, settings={"SATIRESCOUT_ENGINE": "semantic"}, file=str(tmp_path / "dump.ndjson")
    )
    records = crawled.records
    assert [record["post_id"] for record in records] == [row["id"] for row in rows]
    assert len(threads) == len(rows)
    assert threading.current_thread() not in threads
    assert [record["safety"]["needs_review"] for record in records[:2]] == [False, True]
    assert [record["drama"]["is_story"] for record in records[:3]] == [True, True, False]
