import pytest

from satirescout.rubrics import grade_record
from satirescout.rubrics.grading import RUBRICS
from satirescout.rubrics.satire.metadata import RECOMMENDED, REQUIRED
from satirescout.rubrics.satire.points import absurdity_points, adaptation_points, five_point
from tests.rubrics.satire_samples import ABSENT, CRAWLED, NO_CARDS, cards, days_old, messages, piece

GRIM = "Man Commits Suicide After Threatening To Kill Himself"


def check(changes, dimension, points, cause):
    grade = grade_record("satire", piece(changes), piece())
    assert grade.dimensions[dimension] == points
    assert cause in messages(grade, dimension)
    assert points < 10 or cause or not messages(grade, dimension)


def test_a_complete_fresh_local_story_that_matches_its_reference_is_ten():
    grade = grade_record("satire", piece(), piece())
    assert (grade.total, grade.letter, grade.coverage, grade.findings) == (10, "S", 1, [])


def test_the_second_worked_example_adds_up_to_six_point_six():
    lacking = dict.fromkeys(("dramatic_twist", "adaptation_notes.genre", "adaptation_notes.tone"))
    record = piece(
        lacking | days_old(100), absurdity_score=6, absurd_elements=[], adaptation_value="B", body=""
    )
    grade = grade_record("satire", record, piece(absurd_elements=[]))
    assert list(grade.dimensions.values()) == [5, 10, 6, 5, 6, 8]
    assert (grade.total, grade.letter) == (6.6, "C")


@pytest.mark.parametrize(
    ("score", "elements", "points", "cause"),
    [
        (8.0, "CA", 10, ""),
        (8.0, "A", 9, "`absurd_elements` differ"),
        (8.0, "B", 9, "nothing in common"),
        (7.9, "A", 9, "over 0.5"),
        (9.5, "AC", 9, "over 0.5"),
        (7.5, "", 8, "nothing in common"),
        (7.4, "AC", 7, "over 1"),
        (6.5, "AC", 7, "over 1"),
        (6.0, "AC", 5, "over 2"),
        (5.9, "AC", 3, "over 2.5"),
        (1.0, "G", 2, "over 2.5"),
    ],
)
def test_absurdity_against_a_reference(score, elements, points, cause):
    check({"absurdity_score": score, "absurd_elements": list(elements)}, "absurdity", points, cause)
    assert absurdity_points(score, elements, 8.5, "AC") == points


def test_binary_fractions_do_not_cross_a_band():
    assert absurdity_points(8.3, "A", 7.8, "A") == 10


@pytest.mark.parametrize("score", [None, ABSENT, "8.5", True, 11, float("nan")])
def test_an_unusable_score_earns_the_least(score):
    check({"absurdity_score": score}, "absurdity", 1, "`absurdity_score` is missing")


def test_a_mistake_about_satire_earns_the_least_either_way():
    check({"is_satire": False}, "absurdity", 1, "satire for real news")
    grade = grade_record("satire", piece(is_satire=ABSENT), {"is_satire": False})
    assert (grade.dimensions["absurdity"], grade.dimensions["source_quality"]) == (1, 2)


@pytest.mark.parametrize(
    ("changes", "points", "cause"),
    [
        ({"source.section": "Politics"}, 9, "not the Local section"),
        ({"source.section": None}, 10, ""),
        ({"source.section": None, "headline": "area dad naps"}, 10, ""),
        ({"source.section": None, "headline": "Locally Grown Dad Naps"}, 9, "tier A"),
        ({"source.url": "https://clickhole.com/x/"}, 8, "ClickHole: tier A"),
        ({"source.url": "https://babylonbee.com/x/"}, 7, "tier B"),
        ({"source.url": "https://reductress.com/x/"}, 6, "tier B"),
        ({"source.url": "https://theonion.com.example.org/x/"}, 4, "not on a known satire site"),
        ({"source.url": None}, 10, ""),
        ({"source.url": "x", "source.site": "the babylon bee"}, 7, "tier B"),
        ({"source": None}, 4, "tier C"),
        ({"is_satire": False}, 2, "`is_satire` is false: tier D"),
    ],
)
def test_source_tiers(changes, points, cause):
    check(changes, "source_quality", points, cause)


