import io
import json
import multiprocessing

import pytest
import typer

from satirescout.analysis.gibberish import why_story_not_language
from satirescout.analysis.safety.assessment import story_evidence
from satirescout.backfill import checkpoints
from satirescout.backfill.job import BackfillArguments
from satirescout.backfill.run import resumable_run
from satirescout.cli.backfill import backfill
from satirescout.core.errors import OutputError, UsageError
from satirescout.records.deleted import _is_wiped
from tests.reports.libraries import CONFIG, tale
from tests.support.scenes import hours_ago
from tools.standin.reddit import post_row

REQUEST = BackfillArguments(("tifu",), min_score=0, exclude_nsfw=True, since=None, until=None)
NO_LIBRARY = CONFIG.model_copy(update={"library": "off"})


@pytest.fixture
def months(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    paths = [tmp_path / name for name in ("may", "june")]
    for path in paths:
        path.write_text(json.dumps(post_row(path.name, hours_ago(99), "tifu", author="same_author")) + "\n")
    return list(map(str, paths))


@pytest.mark.parametrize(
    ("lost", "redone"), [("nothing", 0), ("*.part", 1), ("*.done", 1), ("began.json", 2)]
)
def test_a_file_that_a_power_cut_emptied_loses_no_record(months, tmp_path, lost, redone):
    def backfill_and_crash():
        with resumable_run(months, REQUEST, NO_LIBRARY) as run:
            run.process_dumps(1, None, lambda size: None)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        backfill_and_crash()
    for path in sorted((tmp_path / "cache").rglob(lost))[:1]:
        path.write_bytes(b"")
    feed = io.BytesIO()
    with resumable_run(months, REQUEST, NO_LIBRARY) as run:
        assert len(run.left) == redone
        run.process_dumps(1, None, lambda size: None)
        run.write(feed, "jsonl")
    may, june = map(json.loads, feed.getvalue().splitlines())
    assert (may["post_id"], june["post_id"], may["source"]["author"]) == (
        "may",
        "june",
        june["source"]["author"],
    )


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_failure_between_dumps_leaves_no_worker(months, monkeypatch):
    def full_disk(*_):
        raise OutputError("no space")

    monkeypatch.setattr(checkpoints.Task, "finish", full_disk)
    with resumable_run(months, REQUEST, NO_LIBRARY) as run, pytest.raises(OutputError) as raised:
        run.process_dumps(2, None, lambda size: None)
    assert (str(raised.value), multiprocessing.active_children()) == ("no space", [])


def test_a_subreddit_with_no_post_is_named_and_one_that_is_all_dropped_is_not(months, capfd):
    with pytest.raises(typer.Exit) as ended:
        backfill(months, ["tifu,tifuu"], min_score=10**6)
    assert (ended.value.exit_code, "No post of r/tifuu was" in capfd.readouterr().err) == (0, True)


def test_the_output_never_replaces_the_library(months, tmp_path, monkeypatch):
    monkeypatch.setenv("SATIRESCOUT_LIBRARY", str(tmp_path / "library.db"))
    with pytest.raises(UsageError, match="is the library"):
        backfill(months, ["tifu"], output=tmp_path / "library.db")


def test_the_grader_finds_a_whole_batch_still_cached(months, tmp_path):
    rows = [
        post_row(f"p{n}", hours_ago(99), "tifu", title=f"A made-up title, number {n}", selftext=tale(n))
        for n in range(100)
    ]
    (tmp_path / "may").write_text("".join(json.dumps(row) + "\n" for row in rows))
    analyses = (why_story_not_language, story_evidence, _is_wiped)
    for analysis in analyses:
        analysis.cache_clear()
    with resumable_run(months[:1], REQUEST, NO_LIBRARY) as run:
        run.process_dumps(1, None, lambda size: None)
    assert [analysis.cache_info().misses for analysis in analyses] == [100, 100, 200]
