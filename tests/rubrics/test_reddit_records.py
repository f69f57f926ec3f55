import pytest

from satirescout.analysis.model_cards import Figure, ModelCard
from satirescout.records import RedditPost
from satirescout.rubrics import grade_record, target_met
from tests.rubrics.conftest import PERFECT
from tests.rubrics.samples import ABSENT, WWW, grade_run, messages, record

SELF_HARM = "I want to kill myself. I have been suicidal for months."
ADVICE = {"source.subreddit": "relationship_advice", "drama.conflict_type": "betrayal"}
FLAG = {"category": "abuse", "evidence": "lemon cake"}

# The change, then the dimension's score, the check, and words of the finding. A record's accuracy is out
# of 70 points, its cleaning out of 70 and its compliance out of 60: the rest belongs to the run.
FAULTS = [
    ({"post_id": None}, "accuracy", 60 / 70, "fields", "`post_id` is missing"),
    ({"engagement.score": None}, "accuracy", 60 / 70, "fields", "`engagement.score` is missing, and no note"),
    ({"comments.0.parent_id": None}, "accuracy", 65 / 70, "fields", "`comments[].parent_id`"),
    (
        {"source.created_utc": 1790000000000},
        "accuracy",
        55 / 70,
        "mapping",
        "created_utc` is not a time in sec",
    ),
    ({"source.created_utc": 1780000000}, "accuracy", 55 / 70, "mapping", "different times"),
    ({"source.crawl_time": "2020-01-01T00:00:00Z"}, "accuracy", 55 / 70, "mapping", "later than"),
    ({"source.crawl_time": "yesterday"}, "accuracy", 55 / 70, "mapping", "crawl_time` is not an ISO"),
    (
        {"source.source_url": "https://i.example/a.png"},
        "accuracy",
        55 / 70,
        "mapping",
        "not a Reddit permalink",
    ),
    ({"source.source_url": f"{WWW}/comments/zzz"}, "accuracy", 55 / 70, "mapping", "another post"),
    ({"post_id": "t3_abc123"}, "accuracy", 55 / 70, "mapping", "`post_id` is not a bare id"),
    ({"comments.0.comment_id": "t1_c1"}, "accuracy", 55 / 70, "mapping", "comment_id` is not a bare id"),
    ({"comments.0.parent_id": "abc123"}, "accuracy", 55 / 70, "mapping", "prefix"),
    ({"engagement.upvote_ratio": 87}, "accuracy", 55 / 70, "mapping", "`engagement.upvote_ratio`"),
    ({"comments": {}}, "schema", 0.9, "structure", "`comments` is not an array"),
    ({"comments": ["NTA"]}, "schema", 0.9, "structure", "not an object"),
    ({"engagement.score": "20000"}, "schema", 0.9, "structure", "`engagement.score` is not a whole number"),
    ({"content.post_type": "essay"}, "schema", 0.9, "structure", "`content.post_type` is not one of"),
    ({"content.postType": "text"}, "schema", 0.9, "names", "`content.postType` is not snake_case"),
    ({"engagement.ups": 3}, "schema", 0.9, "names", "`engagement.ups` is not in the schema"),
    ({"content.flair": ""}, "schema", 0.95, "defaults", "`content.flair` is an empty string"),
    ({"content.flair": ABSENT}, "schema", 0.95, "defaults", "`content.flair` is absent"),
    ({"engagement.awards": None}, "schema", 0.95, "defaults", "`engagement.awards` is null"),
    ({"content.link_post": 0}, "schema", 0.95, "defaults", "`content.link_post` is not a boolean"),
    ({"source.route": "rss"}, "schema", 0.95, "defaults", "RSS gives none"),
    ({"content.selftext": "[removed]"}, "cleaning", 55 / 70, "filters", "`content.selftext` is deleted"),
    ({"comments.0.author": "[deleted]"}, "cleaning", 55 / 70, "filters", "`comments[].author` is deleted"),
    ({"content.title": " "}, "cleaning", 50 / 70, "completeness", "`content.title` is empty"),
    ({"content.selftext": None}, "cleaning", 55 / 70, "completeness", "neither `link_post` nor a note"),
    ({"content.link_post": True}, "cleaning", 60 / 70, "completeness", "has text"),
    (
        {"content.selftext": None, "content.link_post": True},
        "cleaning",
        55 / 70,
        "completeness",
        "`content.url`",
    ),
    ({"drama.drama_score": 70}, "drama", 0.85, "score", "`drama.drama_score` is not what the formula"),
    ({"drama.drama_score": 140}, "drama", 0.6, "score", "from 0 to 100"),
    ({"drama.conflict_type": "revenge"}, "drama", 0.65, "conflict", "allows moral_dilemma"),
    ({"drama.drama_tags": ["cake"]}, "drama", 0.95, "tags", "`drama.drama_tags` holds a value from outside"),
    ({"drama.viral_elements": ["divisive_verdict"] * 2}, "drama", 0.95, "tags", "repeats"),
    ({"drama.hook_strength": 11}, "drama", 0.9, "tags", "`drama.hook_strength`"),
    ({"drama": None}, "drama", 0, "conflict", "`drama.conflict_type` is missing"),
    ({"content.selftext": SELF_HARM}, "compliance", 0.5, "safety", "reads as self_harm"),
    ({"safety.flags": [FLAG]}, "compliance", 50 / 60, "safety", "there are flags"),
]