@pytest.mark.parametrize(
    ("paths", "points"),
    [
        *((RECOMMENDED[:count], points) for count, points in enumerate([9, 8, 7, 6, 6], 1)),
        *((REQUIRED[:count], points) for count, points in enumerate([5, 4, 3, 2, 1, 1], 1)),
        *(((path,), 9) for path in RECOMMENDED),
        *(((path, "dramatic_twist"), 5) for path in REQUIRED),
    ],
)
def test_missing_fields(paths, points):
    check(dict.fromkeys(paths), "metadata", points, f"`{paths[-1]}`")


def test_a_null_costs_metadata_and_an_absent_key_costs_format_too():
    null, absent = (grade_record("satire", piece(satire_angle=value)).dimensions for value in (None, ABSENT))
    assert (null["metadata"], null["format"], absent["metadata"], absent["format"]) == (5, 10, 5, 8)


@pytest.mark.parametrize(
    ("days", "points"),
    [(7.1, 9), (14, 9), (30, 8), (31, 7), (90, 6), (91, 5), (180, 4), (181, 3), (365, 2), (366, 1), (-3, 5)],
)
def test_age(days, points):
    check(days_old(days), "timeliness", points, "`source.published_at`")


def test_fresh_undated_and_evergreen():
    check(days_old(7), "timeliness", 10, "")
    check({"source.published_at": None}, "timeliness", 5, "missing")
    classic = piece(days_old(4000), evergreen=True)
    grade = grade_record("satire", classic)
    assert grade.dimensions["timeliness"] == 10
    assert "`evergreen` exempts" in messages(grade, "timeliness")
    assert grade_record("satire", classic, piece(evergreen=False)).dimensions["timeliness"] == 1


def test_age_is_measured_at_the_crawl_and_only_else_at_the_callers_clock():
    later = CRAWLED.replace(year=2030)
    assert grade_record("satire", piece(), now=later).dimensions["timeliness"] == 10
    record = piece({"source.crawl_time": ABSENT})
    assert grade_record("satire", record).dimensions["timeliness"] is None
    assert grade_record("satire", record, now=later).dimensions["timeliness"] == 1


@pytest.mark.parametrize(
    ("changes", "points", "cause"),
    [
        ({"adaptation_value": "B"}, 6, "is one grade off"),
        ({"adaptation_value": "C"}, 2, "more than one grade"),
        ({"adaptation_value": "E"}, 1, "not one of A to D"),
        ({"adaptation_notes.visual_elements": []}, 9, "visual_elements"),
        ({"adaptation_notes.estimated_duration": None}, 9, "estimated_duration"),
        ({"adaptation_notes.dialogue_style": " "}, 9, "dialogue_style"),
        ({"adaptation_value": "D", "adaptation_notes": ABSENT}, 1, "dialogue_style"),
        ({"headline": GRIM}, 7, "self_harm"),
        ({"headline": GRIM, "safety.needs_review": True}, 10, ""),
    ],
)
def test_adaptability(changes, points, cause):
    check(changes, "adaptability", points, cause)


def test_adaptation_points():
    assert [adaptation_points(value, "D") for value in "ABCD"] == [2, 2, 6, 10]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"source.url": ABSENT}, "absent: `source.url`"),
        ({"absurdity_score": "8.5", "evergreen": 1}, "Wrong type: `absurdity_score`, `evergreen`"),
        ({"absurd_elements": [1]}, "Wrong type: `absurd_elements`"),
        ({"satire_type": "farce"}, "range: `satire_type`"),
        ({"absurd_elements": ["H"]}, "range: `absurd_elements`"),
        ({"absurdity_score": 85}, "range: `absurdity_score`"),
        ({"adaptation_notes.estimated_duration": "long"}, "range: `adaptation_notes.estimated_duration`"),
        ({"source.pageTitle": "x"}, "snake_case: `source.pageTitle`"),
        ({"source.published_at": "March 9, 2026"}, "ISO 8601: `source.published_at`"),
        ({"source.crawl_time": "2026-03-10 12:00:00"}, "ISO 8601: `source.crawl_time`"),
        ({"source.url": "/made-up/"}, "Bad URL"),
        ({"source.url": ""}, "Empty string: `source.url`"),
        ({"satire_type": "social "}, "Stray spaces: `satire_type`"),
        ({"headline": "Man  Naps"}, "Stray spaces: `headline`"),
        ({"body": "One<br>two"}, "HTML left over: `body`"),
        ({"body": 'See <a href="x">this'}, "HTML left over: `body`"),
        ({"headline": "Man&#8217;s Nap"}, "HTML left over: `headline`"),
        ({"adaptation_notes.visual_elements": ["cap &amp; flag"]}, "HTML left over"),
    ],
)
def test_each_kind_of_format_fault_costs_two(changes, cause):
    check(changes, "format", 8, cause)


