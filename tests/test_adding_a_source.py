"""The sources that docs/extending.md adds, followed to the letter in a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COPIED = ("satirescout", "tools")
HELPERS = ("__init__.py", "conftest.py", "support/__init__.py", "support/fixtures.py", "support/scenes.py")
# A block belongs in the file that is named last before its colon.
BLOCK = re.compile(r"`([\w/]+\.\w+)`:\n\n```(toml|python|diff)\n(.*?)```", re.S)

# What the guide promises of a route, beyond its own test: the spider does the rest.
CRAWL_TEST = """
from datetime import timedelta

from pytest_twisted import ensureDeferred

from tests.support.scenes import NOW, always
from tools.standin.server import json_reply


@ensureDeferred
async def test_the_spider_falls_back_on_the_route_and_finds_growth(serve, crawl, tmp_path):
    for day, posts in ((0, 100), (7, 250)):
        reply = json_reply({"tags": [{"tag": "#Goose", "posts_this_week": posts}]})
        settings = {"SATIRESCOUT_LIBRARY": tmp_path / "library.db", "SATIRESCOUT_NOW": NOW + timedelta(day)}
        server = serve(always(lambda seen: seen.path == "/US.json", reply))
        crawled = await crawl(server, "trends", settings, platform="x")
    (record,) = crawled.records
    assert (record["route"], record["growth_7d"]) == ("tag_tally", 2.5)


def test_the_route_is_fuzzed_once_a_mock_server_serves_it():
    from tools.fuzz import targets

    target = targets.TARGETS["x.tag_tally.1"]
    assert [row.name for row in target.check(target.seed)] == ["#Goose"]
    del targets.MOCKS["x.tag_tally"]
    assert {"x.trends24.1", "x.tag_tally.1"} & set(dict(targets._trend_targets())) == {"x.trends24.1"}
"""


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def follow_the_guide(root):
    guide = (ROOT / "docs/extending.md").read_text("utf-8").partition("\n## A satire site\n")[2]
    blocks = BLOCK.findall(guide)
    assert len(blocks) == len(re.findall("```(?:toml|python|diff)", guide))
    for name, kind, block in blocks:
        path = root / name
        path.parent.mkdir(exist_ok=True)
        assert path.exists() == (kind != "python")
        text = path.read_text("utf-8") if path.exists() else ""
        path.write_text(patched(text, block) if kind == "diff" else f"{text}\n{block}", "utf-8")
    return [name for name, _, _ in blocks]


def test_a_site_is_one_entry_and_a_trend_source_one_file_and_one_entry(tmp_path):
    for folder in COPIED:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "tests/support").mkdir(parents=True)
    for name in ("pyproject.toml", *(f"tests/{helper}" for helper in HELPERS)):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "tests/test_crawl.py").write_text(CRAWL_TEST, "utf-8")
    touched = follow_the_guide(tmp_path)
    in_package = [Path(name).name for name in touched if name.startswith("satirescout/")]
    assert in_package == ["sites.toml", "tag_tally.py", "__init__.py"]
    command = [sys.executable, "-m", "pytest", "-ppytest_twisted", f"--basetemp={tmp_path / 'temp'}", "tests"]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    result = subprocess.run(
        command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=120
    )
    assert (result.returncode, "4 passed" in result.stdout) == (0, True), result.stdout + result.stderr