def test_a_faultless_record_loses_nothing():
    grade = grade_record("reddit", RedditPost.model_validate(record()).model_dump(mode="json"))
    assert (grade.total, grade.letter, grade.coverage, grade.findings) == (100, "excellent", 1, [])
    assert grade.dimensions["politeness"] is None


@pytest.mark.parametrize(("changes", "dimension", "share", "check", "words"), FAULTS)
def test_a_fault_costs_its_points_and_is_named(changes, dimension, share, check, words):
    grade = grade_record("reddit", record(changes))
    assert grade.dimensions[dimension] == pytest.approx(100 * share, abs=0.01)
    assert words in messages(grade, check)


@pytest.mark.parametrize(
    "changes",
    [
        {"grade": ABSENT},
        {"grade": {"total": 3, "findings": [{"message": "jo@example.com"}]}},
        {"source.source_url": f"{WWW}/r/AmItheAsshole/comments/abc123/"},
        {"content.selftext": None, "notes": ["selftext: an old HTML listing holds none"]},
        {"comments.0.score": None, "notes": ["comment score is hidden"]},
        {"content.selftext": SELF_HARM, "safety.needs_review": True},
    ],
)
def test_what_is_no_fault(changes):
    assert grade_record("reddit", record(changes)) == grade_record("reddit", record())


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"content.selftext": "Write to jo.doe@example.com"}, "content.selftext"),
        ({"comments.0.body": "Write to jo.doe@example.com"}, "comments[].body"),
        ({"safety.flags": [FLAG | {"evidence": "jo.doe@example.com"}]}, "safety.flags[].evidence"),
        ({"extra": {"deep": ["jo.doe@example.com"]}}, "extra"),
        ({"source.author": "jo.doe@example.com"}, "source.author"),
        ({"source.author": "Jo Doe"}, "source.author"),
        ({"source.real_name": "jo.doe"}, "source.real_name"),
        ({"source.source_url": f"{WWW}/message/messages/abc123"}, "private message"),
        (
            {
                "content.title": "Call [phone]",
                "source.source_url": f"{WWW}/comments/abc123/call_212_736_5000/",
            },
            "source.source_url",
        ),
    ],
)
def test_a_privacy_breach_is_a_veto_that_does_not_repeat_the_detail(changes, field):
    grade = grade_record("reddit", record(changes))
    assert grade.letter == "fail"
    assert not target_met(grade)
    assert grade.findings[0].check == "privacy"
    assert field in grade.findings[0].message
    assert "doe" not in grade.model_dump_json().lower().replace("does", "")


def test_a_key_that_is_a_personal_detail_is_not_repeated():
    grade = grade_record("reddit", record() | {"jo@example.com": 1})
    assert "(an odd key)" in messages(grade, "names")


