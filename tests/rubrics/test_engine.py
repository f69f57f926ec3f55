import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satirescout.rubrics import RunFacts, RunGrader, grade_record
from satirescout.rubrics.grading import RUBRICS
from satirescout.rubrics.model import Band, Dimension, Fault, Part, Rubric
from tests.rubrics.samples import ARGUMENTS, HOT, WWW, archive_crawl, entry, record, robots, wire_post
from tests.rubrics.satire_samples import piece
from tests.rubrics.trend_samples import trend

AWKWARD = [
    10**400,
    -1,
    "",
    " ",
    "\ud800",
    "\0",
    "http://[",
    "http://a:b/",
    "0001-01-01T00:00:00+23:00",
    "9999-12-31T23:59:59Z",
    "nan",
    "base64",
    "{",
    '[{"title": 1, "id": "abc123", "score": "inf"}]',
    "<a data-fullname='t3_'>",
    "data-fullname",
    '"data-fullname"',
    "Crawl-delay: nan",
    "Mon, 1 Jan 99999999999 00:00:00 +9999",
    f"{WWW}/robots.txt",
    f"{WWW}//[x",
    403,
    429,
    302,
    503,
]
JSON = st.recursive(
    st.sampled_from(AWKWARD) | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


def slots(value):
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from slots(value[key])


def evidence():
    refusal = entry(9, HOT, 429, received={"Retry-After": "3"})
    listing = entry(14, HOT, body={"data": [wire_post()]})
    return [*robots("User-agent: *\nDisallow: /x"), *archive_crawl()[2:], refusal, listing]


def check_run(entries, post, arguments, reference=None):
    grader = RunGrader("reddit")
    for each in entries:
        grader.see_exchange(each)
    own = grader.see_record(post, reference)
    assert own == grade_record("reddit", post, reference)
    for grade in (own, grader.finish(RunFacts(arguments))):
        assert 0 <= grade.total <= 100
        assert 0 <= grade.coverage <= 1
        json.dumps(json.loads(grade.model_dump_json()), allow_nan=False)
        lost = {name for name, score in grade.dimensions.items() if score is not None and score < 100}
        assert lost <= {finding.dimension for finding in grade.findings}


@given(JSON, JSON, JSON)
def test_any_json_gets_a_grade(post, har_entry, reference):
    check_run([har_entry], post, None, reference)


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 10_000), JSON), min_size=1, max_size=8))
def test_damage_anywhere_gets_a_grade_with_a_finding_for_each_loss(damage):
    run = [evidence(), record(), dict(ARGUMENTS, subreddit=["AITA"], file=[], max_requests=30)]
    places = [slot for each in run for slot in slots(each)]
    for index, value in damage:
        holder, key = places[index % len(places)]
        holder[key] = value
    check_run(*run)


def test_each_awkward_value_in_each_field_gets_a_grade():
    post, entries = record(), [evidence()[0], *evidence()[-2:]]
    for holder, key in [*slots(post), *slots(entries)]:
        original = holder[key]
        for value in AWKWARD if not isinstance(original, dict | list) else [None, 1, "a"]:
            holder[key] = value
            check_run(entries, post, ARGUMENTS)
        holder[key] = original


def test_deep_nesting_gets_a_grade():
    nest = []
    for _ in range(5000):
        nest = [nest]
    check_run([entry(0, HOT, body="[" * 5000 + "]" * 5000)], record({"extra": nest}), None)


def test_the_weights_and_points_add_up():
    rubric = RUBRICS["reddit"]
    assert sum(dimension.weight for dimension in rubric.dimensions) == pytest.approx(1)
    assert {dimension.points for dimension in rubric.dimensions} == {100}
    assert [rubric.letter(total) for total in (95, 94.99, 70, 69.99)] == ["excellent", "good", "pass", "fail"]


class OldestDecides:
    oldest = 0

    def see_record(self, days):
        self.oldest = max(self.oldest, days)

    def bands(self):
        return {"fresh": Band(10 - self.oldest, "The oldest sets the score")}

    def verdicts(self, run):
        return {}


def test_a_rubric_brings_its_own_scale_and_run_rule():
    age = Part("age", 10, lambda days: [Fault("`age` is high", days)] if days else [])
    rubric = Rubric(
        name="toy",
        target=8,
        letters=(("A", 8), ("F", 0)),
        dimensions=(Dimension("fresh", 1, (age,)),),
        view=lambda record, reference, context: record,
        run_checks=OldestDecides,
        lowest=1,
    )
    grader = RunGrader(rubric)
    assert [grader.see_record(days).total for days in (0, 2, 50)] == [10, 8, 1]
    grade = grader.finish()
    assert (grade.total, grade.letter, grade.findings[0].message) == (1, "F", "The oldest sets the score")


def test_an_unknown_rubric_is_named_with_the_choices():
    with pytest.raises(ValueError, match="'trends': it is one of reddit, story, satire, trend"):
        RunGrader("trends")


@pytest.mark.parametrize(("rubric", "make"), [("reddit", record), ("satire", piece), ("trend", trend)])
def test_no_finding_repeats_a_control_code_from_a_key_or_a_value(rubric, make):
    hostile = "a\x1b]0;\x07\x9b\0\ud800\u202e\nb"
    damaged = make()
    grader = RunGrader(rubric)
    findings = []
    for holder, key in list(slots(damaged)):
        original = holder[key]
        for value in (hostile, f"https://x.com/{hostile}", {hostile: hostile}, [hostile]):
            holder[key] = value
            findings += grader.see_record(damaged, make()).findings
        holder[key] = original
    findings += grader.see_record({hostile: hostile}).findings + grader.finish().findings
    assert findings
    assert all(finding.message.isprintable() for finding in findings)
