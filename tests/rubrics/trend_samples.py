"""Made-up trend records and a small report of them, in the exported format."""

import json
import re
from html import escape

from satirescout.analysis.model_cards import Figure, ModelCard, hash_engine
from satirescout.records.trend import Trend
from satirescout.rubrics import ReportFacts, RunFacts, RunGrader

ABSENT = object()
CARD = ModelCard(
    name="themes",
    parts=[],
    engine_hash=hash_engine("themes", []),
    credit="Made up",
    figures={"micro_f1": Figure(value=0.75, dataset="a made-up set", rows=40, method="made up")},
)
CARDS = {"themes": CARD}
TITLES = {"tiktok": "TikTok", "youtube_shorts": "YouTube Shorts", "youtube": "YouTube", "x": "X"}
NO_GROWTH = {
    "growth_7d": None,
    "growth_basis": None,
    "direction": "unknown",
    "confidence": "low",
    "notes": ["growth_7d: there is no earlier week yet"],
}
SHORT = {
    "trend_id": "short",
    "platform": "youtube_shorts",
    "content_type": "video",
    "name": "Part #1 | the [secret] heir #Drama #shorts",
    "related_hashtags": ["#drama", "#shorts"],
    "source_url": "https://www.youtube.com/shorts/abc",
}
PHRASE = {
    **NO_GROWTH,
    "trend_id": "phrase",
    "platform": "x",
    "content_type": "keyword",
    "name": "moon festival",
    "source_url": "https://twitter.com/search?q=moon%20festival",
    "mirror_url": "https://trends24.in/united-states/",
}


def trend(changes=None, **more):
    record = Trend(
        trend_id="tag",
        platform="tiktok",
        region="US",
        content_type="hashtag",
        name="#moonbride",
        rank=1,
        views_or_posts=5000,
        unit="views",
        growth_7d=1.5,
        growth_basis="window_snapshots",
        direction="rising",
        confidence="high",
        source_url="https://www.tiktok.com/tag/moonbride",
        crawl_time="2026-03-02T10:00:00Z",
        route="creative_center",
    ).model_dump(mode="json")
    return {key: value for key, value in (record | (changes or {}) | more).items() if value is not ABSENT}


def link(record):
    return "[{}](<{}>)".format(re.sub(r"([\[\]|#])", r"\\\1", record["name"]), record["source_url"])


def report_of(records):
    lines = ["# Trends"]
    for platform, title in TITLES.items():
        if rows := [each for each in records if each["platform"] == platform]:
            lines += ["", f"## {title}", "", f"Summary of {platform}.", "", "| Rank | Trend |", "|---|---|"]
            lines += [f"| {each['rank']} | {link(each)} |" for each in rows]
    lines += ["", "## Regional highlights", "", f"- US: {link(records[0])}"]
    lines += ["", "## Takeaways", "", f"- Watch {records[-1]['name']}."]
    html = "".join(f'<a href="{escape(each["source_url"])}">{escape(each["name"])}</a>' for each in records)
    return ReportFacts(json.dumps(records), "\n".join(lines), f"<!doctype html><body>{html}</body>")


def grade_run(records, references=None, entries=(), **facts):
    grader = RunGrader("trend", cards=CARDS)
    for entry in entries:
        grader.see_exchange(entry)
    for record, reference in zip(records, references or [None] * len(records), strict=True):
        grader.see_record(record, reference)
    return grader.finish(RunFacts(**facts))


def said(grade, check):
    return " ".join(finding.message for finding in grade.findings if finding.check == check)
