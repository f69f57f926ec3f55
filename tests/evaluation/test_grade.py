"""`satirescout grade`. The records here are made up."""

import gzip
import json
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from satirescout.core.config import Config
from satirescout.core.dates import parse_time
from satirescout.core.errors import SatireScoutError, UsageError
from satirescout.core.files import InputFileError
from satirescout.evaluation.grade_file import grade_file
from tests.rubrics.trend_samples import trend
from tests.support.fixtures import read_jsonl

PIECE = {
    "headline": "Area Kettle Demands Day Off",
    "absurdity_score": 8,
    "absurd_elements": ["B"],
    "adaptation_value": "A",
    "source": {"site": "Example", "url": "https://example.com/kettle"},
}
POST = {"post_id": "abc", "subreddit": "stories", "title": "My lamp", "conflict_type": "revenge"}
TREND = {"trend_id": "t1", "name": "#FatedMate", "themes": ["werewolf_mate"], "related_hashtags": []}


@pytest.fixture
def write(tmp_path):
    def write(*rows, name="records.jsonl"):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
        return tmp_path / name

    return write


def graded(path, **options):
    items = []
    result = grade_file(path, Config.load(), take_item=items.append, **options)
    return SimpleNamespace(**asdict(result), items=items)


def messages(grade):
    return " ".join(finding.message for finding in grade.findings)


@pytest.mark.parametrize(
    ("spider", "rubric", "arguments"),
    [("reddit", "reddit", ["-a", "subreddit=AITA"]), ("satire", "satire", []), ("trends", "trend", [])],
)
def test_a_crawls_file_gets_the_grades_stored_in_it(command, tmp_path, spider, rubric, arguments):
    files = {"SATIRESCOUT_REPLAY": "sample", "SATIRESCOUT_RECORD": "a.har", "SATIRESCOUT_STATS_FILE": "stats"}
    env = {"SATIRESCOUT_NOW": ""}
    crawled = command("satirescout", "crawl", spider, *arguments, "-O", "a.jsonl", settings=files, env=env)
    assert crawled.returncode == 0, crawled.stderr
    later = {"SATIRESCOUT_NOW": "2031-01-01T00:00:00Z"}
    again = json.loads(
        command("satirescout", "grade", "a.jsonl", "--har", "a.har", "--json", env=later).stdout
    )
    stats = json.loads((tmp_path / "stats").read_text())
    assert again["items"] == [record["grade"] for record in read_jsonl(tmp_path / "a.jsonl")] != []
    assert again["rubric"] == rubric
    assert again["total"] == stats[f"benchmark/{rubric}/total"]
    for name, score in again["dimensions"].items():
        assert score == stats[f"benchmark/{rubric}/dimension/{name}"] is not None
    if rubric == "reddit":
        assert graded(tmp_path / "a.jsonl").grade.dimensions["politeness"] is None


@pytest.mark.parametrize(
    ("row", "rubric"),
    [
        (PIECE, "satire"),
        ({"kind": "Trends"}, "trend"),
        ({"postId": "a", "engagement": {"numComments": 1}}, "reddit"),
        ({"title": "x", "satireType": "social", "rank": 1, "absurdityScore": 2}, "satire"),
        ({"scraped": "today", "posts": [POST]}, "reddit"),
    ],
)
def test_the_rubric_is_told_from_the_records(write, row, rubric):
    result = graded(write(row))
    assert (result.grade.rubric, result.records) == (rubric, 1)


def test_an_undecided_or_mixed_file_needs_a_rubric(write):
    with pytest.raises(UsageError, match="--rubric"):
        graded(write({"colour": 1}))
    mixed = write(PIECE, POST, PIECE)
    for rubric in (None, "trend"):
        with pytest.raises(UsageError, match="2 satire, 1 reddit"):
            graded(mixed, rubric=rubric)
    result = graded(mixed, rubric="satire")
    assert len(result.items) == 2
    assert "1 reddit" in result.notes[0]


def test_broken_rows_are_graded_and_pull_the_total_down(write):
    whole = graded(write(PIECE)).grade.total
    result = graded(write(PIECE, '{"headline": ', "7"))
    assert [item.dimensions["format"] for item in result.items[1:]] == [1, 1]
    assert result.grade.total < whole
    assert "2 of 3 rows; the first is row 2" in result.notes[0]


@pytest.mark.parametrize(
    "text", ["", "[]", "just words", '[{"headline": "a', "headline,source.url\na,b\nc,d"]
)
def test_a_file_with_nothing_to_grade_is_refused(write, text):
    with pytest.raises(InputFileError):
        graded(write(text))


def test_a_text_past_the_limit_is_not_analysed(write):
    result = graded(write(PIECE, {**PIECE, "body": "a" * 200_001}))
    assert "row 2: it has a text of over 200,000 characters" in result.notes[0]


def test_a_cut_array_is_graded_up_to_the_cut(write):
    result = graded(write('[{"headline": "a"}, {"head'))
    assert (result.records, "cut short" in result.cut_short) == (1, True)


