"""`satirescout label`, with its answers piped in. The records here are made up."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from satirescout.analysis.themes import BUILT_IN_THEMES
from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from satirescout.evaluation.golden import read_golden
from satirescout.evaluation.grade_file import grade_file
from satirescout.evaluation.label_fields import LABEL_FIELDS
from satirescout.evaluation.labelling import LabelFile
from satirescout.records.post import ConflictType
from satirescout.records.satire import AbsurdElement, AdaptationValue, SatireType
from tests.support.fixtures import read_jsonl

PIECES = [
    {
        "headline": f"Kettle {number} Demands Day Off\x1b[2J",
        "body": "It has boiled over.",
        "absurdity_score": 3.25,
        "satire_angle": "the engine's view",
        "source": {"url": f"https://example.com/{number}"},
    }
    for number in range(3)
]
ANSWERS = "y\nabsurdist\n8.5\na, c\nb\nn\n"
COMMAND = [Path(sys.executable).with_name("satirescout"), "label"]


@pytest.fixture
def records(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(PIECES))
    return tmp_path / "a.json"


@pytest.fixture
def labels(tmp_path):
    return tmp_path / "a.json.labels.jsonl"


def label(records, answers, *words):
    return subprocess.run(
        [*COMMAND, records, *words], input=answers, capture_output=True, text=True, timeout=60
    )


def test_answers_are_checked_kept_and_usable(records, labels):
    result = label(records, "maybe\ny\n?\nDark Humor\n11\n8.5\nz\nca\n\nb\n-\ns\nq\n")
    assert result.returncode == 0
    assert result.stderr.count("Not understood") == 3
    assert "aimed at politicians" in result.stderr
    assert "It has boiled over." in result.stderr
    for hidden in ("3.25", "engine's view", "\x1b"):
        assert hidden not in result.stdout + result.stderr + labels.read_text()
    (kept,) = read_jsonl(labels)
    assert [kept[field.name] for field in LABEL_FIELDS["satire"]] == [
        True,
        "dark_humor",
        8.5,
        ["A", "C"],
        "B",
        None,
    ]
    assert kept["labelled_by"] == "person"
    assert read_golden(labels).rows[0].absurdity_score == 8.5
    items = []
    grade_file(records, Config.load(), reference=labels, take_item=items.append)
    assert [item.dimensions["absurdity"] is not None for item in items] == [True, False, False]


def test_it_resumes_after_an_interrupt_and_a_torn_line(records, labels):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (background jobs ignore it)
    with subprocess.Popen([*COMMAND, records], preexec_fn=restore, **pipes) as process:
        process.stdin.write(ANSWERS + "y\n")
        process.stdin.flush()
        next(line for line in process.stderr if "[2/3]" in line)
        assert len(read_jsonl(labels)) == 1
        process.send_signal(signal.SIGINT)
        assert "1 of 3 records are labelled" in process.stderr.read()
    labels.write_bytes(labels.read_bytes() + labels.read_bytes()[:60])
    result = label(records, ANSWERS * 5)
    assert "[1/3]" not in result.stderr
    assert [row["source"]["url"][-1] for row in read_jsonl(labels)] == ["0", "1", "2"]


def test_posts_and_trends_are_asked_their_own_fields(records, tmp_path):
    post = {
        "kind": "reddit",
        "post_id": "abc",
        "content": {"title": "Lamp"},
        "drama": {"conflict_type": "other"},
    }
    records.write_text(json.dumps([post, {"trend_id": "t", "name": "#Fangs", "themes": []}, 7]))
    result = label(records, "revenge\nvampires\nvampire love, revenge\n", "-o", tmp_path / "new" / "b.jsonl")
    assert (result.returncode, "row 3" in result.stderr) == (3, True)
    first, second = read_jsonl(tmp_path / "new" / "b.jsonl")
    assert first["drama"] == {"conflict_type": "revenge"}
    assert second["themes"] == ["vampire_love", "revenge"]


def test_a_story_is_labelled_and_its_label_joins_as_a_reference(records, labels):
    source = {"platform": "forum", "community": "flats", "source_url": "https://forum.example/t/8"}
    content = {"title": "My lamp", "selftext": "My landlord took it, so I took his."}
    story = {"story_id": "forum:8", "source": source, "content": content, "drama": {"conflict_type": "other"}}
    records.write_text(json.dumps([story]))
    assert label(records, "revenge\n").returncode == 0
    (kept,) = read_jsonl(labels)
    assert (kept["story_id"], kept["source"], kept["drama"]) == (
        "forum:8",
        source,
        {"conflict_type": "revenge"},
    )
    graded = grade_file(records, Config.load(), reference=labels)
    assert graded.grade.rubric == "story"
    assert any("differs from the reference" in each.message for each in graded.grade.findings)


@pytest.mark.parametrize("content", ["my notes", '{"headline": "a"}\n{"labelled_by": "per'])
def test_another_file_is_never_touched(labels, content):
    labels.write_text(content)
    with pytest.raises(UsageError, match="line 1 is not a label"):
        LabelFile(labels)
    assert labels.read_text() == content


def test_a_whole_last_label_only_gains_its_line_end(labels):
    labels.write_text(line := '{"labelled_by": "person", "headline": "a"}')
    assert LabelFile(labels).done == {("satire", "a")}
    assert labels.read_text() == line + "\n"


def test_the_vocabularies_are_the_records_own():
    offered = {field.name: set(field.meanings) for fields in LABEL_FIELDS.values() for field in fields}
    assert offered["satire_type"] == set(get_args(SatireType))
    assert offered["absurd_elements"] == set(get_args(AbsurdElement))
    assert offered["adaptation_value"] == set(get_args(AdaptationValue))
    assert offered["conflict_type"] == set(get_args(ConflictType))
    assert offered["themes"] == set(BUILT_IN_THEMES)