def test_format_adds_kinds_and_spares_plain_text():
    check({"body": "", "satire_type": "x", "Odd": 1}, "format", 4, "`Odd`")
    check({"body": "AT&T; 1 < 2 > 0, <your name here>.\n\nR&D", "grade": {"Odd": ""}}, "format", 10, "")
    assert grade_record("satire", "{broken").dimensions["format"] == 1


def test_without_a_reference_the_card_gives_an_estimate():
    grade = grade_record("satire", piece(), cards=cards())
    assert (grade.dimensions["absurdity"], grade.dimensions["adaptability"]) == (7.5, 7.6)
    assert all("an estimate" in messages(grade, name) for name in ("absurdity", "adaptability"))
    for changes in ({"source.url": "https://example.org/x"}, {"is_satire": False}):
        assert grade_record("satire", piece(changes), cards=cards()).dimensions["absurdity"] == 6
    assert grade_record("satire", piece(), piece(), cards=cards()).total == 10


def test_an_estimate_never_lifts_a_missing_field():
    grade = grade_record("satire", piece(absurdity_score=None, adaptation_value=None), cards=cards())
    assert (grade.dimensions["absurdity"], grade.dimensions["adaptability"]) == (1, 1)
    grade = grade_record("satire", piece(absurd_elements=[], adaptation_notes=None), cards=cards())
    assert (grade.dimensions["absurdity"], grade.dimensions["adaptability"]) == (6.5, 4.6)


@pytest.mark.parametrize(
    ("engine", "given"),
    [("builtin", NO_CARDS), ("builtin", cards(stale=True)), ("llm", cards()), ("../drama", cards())],
)
def test_with_no_current_card_accuracy_is_unscored(engine, given):
    grade = grade_record("satire", piece(engine=engine), cards=given)
    assert (grade.dimensions["absurdity"], grade.dimensions["adaptability"]) == (None, None)
    assert grade.coverage == 0.6


def test_a_card_comes_from_the_caller_or_else_the_package(monkeypatch):
    assert grade_record("satire", piece(engine="llm"), cards=cards("llm")).dimensions["absurdity"] == 7.5
    monkeypatch.setattr("satirescout.rubrics.context.bundled_card", cards("semantic").get)
    assert grade_record("satire", piece(engine="semantic")).dimensions["absurdity"] == 7.5


def test_another_scraper_needs_none_of_our_own_fields():
    ours = ("kind", "schema_version", "notes", "engine", "safety", "grade", "source.crawl_time", "is_satire")
    assert grade_record("satire", piece(dict.fromkeys(ours, ABSENT)), piece(), now=CRAWLED).total == 10


def test_scales_and_reference_scores():
    rubric = RUBRICS["satire"]
    assert [rubric.letter(total) for total in (9, 8.95, 7, 6, 5, 4.99)] == list("SABCDF")
    assert [five_point(score) for score in (10, 9.9, 8, 7.9, 6, 4, 3.9, 1)] == [5, 4, 4, 3, 3, 2, 1, 1]
    industry = sum(each.weight * rubric.reference_scores[each.name][0] for each in rubric.dimensions)
    assert round(industry, 1) == 6.9
    assert all(each.checklist for each in RUBRICS.values())


def test_naming_an_engine_does_not_earn_another_scraper_its_card():
    grade = grade_record("satire", piece(kind=ABSENT, schema_version=ABSENT), cards=cards())
    assert (grade.dimensions["absurdity"], grade.dimensions["adaptability"]) == (None, None)


def test_an_address_that_a_browser_reads_as_another_site_earns_no_tier():
    source = {"source.url": "https://example.com\\@theonion.com/a", "source.site": "Example"}
    grade = grade_record("satire", piece(source))
    assert (grade.dimensions["source_quality"], grade.dimensions["format"]) == (4, 8)


def test_a_finding_stays_short_however_many_keys_are_at_fault():
    keys = {f"Key{letter}{number}": 1 for letter in "ABCDE" for number in range(100)}
    assert messages(grade_record("satire", piece(keys)), "format").endswith("`KeyA19` and 480 more")
