import json

import pytest
from pytest_twisted import ensureDeferred

from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.records.run import Run
from satirescout.reports.shortlist.documents import render_shortlist
from satirescout.reports.shortlist.ranking import build_shortlist
from tests.support.scenes import posts


def dump(path, whole, cut):
    lines = [json.dumps(row) for row in posts(whole + cut)]
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line if n < whole else line[:60]}\n" for n, line in enumerate(lines)))
    return str(path)


def pages(location):
    with Library(location) as library:
        shortlist = build_shortlist(library, Config())
    return [render_shortlist(shortlist, form, "en").decode() for form in ("html", "md")]


@ensureDeferred
async def test_a_dump_of_cut_lines_is_partly_read_wherever_it_is_shown(crawl, tmp_path):
    library = str(tmp_path / "library.db")
    crawled = await crawl(
        None, file=dump(tmp_path / "d.ndjson", 3, 47), settings={"SATIRESCOUT_LIBRARY": library}
    )
    shown = [crawled.stats[f"source/d.ndjson/{name}"] for name in ("status", "state", "read", "unreadable")]
    assert (crawled.status, len(crawled.records), shown) == (3, 3, ["failed", "partly_read", 3, 47])
    grade = crawled.outcome.grade
    assert (grade.total < 90, crawled.stats["benchmark/reddit/target_met"]) == (True, False)
    assert "Only 6%" in grade.findings[0].message
    assert all("partly read, 47 of 50 entries unreadable" in page for page in pages(library))


@ensureDeferred
async def test_no_folder_is_named_on_the_page(crawl, tmp_path):
    library = str(tmp_path / "library.db")
    files = [dump(tmp_path / "private-a" / "d.ndjson", 2, 1), str(tmp_path / "private-b" / "d.ndjson")]
    crawled = await crawl(None, file=",".join(files), settings={"SATIRESCOUT_LIBRARY": library})
    assert not any("private-" in source.reason for source in crawled.outcome.sources)
    for page in pages(library):
        assert ("d.ndjson (2)" in page, "private-" in page) == (True, False)


@pytest.mark.parametrize(
    ("stored", "state"),
    [
        ({"status": "ok"}, "read"),
        ({"status": "failed"}, "failed"),
        ({"status": "failed", "kept": 4}, "partly_read"),
    ],
)
def test_a_run_of_the_first_release_gets_a_state_and_loses_its_folders(stored, state):
    path = "C:\\Users\\pat\\posts.json"
    source = {"name": "posts.json", "reason": f"{path} is cut short", **stored}
    fields = {"run_id": "r", "spider": "reddit", "started_at": "2026-12-01T00:00:00Z", "grade": None}
    (report,) = Run.model_validate({**fields, "arguments": {"file": [path]}, "sources": [source]}).sources
    assert (report.state, report.reason) == (state, "posts.json is cut short")
