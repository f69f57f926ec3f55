import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.rubrics import ReportFacts, SourceFacts, grade_record, target_met
from tests.rubrics.test_engine import AWKWARD, JSON
from tests.rubrics.trend_samples import ABSENT, CARDS, PHRASE, SHORT, grade_run, link, report_of, said, trend

RECORDS = [trend(), trend(SHORT), trend(PHRASE)]
REPORT = report_of(RECORDS)


def chart(points):
    return [
        trend(trend_id=f"t{index}", rank=rank, views_or_posts=volume, growth_7d=growth)
        for index, (rank, volume, growth) in enumerate(points)
    ]


def test_an_honest_run_loses_only_what_the_card_says():
    grade = grade_run(RECORDS, report=REPORT)
    assert (grade.total, grade.coverage, target_met(grade)) == (98, 1, True)


def test_a_document_that_is_not_in_evidence_is_unscored():
    grade = grade_run(RECORDS)
    assert (grade.dimensions["report"], grade.coverage) == (None, 0.85)
    partial = grade_run(RECORDS, report=ReportFacts(json_text=REPORT.json_text))
    assert partial.dimensions["report"] == 10
    assert said(partial, "links").startswith("Not scored")


@pytest.mark.parametrize(
    ("document", "old", "new", "check", "words"),
    [
        ("json_text", REPORT.json_text, '{"trends": []}', "array", "not a JSON array"),
        ("json_text", REPORT.json_text, "[" * 5000, "array", "not a JSON array"),
        ("json_text", REPORT.json_text, json.dumps(RECORDS[1:]), "array", "lacks or alters"),
        ("json_text", REPORT.json_text, json.dumps(RECORDS * 2), "array", "no record"),
        ("json_text", "5000", "9000", "array", "lacks or alters"),
        ("markdown", "|---|---|", "", "table", "no table"),
        ("markdown", "\\|", "|", "table", "cells"),
        ("markdown", "## YouTube Shorts", "## YouTube", "platforms", "no section for YouTube Shorts"),
        ("markdown", "## X", "## Xylophones", "platforms", "no section for X"),
        ("markdown", "Summary of tiktok.", "", "platforms", "no summary for TikTok"),
        ("markdown", f"| 1 | {link(RECORDS[2])} |", "", "platforms", "no top trends for X"),
        ("markdown", "## Regional highlights", "## Places", "highlights", "no heading"),
        ("markdown", f"US: {link(RECORDS[0])}", "All is well", "highlights", "names no trend"),
        ("markdown", "## Takeaways", "Takeaways", "takeaways", "no heading"),
        ("markdown", "Watch moon festival", "Watch moon festivals", "takeaways", "names no trend"),
        ("markdown", "shorts/abc", "shorts/other", "links", "(1 of 3)"),
        ("markdown", link(RECORDS[2]), "moon festival", "links", "(1 of 3)"),
        ("markdown", REPORT.markdown, f"```\n{REPORT.markdown}\n```", "links", "no platform table"),
        ("html", "<body>", '<body><script src="chart.js"></script>', "page", "self-contained"),
        ("html", "<body>", "<div>" * 3000 + "<img {a src=chart.png>", "page", "self-contained"),
        ("html", "<body>", "<LINK REL=Stylesheet HREF=a.css>", "page", "self-contained"),
        ("html", "shorts/abc", "", "page", "youtube_shorts"),
        ("html", REPORT.html, "", "page", "tiktok"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_report_loses_points(document, old, new, check, words):
    report = replace(REPORT, **{document: getattr(REPORT, document).replace(old, new)})
    grade = grade_run(RECORDS, report=report)
    assert grade.dimensions["report"] < 10
    assert words in said(grade, check)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Regional highlights", "地区亮点"),
        ("Takeaways", "要点"),
        ("## X", "## X平台"),
        ("| Rank |", "### Top trends\n\n| Rank |"),
        ("- US:", "### TikTok\n\n| Region |\n|---|\n| US |\n\n- US:"),
        ("\n", "\r\n"),
    ],
)
def test_another_fair_layout_loses_nothing(old, new):
    report = replace(REPORT, markdown=REPORT.markdown.replace(old, new))
    assert grade_run(RECORDS, report=report).dimensions["report"] == 10


@given(st.lists(st.tuples(st.integers(1, 8), st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=12))
def test_inversions_are_those_found_by_comparing_every_pair(points):
    count = sum(any(a[0] > b[0] and a[1] > b[1] and a[2] > b[2] for b in points) for a in points)
    message = said(grade_run(chart(points)), "rank")
    assert f"less growth ({count} of" in message if count else "less growth" not in message


def test_a_slight_inversion_costs_less_than_a_reversed_chart():
    points = [(rank, 1000 - rank, 2 - rank / 1000) for rank in range(1, 201)]
    swapped = [(2, *points[0][1:]), (1, *points[1][1:]), *points[2:]]
    backwards = [(201 - rank, volume, growth) for rank, volume, growth in points]
    scores = [grade_run(chart(each)).dimensions["ranking"] for each in (points, swapped, backwards)]
    assert scores == pytest.approx([10, 9, 4], abs=0.05)


def test_a_rank_repeats_only_within_its_own_chart():
    records = chart([(1, 5, 1.5), (1, 5, 1.5)])
    assert "repeats" in said(grade_run(records), "rank")
    records[1]["region"] = "JP"
    assert grade_run(records).dimensions["ranking"] == 10


@pytest.mark.parametrize(
    ("facts", "explained"),
    [
        ({}, False),
        ({"drops": {"seen": 1}}, False),
        ({"drops": {"seen": 2}}, True),
        ({"arguments": {"limit": 2}}, True),
        ({"arguments": {"limit": 50}}, False),
        ({"sources": {"tiktok": SourceFacts(asked=2, kept=2)}}, True),
        ({"sources": {"x": SourceFacts(asked=2, kept=2)}}, False),
    ],
)
def test_a_gap_in_rank_needs_a_drop_or_a_limit(facts, explained):
    grade = grade_run(chart([(2, 5, 1.5), (4, 5, 1.5)]), **facts)
    assert (grade.dimensions["ranking"] == 10) is explained


@pytest.mark.parametrize(("slips", "score"), [(1, 9), (3, 7), (20, 6.5)])
def test_repeated_slips_cost_more_than_one(slips, score):
    records = [trend(SHORT, platform="youtube")] * slips + [trend()] * (20 - slips)
    assert grade_run(records).dimensions["sources"] == score


def test_a_repeated_id_is_named():
    assert "`trend_id` is repeated" in said(grade_run([trend(), trend(rank=2)]), "shape")


def test_trends_with_no_theme_do_not_hide_the_misses():
    records = [trend(themes=["revenge"]), *[trend()] * 19]
    references = [{"themes": ["revenge"]}] * 3 + [{"themes": []}] * 17
    grade = grade_run(records, references)
    assert grade.dimensions["themes"] == 8
    assert "micro-F1 of 0.50" in said(grade, "tropes")


@pytest.mark.parametrize(("themes", "count", "score"), [(["mafia_romance"], 9, 5), ([], 9, 5), ([], 2, 6)])
def test_themes_at_random_fall_into_their_band(themes, count, score):
    grade = grade_run([trend(themes=themes)] * count, [{"themes": ["revenge"]}] * count)
    assert grade.dimensions["themes"] == score


@pytest.mark.parametrize(("bodies", "score"), [(["a"] * 11, 3), (["a"] * 4, 10), (list("abcdefghijk"), 10)])
def test_the_same_request_over_and_over_is_a_loop(bodies, score):
    entries = [
        {"request": {"url": "https://ads.tiktok.com/x", "postData": {"text": each}}} for each in bodies
    ]
    assert grade_run(RECORDS, entries=entries).dimensions["resilience"] == score


def check_grades(record, reference=None, report=REPORT, **facts):
    run = grade_run([record, trend(SHORT)], [reference, None], report=report, **facts)
    for grade in (grade_record("trend", record, reference, cards=CARDS), run):
        assert 0 <= grade.total <= 100
        json.dumps(json.loads(grade.model_dump_json()), allow_nan=False)
        lost = {name for name, score in grade.dimensions.items() if score is not None and score < 10}
        assert lost <= {finding.dimension for finding in grade.findings}


DAMAGE = st.dictionaries(st.sampled_from(sorted(trend())), JSON, max_size=5).map(trend)


@given(JSON | DAMAGE, JSON | DAMAGE, JSON)
def test_any_json_gets_a_grade(record, reference, other):
    entries = [other, {"request": {"url": other, "postData": other}}]
    check_grades(record, reference, entries=entries, arguments={"limit": other, "region": other})


def test_each_awkward_value_in_each_field_gets_a_grade():
    for key in trend():
        for value in [*AWKWARD, "https://x.com/tag/%ff?geo=%", ["\ud800"], {}]:
            check_grades(trend({key: value}), report=ReportFacts(json_text=json.dumps([{key: value}])))


PIECES = [
    "|",
    "\n",
    "\r",
    "|-|",
    "## X",
    "> ",
    "- ",
    "[a](<",
    ">)",
    "\\",
    "<a href=",
    "\ud800",
    "\0",
    "{}",
    "1",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_document_gets_a_grade(text):
    check_grades(trend(), report=ReportFacts(text, text, text))


@pytest.mark.parametrize(
    ("changes", "faulty", "dimension", "score"),
    [
        ({"platform": "instagram"}, 1, "sources", 5),
        ({"platform": "instagram"}, 10, "sources", 5),
        ({"platform": "instagram"}, 11, "sources", 3),
        ({"platform": None}, 11, "sources", 3),
        ({"related_hashtags": ["#a", "#A"]}, 2, "themes", 8),
        ({"related_hashtags": ["#a", "#A"]}, 3, "themes", 7),
        ({"related_hashtags": ["#a", "#A", *(f"#b{n}" for n in range(8))]}, 3, "themes", 8),
        ({"name": "heir #drama", "content_type": "video"}, 3, "themes", 7),
        ({"source_rank": "first"}, 1, "structure", 9),
        ({"crawl_time": ABSENT}, 1, "structure", 7),
        ({"crawl_time": "2026-03-02 10:00"}, 1, "structure", 7),
        ({"growth_7d": 5000, "direction": "breakout"}, 1, "ranking", 5),
        ({"growth_7d": 4000, "direction": "breakout"}, 10, "ranking", 10),
        ({"growth_7d": 4000, "direction": "breakout"}, 11, "ranking", 5),
        ({"direction": ABSENT}, 2, "ranking", 9),
        ({"direction": ABSENT}, 3, "ranking", 7),
        ({"source_url": None}, 2, "resilience", 9),
        ({"source_url": None}, 3, "resilience", 7),
        ({"growth_basis": None}, 10, "resilience", 7),
        ({"growth_basis": None}, 11, "resilience", 5),
    ],
)
def test_good_records_do_not_lift_a_run_out_of_its_band(changes, faulty, dimension, score):
    records = [trend(changes if n < faulty else {}, trend_id=f"t{n}", rank=n + 1) for n in range(20)]
    assert grade_run(records).dimensions[dimension] == score


@pytest.mark.parametrize(("cut", "score"), [(r"Summary of .*|## Takeaways", 5), (r"\(<[^>]*/t[012]>\)", 7)])
def test_a_report_with_no_prose_or_several_lost_links_falls_into_its_band(cut, score):
    records = [trend(trend_id=f"t{n}", source_url=f"https://tiktok.com/t{n}") for n in range(20)]
    report = report_of(records)
    report = replace(report, markdown=re.sub(cut, "", report.markdown))
    assert grade_run(records, report=report).dimensions["report"] == score
