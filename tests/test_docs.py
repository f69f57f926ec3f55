"""The manual's reference tables cannot drift from the code."""

import json
import re
from pathlib import Path

import pytest

from satirescout.config import Config
from satirescout.records import RedditPost, SatirePiece, Trend
from satirescout.sources.satire.sites import SITES
from satirescout.spiders.reddit_arguments import RedditArguments
from satirescout.spiders.satire_arguments import SatireArguments
from satirescout.spiders.trends_arguments import TrendsArguments

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def section(page, heading):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return text.partition(f"## {heading}\n")[2].partition("\n## ")[0]


def first_column(table):
    return {
        name for cell in re.findall(r"^\| (.*?) \|", table, re.M) for name in re.findall(r"`(\w+)`", cell)
    }


@pytest.mark.parametrize(
    ("page", "model"),
    [("reddit.md", RedditArguments), ("satire.md", SatireArguments), ("trends.md", TrendsArguments)],
)
def test_arguments(page, model):
    assert first_column(section(page, "Arguments")) == set(model.model_fields)


def test_settings():
    scrapy_only = {"SATIRESCOUT_RETRY_WAITS", "SATIRESCOUT_LONGEST_WAIT"}
    assert first_column(section("settings.md", "Settings")) - scrapy_only == set(Config.setting_names())


def test_sites():
    assert first_column(section("satire.md", "Sites")) == set(SITES)


@pytest.mark.parametrize("model", [RedditPost, SatirePiece, Trend])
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
        assert row in section("benchmark.md", "Totals")
