"""The crawl commands as a user runs them: output, exit status and files."""

import csv
import gzip
import json
from pathlib import Path

import pytest

from tests.support.fixtures import read_jsonl
from tests.support.scenes import BLOCK_PAGE, KEYS, always, hours_ago, is_archive, posts, when
from tools.standin.reddit import TOKEN, FakeReddit, post_listing, post_row
from tools.standin.server import Reply


@pytest.fixture
def saved(tmp_path):
    def save(rows):
        path = tmp_path / "saved.json"
        path.write_text(json.dumps(post_listing(rows)))
        return path

    return save


def one_line(result):
    (line,) = result.stderr.strip().splitlines()
    return line


def test_scrapy_crawl_of_a_real_listing(command, corpus, tmp_path):
    feed, stats = tmp_path / "out.jsonl", tmp_path / "stats.json"
    listing = corpus / "reddit/listing_aita_hot.json"
    result = command(
        "scrapy",
        "crawl",
        "reddit",
        f"-afile={listing}",
        "-O",
        feed,
        env={"SATIRESCOUT_STATS_FILE": str(stats)},
    )
    assert (result.returncode, result.stdout, len(read_jsonl(feed))) == (0, "", 25)
    assert "'benchmark/reddit/total'" in result.stderr
    assert "Kept 25, dropped 1 (1 pinned)" in result.stderr
    assert json.loads(stats.read_text()).items() >= {"dropped/pinned": 1, "finish_reason": "finished"}.items()


def test_the_sample_is_marked_as_made_up(command, tmp_path):
    words = ("crawl", "reddit", "-asubreddit=AITA", "-acomments=3", "-O", "out.json")
    result = command("satirescout", *words, env={"SATIRESCOUT_REPLAY": "sample", **KEYS})
    records = json.loads((tmp_path / "out.json").read_text("utf-8"))
    assert (result.returncode, len(records)) == (0, 25)
    assert "Made-up sample" in result.stderr
    assert all(any("Made-up" in note for note in record["notes"]) for record in records)
    assert all(record["comments"] for record in records)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["reddit", "-asubredit=AITA"], "did you mean subreddit?"),
        (["redit"], "did you mean reddit?"),
        (["reddit", "-asubreddit=AITA", "-aroute=api"], "REDDIT_CLIENT_ID"),
        (["reddit", "-asubreddit=AITA", "-sSATIRESCOUT_NOW=noon"], "SATIRESCOUT_NOW"),
        (["reddit", "-asubreddit=AITA", "-sSATIRESCOUT_REPLAY=lost.har"], "lost.har"),
        (["reddit", "-asubreddit=AITA", "-sDOWNLOAD_TIMEOUT=soon"], "DOWNLOAD_TIMEOUT"),
        (["reddit", "-asubreddit=AITA", "-O", "out.docx"], "docx"),
    ],
)
def test_bad_usage_is_one_line_and_status_2(command, words, said):
    result = command("satirescout", "crawl", *words)
    assert result.returncode == 2
    assert said in one_line(result)


@pytest.mark.parametrize(("content", "said"), [(None, "in.json"), ("", "empty"), (BLOCK_PAGE, "block")])
def test_a_useless_file_is_one_line_and_leaves_yesterdays_feed(command, tmp_path, content, said):
    if content is not None:
        (tmp_path / "in.json").write_text(content)
    (tmp_path / "out.jsonl").write_text("yesterday\n")
    result = command("satirescout", "crawl", "reddit", "-afile=in.json", "-O", "out.jsonl")
    assert (result.returncode, (tmp_path / "out.jsonl").read_text()) == (1, "yesterday\n")
    assert said in one_line(result)


def test_a_failed_live_crawl_never_falls_back_to_the_sample(command, serve, tmp_path):
    server = serve(always(is_archive, Reply("down", 503)), FakeReddit([]))
    result = command("satirescout", "crawl", "reddit", "-asubreddit=AITA", "-O", "out.jsonl", server=server)
    assert (result.returncode, (tmp_path / "out.jsonl").exists()) == (1, False)
    assert all(word in result.stderr for word in ("503", "robots.txt", "REDDIT_CLIENT_ID"))


def test_nothing_to_keep_is_a_success_with_an_empty_feed(command, saved, tmp_path):
    (tmp_path / "out.json").write_text("yesterday")
    result = command(
        "satirescout", "crawl", "reddit", f"-afile={saved(posts(3))}", "-amin_score=5000", "-Oout.json"
    )
    assert (result.returncode, json.loads((tmp_path / "out.json").read_text())) == (0, [])
    assert "3 low_score" in result.stderr