def test_a_recording_must_be_one(write):
    with pytest.raises(InputFileError, match="HAR"):
        graded(write(POST), har=write(POST, name="a.har"))


@pytest.mark.parametrize(
    ("rows", "joined"),
    [
        (
            [{"source": {"url": "http://www.example.com/kettle/?utm_source=x"}, "absurdityScore": 6}],
            "1 by id",
        ),
        ([{"headline": " area KETTLE demands  day off", "absurdity_score": 6}], "1 by title"),
        (["source.url;Absurdity Score;absurd_elements", "https://example.com/kettle;6,0;b, c"], "1 by id"),
        (["headline,absurdity_score,adaptation_value", f"{PIECE['headline']},６．０,n/a"], "1 by title"),
        ([{**PIECE, "absurdity_score": 1}, {**PIECE, "absurdity_score": 6}], "1 by id"),
    ],
)
def test_references_join_and_score_accuracy(write, rows, joined):
    result = graded(write(PIECE), reference=write(*rows, name="labels"))
    assert joined in result.notes[0]
    assert result.items[0].dimensions["absurdity"] in (6, 7)
    assert "off the reference" in messages(result.grade)


def test_references_for_posts_and_trends(write):
    labels = write("post_id,drama.conflict_type", "t3_abc,Betrayal", name="posts.csv")
    assert "differs from the reference" in messages(graded(write(POST), reference=labels).grade)
    labels = write("name,themes", "#FatedMate,", name="trends.csv")
    assert "a theme that the reference lacks" in messages(graded(write(TREND), reference=labels).grade)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"headline": "Another", "absurdity_score": 3}, "none of the 1 references"),
        ({**PIECE, "absurdity_score": 11}, "row 1: absurdity_score is '11'"),
        ({"headline": PIECE["headline"]}, "no satire labels"),
    ],
)
def test_a_useless_reference_is_refused(write, row, cause):
    with pytest.raises(UsageError, match=cause):
        graded(write(PIECE), reference=write(row, name="labels"))


def test_the_text_and_the_gate(command, write):
    path = write({**PIECE, "headline": "\x1b[2J", "\x1b]0;x\x07": 1})
    result = command("satirescout", "grade", path, "--fail-under", "reddit=1,satire=9.5")
    assert result.returncode == 4
    for words in ("25%", "five-point", "stated, not measured", "worst first", "[ ] `satire_angle`"):
        assert words in result.stdout
    assert "\x1b" not in result.stdout + result.stderr
    low = {"SATIRESCOUT_FAIL_UNDER": "9.5"}
    assert command("satirescout", "grade", path, env=low).returncode == 4
    thin = command("satirescout", "grade", path, "--fail-under", "1", env=low)
    assert (thin.returncode, "coverage under 80%" in thin.stderr) == (4, True)
    labelled = ("--reference", write(PIECE, name="labels.jsonl"))
    assert command("satirescout", "grade", path, *labelled, "--fail-under", "1", env=low).returncode == 0
    result = command("satirescout", "grade", path, "--fail-under", "high")
    assert (result.returncode, "--fail-under" in result.stderr) == (2, True)


def test_a_file_cut_short_is_graded_as_far_as_it_goes(command, tmp_path):
    lines = "".join(json.dumps({**PIECE, "headline": f"Piece {n**9}"}) + "\n" for n in range(300))
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines.encode())[:-200])
    result = command("satirescout", "grade", "a.jsonl.gz", "--json", "--fail-under", "10")
    assert result.returncode == 3
    assert 0 < len(json.loads(result.stdout)["items"]) < 300


KEYS = st.sampled_from([*PIECE, *POST, *TREND, "kind", "url", "drama", "comments", "source.url"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9) | st.just("http://["),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=12,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(VALUES, max_size=3), st.sampled_from(["reddit", "satire", "trend"]), st.booleans())
def test_any_json_is_graded_or_refused_in_words(write, values, rubric, as_reference):
    path: Path = write(*map(json.dumps, values))
    try:
        result = graded(path, rubric=rubric, reference=path if as_reference else None)
    except SatireScoutError as error:
        assert path.name in str(error)  # noqa: PT017
    else:
        assert len(result.items) == result.records > 0


def test_a_long_run_of_combining_marks_is_read_whole(write):
    """Normalised whole, each of these takes minutes."""
    name = "#a" + "\u0301" * 99_000 + "\u0316" * 99_000
    reference = write(TREND | {"name": f"{name}b", "themes": [name]}, name="labels.jsonl")
    grade = graded(write(TREND | {"name": name}), reference=reference).grade
    assert "`name` differs from the reference" in messages(grade)
    with pytest.raises(ValueError, match="write a date"):
        parse_time(name)


def test_another_scraper_earns_nothing_for_our_report(write):
    ours = trend()
    theirs = {key: value for key, value in ours.items() if key not in ("kind", "schema_version")}
    assert [graded(write(row)).grade.dimensions["report"] for row in (ours, theirs)] == [10, None]
