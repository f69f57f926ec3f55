"""The example project, installed and named in a config, as the manual describes it."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.addon.forum import forum
from tests.support.fixtures import ROOT, read_jsonl
from tests.support.scenes import FAST

EXAMPLE = ROOT / "examples/forum"
ONLY_THE_FORUM = "".join(
    f"[{path.name}]\nenabled = false\n"
    for path in (ROOT / "satirescout/spiders").glob("[a-z]*/")
    if path.is_dir()
)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    shutil.copytree(EXAMPLE, folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--target", folder / "site", folder / "source"], check=True, capture_output=True)
    return {"PYTHONPATH": str(folder / "site")}


def test_an_installed_plugin_joins_the_scout_the_stats_and_the_ranking(command, serve, installed, tmp_path):
    (tmp_path / "satirescout.toml").write_text(ONLY_THE_FORUM)
    env = installed | {"SATIRESCOUT_LIBRARY": "library.db"}
    scouted = command("satirescout", "scout", "--json", server=serve(forum), env=env)
    assert scouted.returncode == 0, scouted.stderr
    first = json.loads(scouted.stdout)["shortlist"][0]
    assert first["id"] == "myforum:812"
    assert any("weddings" in reason for reason in first["reasons"])
    (folder,) = (tmp_path / "out").glob("2026-*")
    stats = json.loads((folder / "stats.json").read_bytes())
    assert (stats["benchmark/house/total"], stats["benchmark/house/target_met"]) == (50, False)
    assert sorted(record["extra"]["words"] > 100 for record in read_jsonl(folder / "myforum.jsonl")) == [
        False,
        True,
    ]

    def grade(floor):
        words = ("grade", folder / "myforum.jsonl", "--rubric", "house", "--json", "--fail-under", floor)
        result = command("satirescout", *words, env=env)
        return result.returncode, json.loads(result.stdout)["total"]

    assert [grade("house=80"), grade("40")] == [(4, 50), (0, 50)]
    marked = command("satirescout", "mark", "myforum:812", "starred", env=env)
    assert marked.returncode == 0, marked.stderr


def test_a_config_names_a_plugin_that_lies_beside_it(command, serve, tmp_path):
    shutil.copytree(EXAMPLE / "forum_scout", tmp_path / "forum_scout")
    (tmp_path / "satirescout.toml").write_text('[plugins]\nload = ["forum_scout:plugin"]\n')
    server = serve(forum)
    gated = command(
        "satirescout", "crawl", "myforum", server=server, env={"SATIRESCOUT_FAIL_UNDER": "house=80"}
    )
    assert (gated.returncode, "house" in gated.stderr) == (4, True), gated.stderr
    checks = json.loads(command("satirescout", "doctor", "--json", server=server).stdout)
    assert [check["status"] for check in checks if check["name"] == "myforum"] == ["ok"]


@pytest.mark.parametrize("words", [("crawl", "myforum"), ("runspider", "forum_scout/__init__.py")])
def test_the_example_runs_under_scrapys_own_commands(serve, installed, tmp_path, monkeypatch, words):
    settings = FAST | serve(forum).settings | {"SATIRESCOUT_STATS_FILE": tmp_path / "stats.json"}
    options = [
        f"-s{name}={json.dumps(value) if isinstance(value, dict) else value}"
        for name, value in settings.items()
    ]
    monkeypatch.setenv("PYTHONPATH", f"{installed['PYTHONPATH']}:{ROOT}")
    line = [sys.executable, "-m", "scrapy", *words, *options, "-O", tmp_path / "out.jsonl"]
    result = subprocess.run(line, cwd=EXAMPLE, capture_output=True, text=True, timeout=120)
    assert len(read_jsonl(tmp_path / "out.jsonl")) == 2, result.stderr
    assert json.loads((tmp_path / "stats.json").read_bytes())["benchmark/house/total"] == 50
    assert "benchmark/story/total" in result.stderr
    assert "415-555-0134" not in result.stderr


def test_a_plugin_that_cannot_be_loaded_is_named_in_one_line(command):
    result = command(
        "satirescout", "crawl", "reddit", "-asubreddit=AITA", env={"SATIRESCOUT_PLUGINS": "nowhere:plugin"}
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "nowhere:plugin cannot be loaded" in result.stderr
