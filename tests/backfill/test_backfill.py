import gzip
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
import zstandard

from tests.reports.libraries import tale
from tests.support.fixtures import read_jsonl
from tests.support.scenes import hours_ago, posts
from tools.standin.reddit import post_row


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def long_window(content):
    parameters = zstandard.ZstdCompressionParameters.from_level(1, window_log=28)
    packer = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    return packer.compress(content) + packer.flush()


@pytest.fixture
def env(tmp_path):
    return {"XDG_CACHE_HOME": str(tmp_path / "cache"), "SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}


@pytest.fixture
def months(tmp_path):
    """Enough work in each to be stopped midway."""
    names = [f"RS_{month}.zst" for month in range(5)]
    for name in names:
        rows = [post_row(f"{name[3]}x{n}", hours_ago(99), selftext=tale(n)) for n in range(250)]
        (tmp_path / name).write_bytes(long_window(lines(rows)))
    return names


def until(condition, process=None):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.01)


def test_it_gives_the_records_of_a_crawl(command, tmp_path, env):
    crosspost = post_row("cross", hours_ago(60), "elsewhere", crosspost_parent_list=posts(1, "inner"))
    first = lines(
        posts(30) + posts(30, "o", "other") + [crosspost, post_row("adult", hours_ago(60), over_18=True)]
    )
    (tmp_path / "a.zst").write_bytes(long_window(b'{"subreddit": "tifu", broken\n' + first))
    (tmp_path / "b.gz").write_bytes(gzip.compress(lines(posts(35) + posts(5, "t", "TIFU"))))
    (tmp_path / "c").write_bytes(lines(posts(3, "late", newest=1, score=500)).rstrip())
    options = ("--subreddit", "AITA", "--subreddit", "r/tifu", "--min-score", "40", "--until", "1d", "--json")
    result = command(
        "satirescout", "backfill", "a.zst", "b.gz", "c", *options, "-o", "backfilled.jsonl", env=env
    )
    stored = command("satirescout", "export", env=env).stdout
    arguments = ("-afile=a.zst,b.gz,c", "-asubreddit=AITA,tifu", "-amin_score=40", "-auntil=1d")
    command("satirescout", "crawl", "reddit", *arguments, "-Ocrawled.jsonl", env=env)
    assert (result.returncode, len(read_jsonl(tmp_path / "backfilled.jsonl"))) == (3, 37)
    assert (
        (tmp_path / "backfilled.jsonl").read_text("utf-8")
        == (tmp_path / "crawled.jsonl").read_text("utf-8")
        == stored
    )
    drops = {"dropped/invalid": 1, "dropped/nsfw": 1, "dropped/out_of_range": 3, "dropped/duplicate": 28}
    assert json.loads(result.stdout).items() >= drops.items()


def test_a_dump_with_cut_lines_is_partly_read(command, tmp_path, env):
    cut = b"".join(line[:20] + b"\n" for line in lines(posts(30, "c")).splitlines())
    (tmp_path / "a").write_bytes(cut + lines(posts(2)))
    result = command("satirescout", "backfill", "a", "--subreddit", "AITA", "--json", env=env)
    stats = {name.rpartition("/")[2]: value for name, value in json.loads(result.stdout).items()}
    assert (result.returncode, stats["state"], stats["kept"], stats["unreadable"]) == (
        3,
        "partly_read",
        2,
        30,
    )
    assert "partly read" in result.stderr
    assert "30 of 32" in " ".join(result.stderr.split())


def test_it_says_that_fail_under_gates_nothing(command, tmp_path, env):
    (tmp_path / "a").write_bytes(lines(posts(2)))
    env = env | {"SATIRESCOUT_FAIL_UNDER": "95"}
    result = command("satirescout", "backfill", "a", "--subreddit", "AITA", env=env)
    assert (result.returncode, "SATIRESCOUT_FAIL_UNDER does not apply" in result.stderr) == (0, True)


def test_a_cut_off_dump_yields_what_it_has_and_a_missing_one_leaves_the_old_output(
    command, tmp_path, env, months
):
    dump = tmp_path / months[0]
    dump.write_bytes(dump.read_bytes()[:-3000])
    result = command(
        "satirescout", "backfill", dump.as_uri(), "--subreddit", "AITA", "-o", "out.json", env=env
    )
    before = (tmp_path / "out.json").read_bytes()
    assert (result.returncode, "cut short" in result.stderr) == (3, True)
    assert 100 < len(json.loads(before)) < 250
    result = command("satirescout", "backfill", "lost.zst", "--subreddit", "AITA", "-o", "out.json", env=env)
    assert (result.returncode, (tmp_path / "out.json").read_bytes()) == (1, before)
    assert result.stderr.strip().endswith("lost.zst does not exist")


def test_after_kill_9_the_same_command_redoes_only_what_is_unfinished(command, tmp_path, env, months):
    env["SATIRESCOUT_LIBRARY"] = "off"
    words = ("backfill", *months, "--subreddit", "AITA", "--workers", "2", "-o", "out.jsonl")
    with command("satirescout", *words, env=env, wait=False) as process:
        until(lambda: any((tmp_path / "cache").glob("**/*.done")), process)
        process.kill()
        process.communicate(
            timeout=30
        )  # Its workers hold the pipes open, so this proves that they have left.
    assert not (tmp_path / "out.jsonl").exists()
    result = command("satirescout", *words, env=env)
    assert (result.returncode, "Resuming" in result.stderr) == (0, True)
    ids = [record["post_id"] for record in read_jsonl(tmp_path / "out.jsonl")]
    assert ids == [f"{month}x{n}" for month in range(5) for n in range(250)]
    assert not any((tmp_path / "cache").glob("**/*.part"))


def test_a_cluster_that_loses_a_worker_gives_the_same_output(command, tmp_path, env, months):
    from distributed import Client

    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    words = ("backfill", *months, "--subreddit", "AITA")
    with ExitStack() as stack:

        def dask(*options):
            line = [Path(sys.executable).with_name("dask"), *options, "--host", "127.0.0.1", "--no-dashboard"]
            line += ["--dashboard-address", "127.0.0.1:0"]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = stack.enter_context(
                subprocess.Popen(line, env={**os.environ, "TMPDIR": str(tmp_path)}, **quiet)
            )
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", str(port))
        workers = [dask("worker", address, "--nthreads", "1", "--no-nanny", "--name", name) for name in "ab"]
        command("satirescout", *words, "-o", "cores.jsonl", env=env)
        client = stack.enter_context(Client(address, timeout=60))
        client.wait_for_workers(2, timeout=60)
        with command(
            "satirescout", *words, "-o", "cluster.jsonl", "--scheduler", address, env=env, wait=False
        ) as run:
            until(lambda: sum(map(bool, client.processing().values())) == 2, run)
            workers[0].kill()
            _, errors = run.communicate(timeout=120)
    assert run.returncode == 0, errors
    assert (tmp_path / "cluster.jsonl").read_bytes() == (tmp_path / "cores.jsonl").read_bytes() != b""
