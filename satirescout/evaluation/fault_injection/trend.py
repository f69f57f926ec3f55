"""Faults in trend records, their traffic and their report."""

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
from satirescout.evaluation.fault_injection.fault import Change, InjectedFault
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


FAULTS = (
    InjectedFault(
        "wrong platform", "sources", "another platform's", only(platform="x")(put("platform", "tiktok"))
    ),
    InjectedFault("unknown platform", "sources", "none of the eight", put("platform", "myspace")),
    InjectedFault(
        "Short filed as plain YouTube",
        "sources",
        "/shorts page",
        only(platform="youtube_shorts")(put("platform", "youtube")),
    ),
    InjectedFault(
        "wrong region", "sources", "`region` differs", only(platform="google_trends")(put("region", "JP"))
    ),
    InjectedFault(
        "wrong content type", "sources", "`content_type`", only(platform="x")(put("content_type", "audio"))
    ),
    InjectedFault(
        "link to a home page", "sources", "home page", only(platform="x")(put("source_url", "https://x.com/"))
    ),
    InjectedFault("name lost", "themes", "`name` is missing", put("name", None)),
    InjectedFault("entity left in a name", "themes", "leftover HTML", append("name", " &amp; more")),
    InjectedFault(
        "name cut short",
        "themes",
        "`name` differs",
        alter("name", lambda name: name[:-2]),
        agree_with_references,
    ),
    InjectedFault(
        "hashtag doubled",
        "themes",
        "repeats a hashtag",
        alter("related_hashtags", lambda tags: tags + tags[:1]),
    ),
    InjectedFault(
        "hashtags missed", "themes", "lacks a hashtag", put("related_hashtags", []), agree_with_references
    ),
    InjectedFault("theme missed", "themes", "lacks a theme", put("themes", []), agree_with_references),
    InjectedFault(
        "theme invented",
        "themes",
        "has a theme that the reference lacks",
        only(themes=[])(_fill(themes=["vampire_love"])),
        agree_with_references,
    ),
    InjectedFault("required field absent", "structure", "`trend_id` is required", drop("trend_id")),
    InjectedFault("count as text", "structure", "`views_or_posts` is not", put("views_or_posts", "1.2M")),
    InjectedFault("negative growth", "structure", "`growth_7d` is not", put("growth_7d", -0.4)),
    InjectedFault("local time", "structure", "`crawl_time`", put("crawl_time", "2026-12-21T14:00:00+08:00")),
    InjectedFault("region by name", "structure", "`region` is not", put("region", "United States")),
    InjectedFault("trend exported twice", "structure", "`trend_id` is repeated", repeat_record),
    InjectedFault("rank from zero", "ranking", "whole number from 1", put("rank", 0)),
    InjectedFault("ranks upside down", "ranking", "less volume and less growth", _reverse_ranks),
    InjectedFault("rank shared", "ranking", "`rank` repeats", only(rank=2)(put("rank", 1))),
    InjectedFault("rank skips places", "ranking", "`rank` skips", put("rank", 99)),
    InjectedFault(
        "growth as an amount", "ranking", "not a ratio", _fill(views_or_posts=5000, growth_7d=5000)
    ),
    InjectedFault(
        "wrong direction", "ranking", "should be rising", only(direction="rising")(put("direction", "steady"))
    ),
    InjectedFault("direction lost", "ranking", "`direction` is missing", drop("direction")),
    InjectedFault(
        "links stripped", "report", "link to no `source_url`", _rewrite("markdown", r"https?://[^\s)>]+")
    ),
    InjectedFault("no takeaways", "report", 'no heading "Takeaways"', _without_section("Takeaways")),
    InjectedFault(
        "empty takeaways",
        "report",
        'names no trend of the run under "Takeaways"',
        _without_section("Takeaways", "## Takeaways\n\nKeep an eye on things.\n\n"),
    ),
    InjectedFault(
        "no regional highlights", "report", "Regional highlights", _without_section("Regional highlights")
    ),
    InjectedFault("platform left out", "report", "no section for TikTok", _without_section("TikTok")),
    InjectedFault("no tables", "report", "has no table", _rewrite("markdown", r"^\|.*\n")),
    InjectedFault(
        "JSON cut off", "report", "not a JSON array", _in_report("json_text", lambda text: text[:100])
    ),
    InjectedFault(
        "JSON lacks a trend",
        "report",
        "lacks or alters records",
        _in_report("json_text", lambda text: json.dumps(json.loads(text)[1:])),
    ),
    InjectedFault(
        "page loads another file",
        "report",
        "not self-contained",
        _rewrite("html", "</head>", '<script src="charts.js"></script></head>'),
    ),
    InjectedFault("link lost", "resilience", "`source_url` is lost", put("source_url", None)),
    InjectedFault(
        "gap with high confidence",
        "resilience",
        "`confidence` is not low",
        _unmeasured(put("confidence", "high")),
    ),
    InjectedFault("gap with no note", "resilience", "no note names it", _unmeasured(put("notes", []))),
    InjectedFault(
        "invented count", "resilience", "no `unit`", only(platform="x", unit=None)(_fill(views_or_posts=5000))
    ),
    InjectedFault("invented growth", "resilience", "no `growth_basis`", _unmeasured(_fill(growth_7d=1.5))),
    InjectedFault(
        "null for an empty list", "resilience", "a gap should be []", put("related_hashtags", None)
    ),
    InjectedFault(
        "crawl loops", "resilience", "loops", lambda output: output.entries.extend([output.entries[-1]] * 30)
    ),
)
