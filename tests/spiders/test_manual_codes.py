"""The manual names every refusal and every drop that the code can give, and no other."""

import ast
import re

from satirescout.middlewares.budget import BUDGET_SPENT
from satirescout.middlewares.download_errors import _KNOWN
from satirescout.middlewares.robots import ROBOTS_BAN
from satirescout.sources.reddit.refusals import _CLOSED_COMMUNITIES, ARCHIVE_TIMEOUT
from satirescout.sources.stackexchange.refusals import PAGE_CAP
from tests.test_docs import ROOT, first_column, section

CODE = ROOT / "satirescout"


def first_arguments(patterns, *functions):
    """The literal strings that these functions are first given, in the files that match."""
    paths = [path for pattern in patterns for path in CODE.glob(pattern)]
    calls = [
        node
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in functions
    ]
    return {
        literal.value
        for call in calls
        if (literal := next((each for each in call.args[:2] if not isinstance(each, ast.Name)), None))
        and isinstance(literal, ast.Constant)
    }


def test_refusals():
    files = ("middlewares/**/*.py", "spiders/**/*.py", "sources/**/*.py")
    codes = {code for code in first_arguments(files, "Refusal") if " " not in code}
    codes |= {
        ARCHIVE_TIMEOUT,
        BUDGET_SPENT,
        PAGE_CAP,
        ROBOTS_BAN,
        *_CLOSED_COMMUNITIES,
        *(known[1] for known in _KNOWN),
    }
    assert first_column(section("troubleshooting.md", "Refusals")) == codes


def test_drops():
    reasons = first_arguments(("pipelines/*.py", "spiders/**/*.py"), "drop", "count_dropped")
    reasons |= set(re.findall(r'return "(\w+)"', (CODE / "pipelines/filter.py").read_text("utf-8")))
    assert {"too_long", "other_subreddit", "low_score"} <= reasons
    assert reasons <= set(re.findall(r"`(\w+)`", section("records.md", "Pipelines")))
