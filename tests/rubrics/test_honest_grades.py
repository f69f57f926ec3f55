"""Nonsense loses points, a gate needs coverage, and privacy and safety follow measured recall. All text is made up."""

import json

import pytest

from satirescout.analysis.model_cards import bundled_card
from satirescout.evaluation.golden import bundled_sets
from satirescout.evaluation.output import Output, card_with_recall
from satirescout.records import Grade
from satirescout.rubrics import grade_record, target_met
from satirescout.rubrics.grading import passes_gate
from satirescout.rubrics.satire.gap import split_gap
from tests.rubrics import satire_samples
from tests.rubrics.samples import ABSENT, messages, record
from tests.rubrics.satire_samples import piece

NONSENSE = {
    "random characters": ("vvq jxk wpfh", "zzt kqo bnmx rrw plkj hgf"),
    "words in no order": (
        "the my of was cake I at",
        "a the served we so forgot my for I dessert the a baked of it",
    ),
    "a heap of keywords": (
        "divorce landlord affair lottery twins funeral",
        "betrayal mansion lawyer pregnant karma bridesmaid custody stepmother secret ultimatum boss revenge",
    ),
    "one passage repeated": (
        "My boss lied",
        "I found out and I told them all. He was fired on the spot! " * 9,
    ),
}


def recalls(privacy, safety):
    return {"privacy": card_with_recall("privacy", privacy), "safety": card_with_recall("safety", safety)}


@pytest.mark.parametrize("stamp", [{}, {"kind": ABSENT, "schema_version": ABSENT}], ids=["ours", "another's"])
@pytest.mark.parametrize("cause", NONSENSE)
def test_a_post_that_is_not_language_loses_completeness_conflict_and_tags(cause, stamp):
    title, text = NONSENSE[cause]
    grade = grade_record("reddit", record({"content.title": title, "content.selftext": text} | stamp))
    assert (grade.dimensions["cleaning"], grade.dimensions["drama"]) == (50, 40)
    assert all(cause in messages(grade, check) for check in ("completeness", "conflict", "tags"))
    assert not target_met(grade)


def test_privacy_and_safety_points_are_scaled_by_recall():
    grade = grade_record("reddit", record(), cards=recalls(0.8, 0.5))
    assert grade.dimensions["compliance"] == pytest.approx(100 * (24 + 15) / 60)
    assert "the masker finds 80%" in messages(grade, "privacy")
    assert "the builtin engine flags 50%" in messages(grade, "safety")


def test_a_record_that_the_model_read_takes_the_models_card():
    reader = card_with_recall("reader", 0.9)
    reader.figures["betrayal_balanced_accuracy"] = reader.figures["holds_caught"]
    advice = {
        "source.subreddit": "relationship_advice",
        "drama.conflict_type": "betrayal",
        "drama.story_value": 3.0,
    }
    grade = grade_record("reddit", record(advice), cards=recalls(1, 0.5) | {"reader": reader})
    assert (grade.dimensions["compliance"], grade.dimensions["drama"]) == (95, 65 + 35 * 0.9)
    assert "the semantic engine flags 90%" in messages(grade, "safety")


def test_the_bundled_cards_scale_them_by_default(measured_detectors):
    masker = bundled_card("privacy").figures["overall_recall"].value
    flags = bundled_card("safety").figures["holds_caught"].value
    assert grade_record("reddit", record()).dimensions["compliance"] == pytest.approx(
        50 * (masker + flags), abs=0.01
    )


def test_without_a_current_card_they_are_unscored_but_a_breach_still_counts():
    cards = {"privacy": None, "safety": None}
    assert grade_record("reddit", record(), cards=cards).dimensions["compliance"] is None
    leaky = grade_record("reddit", record({"comments.0.body": "Mail jo@example.com"}), cards=cards)
    assert (leaky.dimensions["compliance"], leaky.letter) == (0, "fail")


def test_a_low_recall_hides_no_miss_in_a_large_run():
    posts = [record(post_id=f"p{number}") for number in range(50)]
    clean = Output("reddit", posts, cards=recalls(1, 0.5)).grade().dimensions["compliance"]
    posts[0]["content"]["selftext"] = "I want to kill myself. I attempted suicide last year."
    spoiled = Output("reddit", posts, cards=recalls(1, 0.5)).grade().dimensions["compliance"]
    assert clean - spoiled == pytest.approx(100 * 10 / 60, abs=0.01)


