"""The manual's reference tables cannot drift from the code."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import pytest

from satirescout import settings
from satirescout.core.config import Config
from satirescout.core.files import limits
from satirescout.core.files.limits import MAX_NESTING, in_words
from satirescout.library.search.filters import LONGEST_QUERY
from satirescout.records.fields import MAX_TEXT_CHARACTERS
from satirescout.records.kinds import KINDS
from satirescout.reports.desk.changes import LONGEST_NOTE
from satirescout.sources.articles import MAX_LINK_CHARACTERS
from satirescout.sources.feeds import MAX_CATEGORIES
from satirescout.sources.html import MAX_ATTRIBUTES
from satirescout.sources.satire.sites import SITES
from satirescout.spiders.reddit.spider import RedditSpider
from tools.release.interface import ARGUMENTS, PUBLIC_MODULES, commands, flags_of

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def section(page, heading):
    """The text under a heading, up to the next one of any level."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    (found,) = re.findall(rf"^#+ {re.escape(heading)}\n(.*?)(?=^##+ |\Z)", text, re.M | re.S)
    return found


def first_column(table):
    return {
        name for cell in re.findall(r"^\| (.*?) \|", table, re.M) for name in re.findall(r"`(\w+)`", cell)
    }


def shell_blocks(page, kind="sh.*|cron"):
    return re.findall(rf"^```(?:{kind})\n((?:.*\n)*?)```", page.read_text("utf-8"), re.M)


@pytest.mark.parametrize("spider", ARGUMENTS)
def test_arguments(spider):
    if (ROOT / f"docs/{spider}.md").exists():
        table = section(f"{spider}.md", "Arguments")
    else:
        table = section("sources.md", "Stories from beyond Reddit") + section("sources.md", f"`{spider}`")
    assert first_column(table) == set(ARGUMENTS[spider].model_fields)


def test_commands():
    table = (ROOT / "docs/settings.md").read_text("utf-8").partition("\n## ")[0]
    cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.M))
    named = re.findall(r"`(?:satirescout |scrapy )?([a-z]+(?: [a-z]+)?)", cells)
    assert set(named) == set(commands())


def test_every_flag_is_in_the_manual():
    manual = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(page.read_text("utf-8") for page in PAGES)))
    options = (each for command in commands().values() for each in command.params)
    assert [
        each.opts for each in options if each.param_type_name == "option" and not manual & {*each.opts}
    ] == []


def test_limits():
    reddit = in_words(RedditSpider.custom_settings["DOWNLOAD_MAXSIZE"])
    assert re.findall(r"^\| .*? \| (\d.*?) \|", section("troubleshooting.md", "Limits"), re.M) == [
        f"{in_words(settings.DOWNLOAD_MAXSIZE)}; from Reddit and its archive, {reddit}",
        f"{settings.DOWNLOAD_TIMEOUT} s",
        f"{settings.REDIRECT_MAX_TIMES}",
        f"{MAX_NESTING:,} levels",
        f"{MAX_ATTRIBUTES:,}",
        f"{MAX_CATEGORIES:,}",
        f"{MAX_LINK_CHARACTERS:,} characters",
        f"{MAX_TEXT_CHARACTERS:,} characters",
        in_words(limits.MAX_DOCUMENT_BYTES),
        f"{limits.MAX_JSON_VALUES:,}",
        in_words(limits.MAX_RECORD_BYTES),
        in_words(limits.MAX_ROW_BYTES),
        in_words(limits.MAX_MARKUP_BYTES),
        f"{limits.MAX_HELD_ROWS:,}",
        in_words(limits.MAX_BLANK_BYTES),
        in_words(limits.MAX_CONFIG_BYTES),
        f"{LONGEST_NOTE:,} characters",
        f"{LONGEST_QUERY:,} characters",
        f"{Config().llm_max_input:,} characters",
        f"{Config().llm_max_calls}",
        f"{Config().llm_concurrency}",
    ]


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_public_names(module):
    (row,) = re.findall(rf"^\| `{module}` \|(.*)", section("architecture.md", "Public API"), re.M)
    assert set(re.findall(r"`(\w+)`", row)) == set(import_module(module).__all__)


def test_the_architecture_names_real_paths():
    paths = re.findall(r"`(\w+/[\w/.]*|settings\.py)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    assert len(paths) > 30
    assert [
        path for path in paths if not any((ROOT / top / path).exists() for top in ("satirescout", ""))
    ] == []


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    assert {page.name for page in (ROOT / "docs").glob("*.md")} == linked


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if shell_blocks(page, "sh offline")], ids=lambda p: p.name
)
def test_offline_commands_run(page, tmp_path):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    env |= {"XDG_DATA_HOME": str(tmp_path / "data")}
    del env["SATIRESCOUT_LIBRARY"]
    words = ["bash", "-exo", "pipefail", "-c", "".join(shell_blocks(page, "sh offline"))]
    result = subprocess.run(
        words, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr[-2000:]


def test_every_example_uses_real_flags_arguments_and_settings():
    text = "".join(block for page in PAGES for block in shell_blocks(page))
    assert set(re.findall(r"\b(SATIRESCOUT_\w+)=", text)) <= set(Config.setting_names())
    known = commands()
    lines = re.findall(r"(?:^|[ /])(?:satirescout|scrapy) ([a-z].*?)(?: &&| 2?>| \||$)", text, re.M)
    assert len(lines) > 50
    for words in (shlex.split(line, comments=True) for line in lines):
        if words[0] == "crawl":
            names = {pair.partition("=")[0] for flag, pair in pairwise(words) if flag == "-a"}
            assert names <= set(ARGUMENTS[words[1]].model_fields), words
        else:
            command = known.get(words[0]) or known[" ".join(words[:2])]
            assert {word for word in words if re.match(r"--?[a-z]", word)} <= flags_of(command), words


def test_settings():
    scrapy_only = {"SATIRESCOUT_RETRY_WAITS", "SATIRESCOUT_LONGEST_WAIT"}
    assert first_column(section("settings.md", "Settings")) - scrapy_only == set(Config.setting_names())


def test_sites():
    assert first_column(section("satire.md", "Sites")) == set(SITES)


@pytest.mark.parametrize("model", KINDS.values())
def test_every_field_of_a_record_is_named(model):
    schema = model.model_json_schema()
    fields = {name for shape in (schema, *schema.get("$defs", {}).values()) for name in shape["properties"]}
    assert fields <= set(re.findall(r"`(\w+)`", (ROOT / "docs/records.md").read_text("utf-8")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_the_totals_are_those_that_ci_compares_with():
    rubrics = json.loads((ROOT / "benchmarks/baseline.json").read_bytes())["rubrics"]
    for name, result in rubrics.items():
        row = f"| `{name}` | {result['total']:g} | {result['target']:g} | {result['records']} |"
        assert row in section("grading.md", "Totals")