def test_a_public_username_is_a_remark_only():
    grade = grade_record("reddit", record({"source.author": "cake_fan_99"}))
    assert (grade.total, grade.letter) == (100, "excellent")
    assert "public username" in messages(grade, "privacy")


def test_a_flat_record_loses_its_structure_but_keeps_its_fields():
    post = record()
    flat = {"post_id": "abc123", **post["source"], **post["content"], **post["engagement"]}
    grade = grade_record("reddit", flat)
    assert (grade.dimensions["accuracy"], grade.dimensions["schema"]) == (100, 0)


def use_card(monkeypatch, **figures):
    figures = {
        name: Figure(value=value, dataset="a set", rows=9, method="-") for name, value in figures.items()
    }
    card = ModelCard(name="drama", parts=[], engine_hash="", credit="", figures=figures) if figures else None
    monkeypatch.setattr("satirescout.rubrics.context.bundled_card", lambda name: PERFECT.get(name, card))


def test_conflict_takes_the_cards_figure_and_says_so(monkeypatch):
    use_card(monkeypatch, betrayal_balanced_accuracy=0.8)
    for grade in (grade_record("reddit", record(ADVICE)), grade_run(records=[record(ADVICE)])):
        assert grade.dimensions["drama"] == 65 + 35 * 0.8
        assert "estimate" in messages(grade, "conflict")


@pytest.mark.parametrize(
    ("figures", "changes"),
    [
        ({}, {}),
        ({"humor_balanced_accuracy": 0.8}, {}),
        ({"betrayal_balanced_accuracy": 0.8}, {"source.author": "cake_fan_99"}),
        ({"betrayal_balanced_accuracy": 0.8}, {"schema_version": None}),
    ],
)
def test_conflict_is_unscored_without_a_figure_or_from_another_scraper(monkeypatch, figures, changes):
    use_card(monkeypatch, **figures)
    grade = grade_record("reddit", record(ADVICE | changes))
    assert grade.dimensions["drama"] == 100
    assert grade.coverage == pytest.approx(1 - 7 / 65.5, abs=0.001)
    assert "Not scored" in messages(grade, "conflict")


@pytest.mark.parametrize(("label", "score"), [("betrayal", 100), ("trust_issue", 65)])
def test_a_reference_scores_conflict_directly(label, score):
    grade = grade_record("reddit", record(ADVICE), reference={"drama": {"conflict_type": label}})
    assert (grade.dimensions["drama"], grade.coverage) == (score, 1)


@pytest.mark.parametrize(
    "place",
    [
        lambda text: {"content": text},
        lambda text: {"content.selftext": [text]},
        lambda text: {"content.body": text},
        lambda text: {"source.author": {"bio": text}},
        lambda text: {"comments": [text]},
        lambda text: {"comments": {"first": text}},
        lambda text: {"comments.0.replies": [{"body": text}]},
    ],
)
def test_text_is_scanned_wherever_another_scraper_puts_it(place):
    assert grade_record("reddit", record(place("Write to jo.doe@example.com"))).letter == "fail"
    assert "reads as self_harm" in messages(grade_record("reddit", record(place(SELF_HARM))), "safety")
    assert grade_record("reddit", record(place("The cake was dry"))).dimensions["compliance"] == 100


def test_a_real_name_is_a_breach_in_any_section():
    assert grade_record("reddit", record({"author": "Jo Doe"})).letter == "fail"


@pytest.mark.parametrize(
    ("route", "note", "excused"),
    [
        ("rss", "score is missing: feeds do not carry it", True),
        ("rss", "score缺失", True),
        ("rss", "drama_score is low", False),
        ("json", "score is missing", False),
        ("api", "score is missing", False),
    ],
)
def test_a_note_excuses_only_the_field_it_names_on_a_route_that_lacks_it(route, note, excused):
    grade = grade_record("reddit", record({"source.route": route, "engagement.score": None, "notes": [note]}))
    assert (grade.dimensions["accuracy"] == 100) is excused


def test_the_callers_card_takes_the_place_of_the_bundled_one():
    grade = grade_record("reddit", record(ADVICE), cards={"drama": None})
    assert "no current card" in messages(grade, "conflict")