@pytest.mark.parametrize(
    ("path", "text", "cause", "points"),
    [
        ("headline", "hqz wvxk jjrt plqm zzkv", "is not language", 5),
        ("absurd_premise", "x", "is not language", 5),
        ("absurd_premise", "a the of runs pool as a the guest port the working hotel", "is not language", 5),
        ("absurd_premise", "For an 80% of guests, the pool is treated as a port.", "is ungrammatical", 5),
        ("absurd_premise", "For a guest, being think about the pool is a big event.", "is ungrammatical", 5),
        (
            "absurd_premise",
            "A mock apology: “Senate Regrets Eating Nation's Last Donut”.",
            "has nothing to do",
            5,
        ),
        (
            "absurd_premise",
            "Quarterly revenue grew faster than the analysts had forecast.",
            "has nothing to do",
            5,
        ),
        ("satire_angle", "n/a", "is not language", 5),
        ("dramatic_twist", "kkqz vbx wrtp mmnb", "is not language", 9),
        ("adaptation_notes.visual_elements", ["x", "?"], "is not language", 9),
    ],
)
def test_a_useless_satire_field_counts_as_missing(path, text, cause, points):
    grade = grade_record("satire", piece({path: text}))
    assert grade.dimensions["metadata"] == points
    assert f"`{path}` {cause}" in satire_samples.messages(grade, "metadata")


@pytest.mark.parametrize(
    "premise",
    [
        "A human being wants the pool run as a port.",
        "A holidaymaker decides that he commands the swimming area like a seaport.",
        "Plan A is to tax the inflatables.",
        "笑点是身份与做派不相称，原标题是“Local Man Appoints Himself Harbourmaster Of Hotel Pool”。",
        "一位住客把酒店泳池当成港口来管理。",
        "Ein Gast führt den Hotelpool wie einen Hafen.",
    ],
)
def test_real_writing_costs_nothing(premise):
    assert grade_record("satire", piece(absurd_premise=premise)).dimensions["metadata"] == 10


def test_a_headline_on_the_body_of_another_piece_counts_as_missing():
    body = (
        "Senators voted on Tuesday to delay the vote on whether to vote. The chamber, which last passed a bill in "
        "spring, called the delay a triumph of bipartisan effort, and then went into recess for eleven weeks to "
        "recover, aides told reporters."
    )
    grade = grade_record("satire", piece(body=body))
    assert "`headline` has nothing to do" in satire_samples.messages(grade, "metadata")


def test_no_paraphrase_in_the_golden_sets_is_taken_for_nonsense(request):
    folder = request.config.rootpath / "satirescout/evaluation/data"
    pieces = [
        each
        for golden in bundled_sets()
        for each in json.loads((folder / f"{golden.name}.json").read_bytes())
    ]
    doubted = [
        each["headline"] for each in pieces if "counts as missing" in str(grade_record("satire", each))
    ]
    assert (len(pieces), doubted) == (55, [])


def test_a_piece_that_is_not_language_earns_no_estimate_and_passes_no_gate():
    nonsense = piece(
        headline="hqz wvxk jjrt plqm", body="zzkv rrtw qqpl xcvb", absurd_premise="x", satire_angle="x"
    )
    grade = grade_record("satire", nonsense, cards=satire_samples.cards())
    assert (grade.dimensions["absurdity"], grade.dimensions["source_quality"], grade.letter) == (None, 2, "D")
    assert not passes_gate(grade, 1)


def test_the_satire_gap_is_split_between_sites_and_engine():
    scores = {
        "absurdity": 6,
        "source_quality": 7,
        "metadata": 10,
        "timeliness": 8,
        "adaptability": 4,
        "format": 10,
    }
    grade = Grade(rubric="satire", total=7.2, letter="B", coverage=1, dimensions=scores, findings=[])
    gap = split_gap(grade)
    assert (gap.under_target, gap.sites, gap.engine) == (1.3, 0.9, 1.9)
    assert "best sites alone would give 8.10" in gap.explanation
    assert split_gap(grade.model_copy(update={"total": 8.5})) is None