def test_a_dump_with_a_broken_line_and_a_cut_end_keeps_the_rest(command, tmp_path):
    lines = [json.dumps(row) for row in posts(400)]
    lines[3] = lines[3][:40]
    (tmp_path / "dump.gz").write_bytes(gzip.compress("\n".join(lines).encode())[:-300])
    result = command("satirescout", "crawl", "reddit", "-afile=dump.gz", "-Oout.jsonl")
    assert result.returncode == 3
    assert 300 < len(read_jsonl(tmp_path / "out.jsonl")) < 399
    assert "invalid" in result.stderr


def test_fail_under_is_status_4(command, serve):
    words = ("crawl", "reddit", "-asubreddit=AITA")
    server = serve(FakeReddit(posts(250)))
    assert (
        command("satirescout", *words, server=server, env={"SATIRESCOUT_FAIL_UNDER": "reddit=95"}).returncode
        == 4
    )
    assert command("satirescout", *words, server=server, env={"SATIRESCOUT_FAIL_UNDER": "50"}).returncode == 0


def test_the_file_being_read_is_never_overwritten(command, saved):
    path = saved(posts(2))
    before = path.read_bytes()
    result = command("scrapy", "crawl", "reddit", f"-afile={path}", f"-O{path}")
    assert (result.returncode, path.read_bytes()) == (1, before)
    assert "the file being read" in one_line(result)


def test_an_unwritable_feed_fails_before_any_request(command, serve, tmp_path):
    (tmp_path / "out.jsonl").mkdir()
    server = serve(FakeReddit(posts(3)))
    result = command("satirescout", "crawl", "reddit", "-asubreddit=AITA", "-Oout.jsonl", server=server)
    assert (result.returncode, server.seen) == (1, [])
    assert "it is a folder" in one_line(result)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full to play a full disk")
@pytest.mark.parametrize("count", [1, 200])
def test_a_full_disk_is_status_1(command, saved, count):
    result = command("satirescout", "crawl", "reddit", f"-afile={saved(posts(count))}", "-O/dev/full:jsonl")
    assert result.returncode == 1
    assert "no space left" in result.stderr
    assert "Traceback" not in result.stderr


def test_csv_is_flat_inert_and_appends_under_one_header(command, saved, tmp_path):
    title = '=HYPERLINK("x") \x1b[31m[bold]café'
    path = saved([post_row("p1", hours_ago(50), title=title, score=-3)])
    for _ in range(2):
        result = command("satirescout", "crawl", "reddit", f"-afile={path}", "-amin_score=-10", "-oout.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["content.title"], row["engagement.score"]) for row in rows] == [(f"'{title}", "-3")] * 2
    assert "\x1b" not in result.stderr
    assert "[bold]café" in result.stderr


def test_a_recording_holds_no_secret_and_replays_to_the_same_records(command, serve, tmp_path):
    body = gzip.compress(json.dumps(post_listing(posts(30))).encode())
    zipped = Reply(
        body,
        headers={"Content-Encoding": "gzip", "Set-Cookie": "id=made-up-cookie"},
        content_type="application/json",
    )
    server = serve(when(lambda seen: seen.method == "GET", Reply("busy", 503), zipped), FakeReddit([]))
    words = ("crawl", "reddit", "-asubreddit=AITA")
    settings = {"SATIRESCOUT_RECORD": "run.har", "SATIRESCOUT_STATS_FILE": "live.json", "LOG_LEVEL": "DEBUG"}
    live = command("satirescout", *words, "-Olive.jsonl", server=server, env=KEYS, settings=settings)
    written = live.stderr + (tmp_path / "run.har").read_text() + (tmp_path / "live.json").read_text()
    assert not [secret for secret in (*KEYS.values(), TOKEN, "made-up-cookie", "Basic ") if secret in written]

    settings = {"SATIRESCOUT_REPLAY": "run.har", "SATIRESCOUT_STATS_FILE": "again.json"}
    again = command("satirescout", *words, "-Oagain.jsonl", env={"SATIRESCOUT_NOW": ""}, settings=settings)
    assert (live.returncode, again.returncode, len(server.seen)) == (0, 0, 3)
    feeds = [read_jsonl(tmp_path / name) for name in ("live.jsonl", "again.jsonl")]
    for record in feeds[0] + feeds[1]:
        del record["source"]["author"]
    assert feeds[0] == feeds[1] != []
    totals = {
        json.loads((tmp_path / name).read_text())["benchmark/reddit/total"]
        for name in ("live.json", "again.json")
    }
    assert len(totals) == 1


@pytest.mark.parametrize(("last", "count"), [('{"post_id": "to', 3), ('{"post_id": "whole"}', 4)])
def test_the_last_line_is_repaired_before_appending(command, saved, tmp_path, last, count):
    (tmp_path / "out.jsonl").write_text('{"post_id": "old"}\n' + last)
    command("satirescout", "crawl", "reddit", f"-afile={saved(posts(2))}", "-oout.jsonl")
    assert len(read_jsonl(tmp_path / "out.jsonl")) == count
