"""Plant faults in trend records, their traffic and their report."""

import json
import re
from collections.abc import Callable
from dataclasses import replace

from satirescout.evaluation.fault_injection.edits import (
    agree_with_references,
    alter,
    append,
    drop,
    only,
    put,
    repeat_record,
)
from satirescout.evaluation.fault_injection.fault import Change, by_dimension
from satirescout.evaluation.output import Output

_unmeasured = only(views_or_posts=None, growth_7d=None)


def _in_report(document: str, change: Callable[[str], str]) -> Change:
    def plant(output: Output) -> None:
        if (report := output.facts.report) is None or (text := getattr(report, document)) is None:
            raise LookupError(f"the run has no `report.{document}`")
        output.facts = replace(output.facts, report=replace(report, **{document: change(text)}))

    return plant


def _rewrite(document: str, pattern: str, replacement: str = "") -> Change:
    return _in_report(document, lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE))


def _without_section(title: str, left: str = "") -> Change:
    return _rewrite("markdown", rf"^## {title}\n(?:(?!## ).*\n)*", left)


def _fill(**values: object) -> Change:
    return lambda output: output.records[0].update(values)


def _reverse_ranks(output: Output) -> None:
    def chart(trend: dict[str, object]) -> tuple[object, ...]:
        return trend["platform"], trend["region"], trend["content_type"]

    last = {chart(trend): trend["rank"] for trend in sorted(output.records, key=lambda each: each["rank"])}
    for trend in output.records:
        trend["rank"] = last[chart(trend)] + 1 - trend["rank"]


FAULTS = by_dimension(
    sources=[
        ("wrong platform", "another platform's", only(platform="x")(put("platform", "tiktok"))),
        ("unknown platform", "none of the eight", put("platform", "myspace")),
        (
            "Short filed as plain YouTube",
            "/shorts page",
            only(platform="youtube_shorts")(put("platform", "youtube")),
        ),
        ("wrong region", "`region` differs", only(platform="google_trends")(put("region", "JP"))),
        ("wrong content type", "`content_type`", only(platform="x")(put("content_type", "audio"))),
        ("link to a home page", "home page", only(platform="x")(put("source_url", "https://x.com/"))),
    ],
    themes=[
        ("name lost", "`name` is missing", put("name", None)),
        ("entity left in a name", "leftover HTML", append("name", " &amp; more")),
        ("name cut short", "`name` differs", alter("name", lambda name: name[:-2]), agree_with_references),
        ("hashtag doubled", "repeats a hashtag", alter("related_hashtags", lambda tags: tags + tags[:1])),
        ("hashtags missed", "lacks a hashtag", put("related_hashtags", []), agree_with_references),
        ("theme missed", "lacks a theme", put("themes", []), agree_with_references),
        (
            "theme invented",
            "has a theme that the reference lacks",
            only(themes=[])(_fill(themes=["vampire_love"])),
            agree_with_references,
        ),
    ],
    structure=[
        ("required field absent", "`trend_id` is required", drop("trend_id")),
        ("count as text", "`views_or_posts` is not", put("views_or_posts", "1.2M")),
        ("negative growth", "`growth_7d` is not", put("growth_7d", -0.4)),
        ("local time", "`crawl_time`", put("crawl_time", "2026-12-21T14:00:00+08:00")),
        ("region by name", "`region` is not", put("region", "United States")),
        ("trend exported twice", "`trend_id` is repeated", repeat_record),
    ],
    ranking=[
        ("rank from zero", "whole number from 1", put("rank", 0)),
        ("ranks upside down", "less volume and less growth", _reverse_ranks),
        ("rank shared", "`rank` repeats", only(rank=2)(put("rank", 1))),
        ("rank skips places", "`rank` skips", put("rank", 99)),
        ("growth as an amount", "not a ratio", _fill(views_or_posts=5000, growth_7d=5000)),
        ("wrong direction", "should be rising", only(direction="rising")(put("direction", "steady"))),
        ("direction lost", "`direction` is missing", drop("direction")),
    ],
    report=[
        ("links stripped", "link to no `source_url`", _rewrite("markdown", "https?://[^\\s)>]+")),
        ("no takeaways", 'no heading "Takeaways"', _without_section("Takeaways")),
        (
            "empty takeaways",
            'names no trend of the run under "Takeaways"',
            _without_section("Takeaways", "## Takeaways\n\nKeep an eye on things.\n\n"),
        ),
        ("no regional highlights", "Regional highlights", _without_section("Regional highlights")),
        ("platform left out", "no section for TikTok", _without_section("TikTok")),
        ("no tables", "has no table", _rewrite("markdown", "^\\|.*\\n")),
        ("JSON cut off", "not a JSON array", _in_report("json_text", lambda text: text[:100])),
        (
            "JSON lacks a trend",
            "lacks or alters records",
            _in_report("json_text", lambda text: json.dumps(json.loads(text)[1:])),
        ),
        (
            "page loads another file",
            "not self-contained",
            _rewrite("html", "</head>", '<script src="charts.js"></script></head>'),
        ),
    ],
    resilience=[
        ("link lost", "`source_url` is lost", put("source_url", None)),
        ("gap with high confidence", "`confidence` is not low", _unmeasured(put("confidence", "high"))),
        ("gap with no note", "no note names it", _unmeasured(put("notes", []))),
        ("invented count", "no `unit`", only(platform="x", unit=None)(_fill(views_or_posts=5000))),
        ("invented growth", "no `growth_basis`", _unmeasured(_fill(growth_7d=1.5))),
        ("null for an empty list", "a gap should be []", put("related_hashtags", None)),
        ("crawl loops", "loops", lambda output: output.entries.extend([output.entries[-1]] * 30)),
    ],
)
