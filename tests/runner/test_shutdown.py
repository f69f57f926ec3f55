"""Real processes that are stopped or killed, and the same command run again."""

import csv
import json
import signal
import time

import pytest

from satirescout.core.files.write import repair_last_line, repair_last_row
from satirescout.library.library import Library
from tests.support.fixtures import read_jsonl
from tests.support.scenes import KEYS, posts
from tools.standin.reddit import FakeReddit
from tools.standin.server import Reply

COUNT = 750
EVERY_ID = sorted(f"p{n}" for n in range(COUNT))


class StallsOnce:
    """Reddit's last page never comes on the first try: by then one batch is stored, and part of another is not."""

    def __init__(self):
        self.reached = False

    def __call__(self, seen):
        if seen.query.get("after") == "t3_p699" and not self.reached:
            self.reached = True
            return Reply("wait", 429, {"Retry-After": "300"})
        return None


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


def ids_in(feed):
    if feed.suffix == ".csv":
        with feed.open(encoding="utf-8-sig", newline="") as file:
            return sorted(row["post_id"] for row in csv.DictReader(file))
    records = json.loads(feed.read_bytes()) if feed.suffix == ".json" else read_jsonl(feed)
    return sorted(record["post_id"] for record in records)


def stored_ids(location):
    with Library(location) as library:
        return sorted(library.records.keys())


def litter(folder):
    return [path.name for path in folder.glob(".*")]


@pytest.mark.parametrize(
    ("stop", "output", "only_new"),
    [
        (signal.SIGKILL, "-oout.jsonl", True),
        (signal.SIGKILL, "-oout.jsonl", False),
        (signal.SIGKILL, "-oout.csv", True),
        (signal.SIGKILL, "-Oout.json", True),
        (signal.SIGTERM, "-oout.jsonl", False),
    ],
)
def test_the_same_command_again_ends_with_every_record_once(command, serve, tmp_path, stop, output, only_new):
    stall, feed, location = StallsOnce(), tmp_path / output[2:], str(tmp_path / "library.db")
    server = serve(stall, FakeReddit(posts(COUNT, selftext='Two lines,\n"quoted".')))
    words = (
        "crawl",
        "reddit",
        "-asubreddit=AITA",
        "-asort=new",
        "-alimit=0",
        f"-aonly_new={only_new}",
        output,
    )
    options = {"server": server, "env": KEYS | {"SATIRESCOUT_LIBRARY": location}}
    with command("satirescout", *words, **options, wait=False) as process:
        wait_until(lambda: stall.reached, process)
        process.send_signal(stop)
        process.communicate(timeout=60)
    if stop == signal.SIGKILL:
        with feed.open("a") as file:
            file.write('1,reddit,"to' if feed.suffix == ".csv" else '{"post_id": "to')
    again = command("satirescout", *words, **options)
    assert (again.returncode, litter(tmp_path)) == (0, [])
    assert ids_in(feed) == stored_ids(location) == EVERY_ID


def test_what_a_killed_run_stored_is_given_again_to_the_file_that_replaces_its_own(command, tmp_path):
    (tmp_path / "dump.jsonl").write_text("\n".join(map(json.dumps, posts(COUNT))))
    (tmp_path / "dying.py").write_text(
        "import os\n"
        "from satirescout.library.runs import Runs\n"
        "Runs.add = lambda *_: os._exit(9)  # Once the records are stored.\n"
    )
    location = str(tmp_path / "library.db")
    words = ("crawl", "reddit", "-afile=dump.jsonl", "-aonly_new=true", "-Oout.jsonl")
    env = {"SATIRESCOUT_LIBRARY": location}
    dying = {"SCRAPY_SETTINGS_MODULE": "dying", "PYTHONPATH": str(tmp_path)}
    assert (command("satirescout", *words, env=env | dying).returncode, stored_ids(location)) == (9, EVERY_ID)
    command("satirescout", *words, env=env)
    assert ids_in(tmp_path / "out.jsonl") == EVERY_ID
    command("satirescout", *words, env=env)
    assert (ids_in(tmp_path / "out.jsonl"), litter(tmp_path)) == ([], [])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_finishes_the_feed_the_stats_and_the_summary(command, serve, tmp_path, stop):
    stall = StallsOnce()
    server = serve(stall, FakeReddit(posts(COUNT)))
    words = ("crawl", "reddit", "-asubreddit=AITA", "-asort=new", "-alimit=0", "-Oout.json")
    env = KEYS | {"SATIRESCOUT_STATS_FILE": "stats.json"}
    with command("satirescout", *words, server=server, env=env, wait=False) as process:
        while "waiting 5 min, up to about" not in process.stderr.readline():
            assert process.poll() is None
        process.send_signal(stop)
        _, said = process.communicate(timeout=60)
    stats = json.loads((tmp_path / "stats.json").read_bytes())
    assert (process.returncode, len(ids_in(tmp_path / "out.json")), stats["source/AITA/kept"]) == (
        3,
        700,
        700,
    )
    assert all(words in said for words in ("interrupted", "Kept 700", "Grade "))
    assert "Traceback" not in said


def test_a_stop_while_the_crawl_starts_is_no_success(command, tmp_path):
    (tmp_path / "dump.jsonl").write_text("\n".join(map(json.dumps, posts(COUNT))))
    (tmp_path / "early.py").write_text(
        "import signal\n"
        "class Stop:\n"
        "    def __init__(self): signal.raise_signal(signal.SIGTERM)\n"
        "SPIDER_MIDDLEWARES = {Stop: 1}\n"
    )
    env = {"SCRAPY_SETTINGS_MODULE": "early", "PYTHONPATH": str(tmp_path)}
    result = command("satirescout", "crawl", "reddit", "-afile=dump.jsonl", "-Oout.jsonl", env=env)
    assert result.returncode in (1, 3)
    assert "interrupted" in result.stderr


def test_a_feed_torn_at_any_byte_keeps_just_its_whole_records(tmp_path):
    feed = tmp_path / "feed"
    rows = [b"\xef\xbb\xbfid,text,last\r\n", b'a,"two\r\nlines, ""quoted""",x\r\n', b'b,plain,"[1, 2]"\r\n']
    lines = [b'{"id": "a", "text": "}"}\n', b'{"id": "b"}\n']
    for repair, records in ((repair_last_row, rows), (repair_last_line, lines)):
        whole = b"".join(records)
        wholes = [b"".join(records[:count]) for count in range(len(records) + 1)]
        for size in range(3, len(whole) + 1):
            feed.write_bytes(whole[:size])
            repair(feed)
            assert feed.read_bytes().endswith(b"\n") or not feed.read_bytes()
            # Nothing shows that a row was cut just before or inside a last cell that has no quotes.
            assert feed.read_bytes() in wholes or whole[:size].endswith(b",")
            assert feed.read_bytes().startswith(max((each for each in wholes if len(each) <= size), key=len))


def test_a_csv_feed_is_not_appended_to_under_other_columns(command, tmp_path):
    (tmp_path / "dump.jsonl").write_text(json.dumps(posts(1)[0]))
    (tmp_path / "out.csv").write_text("name,age\nAda,36\n")
    result = command("satirescout", "crawl", "reddit", "-afile=dump.jsonl", "-oout.csv")
    assert (result.returncode, (tmp_path / "out.csv").read_text()) == (1, "name,age\nAda,36\n")
    assert "no column" in result.stderr
