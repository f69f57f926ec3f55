import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.rubrics import RunGrader, grade_record, target_met
from tests.rubrics.satire_samples import NO_CARDS, cards, days_old, messages, piece
from tests.rubrics.test_engine import AWKWARD, JSON, slots

SITES = {
    "S": {},
    "A": {"source.url": "https://clickhole.com/x/"},
    "B": {"source.url": "https://babylonbee.com/x/"},
    "C": {"source.url": "https://example.org/x/"},
    "D": {"is_satire": False},
}


def run(records, reference=None, given=NO_CARDS):
    grader = RunGrader("satire", cards=given)
    for record in records:
        grader.see_record(record, reference)
    return grader.finish()


@pytest.mark.parametrize(
    ("tiers", "points"),
    [
        ("SAAAA", 10),
        ("SSSSSSSSSB", 8.5),
        ("SSSSC", 8),
        ("SSSCC", 6),
        ("SSBBB", 6),
        ("BCC", 5),
        ("SSSSSSSSSD", 5),
        ("CCCCD", 3.6),
        ("SSSD", 3),
        ("SD", 3),
        ("SDD", 1),
    ],
)
def test_source_bands(tiers, points):
    grade = run(piece(SITES[tier]) for tier in tiers)
    assert grade.dimensions["source_quality"] == points
    assert ("tier S or A" in messages(grade, "source_quality")) == (points < 10)


@pytest.mark.parametrize(
    ("ages", "points"),
    [
        ([1, 7], 10),
        ([1, 20], 9),
        ([1, 1, 1, 30, 400], 8),
        ([1, 80], 7),
        ([1, 40, 90, 400, 400], 6),
        ([1, 400], 5),
        ([200, 400], 2),
    ],
)
def test_age_bands(ages, points):
    grade = run(piece(days_old(days)) for days in ages)
    assert grade.dimensions["timeliness"] == points
    assert ("within 7 days" in messages(grade, "timeliness")) == (points < 10)


def test_an_evergreen_counts_as_fresh_and_an_undated_piece_as_not():
    assert run([piece(days_old(900), evergreen=True)]).dimensions["timeliness"] == 10
    assert run([piece(), piece({"source.published_at": None})]).dimensions["timeliness"] == 5


@pytest.mark.parametrize(
    ("values", "points"),
    [
        ("AAAA", 10),
        ("AAAAAAAAAB", 8),
        ("AAAAB", 6),
        ("AAAAAAAAAC", 5),
        ("AAAAAAAAA?", 5),
        ("AAAAAAADDD", 4.5),
        ("AAADD", 4),
        ("AB", 2.68),
        ("ABBB", 1),
    ],
)
def test_agreement_bands(values, points):
    grade = run((piece(adaptation_value=value) for value in values), piece())
    assert grade.dimensions["adaptability"] == points
    assert ("agrees exactly" in messages(grade, "adaptability")) == (points < 10)


@pytest.mark.parametrize(
    ("figures", "points"),
    [
        ({}, 2.67),
        ({"adaptation_exact": 0.3}, 1),
        ({"adaptation_exact": 0.6}, 4),
        ({"adaptation_exact": 0.7, "adaptation_chance": 0.7}, 1),
        ({"adaptation_exact": 0.9}, 5),
        ({"adaptation_exact": 0.9, "adaptation_within_one": 1}, 8),
    ],
)
def test_the_bands_apply_to_the_cards_agreement(figures, points):
    grade = run([piece()] * 7, given=cards(**figures))
    assert grade.dimensions["adaptability"] == points
    assert "an estimate from the engine's card for 7" in messages(grade, "adaptability")


def test_a_null_is_a_miss_in_an_estimated_run():
    grade = run([piece(), piece(adaptation_value=None, absurdity_score=None)], given=cards())
    assert (grade.dimensions["adaptability"], grade.dimensions["absurdity"]) == (1, 4.25)
    assert "for 35% of 2 records, an estimate" in messages(grade, "absurdity")


def test_the_other_dimensions_are_means_and_the_close_share_is_reported():
    grade = run([piece(), piece(absurdity_score=7), piece(absurdity_score=2, satire_angle=""), 0], piece())
    assert [grade.dimensions[name] for name in ("absurdity", "metadata", "format")] == [5.25, 6.5, 7.25]
    assert "within 1.5 of the reference for 50% of 4 records" in messages(grade, "absurdity")


def test_the_target_needs_accuracy_to_be_scored():
    assert target_met(run([piece()], piece()))
    unscored = run([piece()])
    assert (unscored.total, target_met(unscored)) == (10, False)
    assert run([]).total is None


CARDS = cards()


def check_graded(record, reference):
    grader = RunGrader("satire", cards=CARDS)
    own = grader.see_record(record, reference)
    assert own == grade_record("satire", record, reference, cards=CARDS)
    of_run = grader.finish()
    for name in ("absurdity", "metadata", "format"):
        assert of_run.dimensions[name] == own.dimensions[name]
    for grade in (own, of_run):
        assert 1 <= grade.total <= 10
        json.dumps(json.loads(grade.model_dump_json()), allow_nan=False)
        assert all(messages(grade, name) for name, score in grade.dimensions.items() if score != 10)


@given(JSON, JSON)
def test_any_json_gets_a_grade(record, reference):
    check_graded(record, reference)


@given(st.lists(st.tuples(st.integers(0, 10_000), JSON), min_size=1, max_size=12), st.booleans())
def test_damage_anywhere_gets_a_grade_with_a_finding_for_each_loss(damage, has_reference):
    pair = [piece(), piece() if has_reference else None]
    places = [slot for each in pair for slot in slots(each)]
    for index, value in damage:
        holder, key = places[index % len(places)]
        holder[key] = value
    check_graded(*pair)


def test_each_awkward_value_in_each_field_gets_a_grade():
    nest = []
    for _ in range(5000):
        nest = [nest]
    record = piece()
    for holder, key in list(slots(record)):
        original = holder[key]
        for value in [*AWKWARD, nest, {"\ud800": {}}, "<a b=" * 8000]:
            holder[key] = value
            check_graded(record, record)
        holder[key] = original
