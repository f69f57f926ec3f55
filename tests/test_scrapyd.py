"""The egg, deployed to a real Scrapyd in whose environment the project is not installed."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

from satirescout.library.kv_store import PSEUDONYM_KEY
from satirescout.library.library import Library
from tests.support.fixtures import read_jsonl

ROOT = Path(__file__).parents[1]
BIN = ROOT / ".venv-scrapyd" / ("Scripts" if os.name == "nt" else "bin")
JOBS = {"reddit": {"subreddit": "AITA"}, "satire": {}, "trends": {}}
GRADE = re.compile(r"'(benchmark/\w+/(?:total|target_met|dimension/\w+))': ([\w.]+)")


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "Scrapyd did not get there in time"
        time.sleep(0.2)


class Scrapyd:
    def __init__(self, home):
        self.home = home
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self.env.pop("SCRAPY_SETTINGS_MODULE", None)

    def call(self, endpoint, form=None):
        body = urlencode(form, doseq=True).encode() if form else None
        with build_opener(ProxyHandler({})).open(
            f"http://127.0.0.1:{self.port}/{endpoint}", body, 120
        ) as reply:
            answer = json.load(reply)
        assert answer["status"] == "ok", answer
        return answer

    def is_up(self):
        try:
            return self.call("daemonstatus.json")
        except OSError:
            return False

    def run(self, program, *words, cwd):
        line = [BIN / program, *words]
        return subprocess.run(line, cwd=cwd, env=self.env, capture_output=True, text=True, timeout=180)


@pytest.fixture
def scrapyd(tmp_path):
    if not (BIN.parent / "ready").exists():
        lacking = pytest.fail if os.environ.get("CI") else pytest.skip
        lacking("needs Scrapyd in an environment of its own: make .venv-scrapyd/ready")
    server = Scrapyd(tmp_path / "server")
    server.home.mkdir()
    (server.home / "scrapyd.conf").write_text(
        f"[scrapyd]\nbind_address = 127.0.0.1\nhttp_port = {server.port}\nitems_dir = items\npoll_interval = 0.2\n"
    )
    with (
        (server.home / "scrapyd.log").open("w") as log,
        subprocess.Popen(
            [BIN / "scrapyd"], cwd=server.home, env=server.env, stdout=log, stderr=log
        ) as process,
    ):
        try:
            until(lambda: process.poll() is not None or server.is_up())
            assert process.poll() is None, (server.home / "scrapyd.log").read_text()
            yield server
        finally:
            process.terminate()


def copy_of_the_project(folder, port):
    shutil.copytree(
        ROOT / "satirescout", folder / "satirescout", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    (folder / "scrapy.cfg").write_text((ROOT / "scrapy.cfg").read_text().replace(":6800", f":{port}"))
    return folder


def test_jobs_from_the_egg_give_what_the_checkout_gives(scrapyd, command, tmp_path):
    assert "No module named" in scrapyd.run("python", "-c", "import satirescout", cwd=scrapyd.home).stderr
    project = copy_of_the_project(tmp_path / "project", scrapyd.port)
    files = {
        path.relative_to(project).as_posix() for path in project.glob("satirescout/**/*") if path.is_file()
    }
    deployed = scrapyd.run("scrapyd-deploy", "--version", "1", cwd=project)
    assert '"status": "ok"' in deployed.stdout, deployed.stdout + deployed.stderr
    shutil.rmtree(project)
    with ZipFile(scrapyd.home / "eggs" / "satirescout" / "1.egg") as egg:
        assert files - set(egg.namelist()) == set()

    library = tmp_path / "team.db"
    for spider, arguments in JOBS.items():
        settings = ["SATIRESCOUT_REPLAY=sample", f"SATIRESCOUT_LIBRARY={library}"]
        job = {
            "project": "satirescout",
            "spider": spider,
            "jobid": spider,
            "_version": "1",
            "setting": settings,
        }
        scrapyd.call("schedule.json", {**job, **arguments})
    until(lambda: len(scrapyd.call("listjobs.json?project=satirescout")["finished"]) == len(JOBS))

    printed = (scrapyd.home / "scrapyd.log").read_text("utf-8")
    assert "Process died" not in printed, printed
    with Library(str(library)) as stored, Library(str(tmp_path / "checkout.db")) as other:
        other.kv.set(PSEUDONYM_KEY, stored.kv.pseudonym_key().hex())
        kept = len(stored.records.keys())
    delivered = 0
    for spider, arguments in JOBS.items():
        log = (scrapyd.home / "logs" / "satirescout" / spider / f"{spider}.log").read_text("utf-8")
        items = read_jsonl(scrapyd.home / "items" / "satirescout" / spider / f"{spider}.jl")
        words = [f"-a{name}={value}" for name, value in arguments.items()]
        settings = {"SATIRESCOUT_REPLAY": "sample", "SATIRESCOUT_LIBRARY": tmp_path / "checkout.db"}
        checkout = command(
            "scrapy", "crawl", spider, *words, "-o", tmp_path / f"{spider}.jsonl", "-LINFO", settings=settings
        )
        assert items, log
        assert GRADE.findall(log) == GRADE.findall(checkout.stderr) != []
        assert items == read_jsonl(tmp_path / f"{spider}.jsonl")
        delivered += len(items)
    assert kept == delivered
