"""Every headline and body written out here is made up."""

import gzip
import json
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse
from satirescout.analysis.satire.formats import Form, recognise_form
from satirescout.analysis.satire.notes import write_up
from satirescout.analysis.satire.notes.lexicon import data
from satirescout.analysis.satire.prediction import Prediction
from training.satire_writing import coverage

JOKE = Prediction(0.9, 7.0, "absurdist", ("C",), "A", True)
HEADLINE = "Area Dad Guards Pizza With Sword After Losing Argument"
BODY = (
    "DAYTON, OH—Pacing the length of the kitchen, local father Glen Harkway, 52, guarded a pizza Monday. "
    "“Nobody touches the last slice,” he said. At press time, the dog had eaten it."
)


def written(headline, body=None, lang="en", **judged):
    return write_up(headline, body, replace(JOKE, **judged), recognise_form(headline, body), lang)


def fields(result):
    own = {name: getattr(result, name) for name in ("absurd_premise", "satire_angle", "dramatic_twist")}
    return own | dict(result.adaptation_notes)


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_a_headline_is_recast_in_plain_english(case):
    result = written(case(HEADLINE))
    assert result.absurd_premise.startswith("For a local dad, guarding ")
    assert "with a sword after losing an argument" in result.absurd_premise
    assert "family" in result.satire_angle
    assert "after losing an argument" in result.dramatic_twist
    assert "a sword" in result.adaptation_notes.visual_elements
    assert result.notes == []


def test_the_body_gives_place_cast_line_and_last_beat():
    result = written(HEADLINE, BODY)
    assert "Glen Harkway (52), in Dayton, OH" in result.absurd_premise
    assert result.dramatic_twist.endswith("the dog had eaten it.")
    assert "Nobody touches the last slice" in result.adaptation_notes.dialogue_style
    assert result.adaptation_notes.estimated_duration == "75s"


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Nurse Convinced Printer Hates Her", "in the mind of a nurse"),
        ("Inspiring: This Woman Has Painted Her Ladder", "painting her ladder, a woman gets"),
        ("Man Who Owns Boat Hides In Garage", "a man who owns a boat, hiding in"),
        ("‘This Is Fine Soup,’ Says Pilot Eating Map", "While eating a map, a pilot comes out with"),
        ("Teachers Demand Bigger Bell", "teachers take a public stand"),
    ],
)
def test_the_kind_of_headline_chooses_the_frame(headline, expected):
    assert expected in written(headline).absurd_premise


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Man Napping After Lunch Misses Bus", "a man napping after lunch"),
        ("Baker Rescued After Two Weeks Trapped In Oven", "after two weeks trapped in"),
        ("Uncle Buys Really Good Ladder", "a really good ladder"),
        ("Nurse Climbs Tallest Tower", "the tallest tower"),
        ("Mayor Holds Long Meeting That Solves Nothing", "a long meeting that"),
    ],
)
def test_dropped_words_are_put_back_and_no_others(headline, expected):
    assert expected in written(headline).absurd_premise


def test_an_accent_written_apart_from_its_letter_changes_nothing():
    joined, apart = (
        analyse(
            Subject(f"Caf{e} Owner Declares War On Soup", on_satire_site=True), load_classifier("builtin")
        )
        for e in ("\u00e9", "e\u0301")
    )
    assert joined.absurd_premise
    assert joined == apart


def test_no_joke_is_read_into_real_news():
    result = written("Senate Passes Ferry Bill", "The bill funds six ferries. What do you think?")
    assert (result.absurd_premise, result.satire_angle, result.dramatic_twist) == (None, None, None)
    assert "real news" in result.notes[0]


def test_a_list_is_called_one_and_has_no_twist():
    result = written("7 Ways To Apologize To A Ladder")
    assert result.absurd_premise.startswith("A list with no scene")
    assert result.dramatic_twist is None


def test_chinese_frames_keep_the_words_of_the_story():
    premise = written(HEADLINE, lang="zh").absurd_premise
    assert "重大新闻" in premise
    assert "sword" in premise


def test_both_phrasebooks_hold_the_same_frames():
    en, zh = (
        {table: set(keys) for table, keys in data(f"phrasebook_{lang}").items() if table != "agreeing"}
        for lang in ("en", "zh")
    )
    assert en == zh
    assert en["target"] == en["set"] == set(data("topics"))


PIECES = [
    "Man",
    "Who",
    "To",
    "Is",
    "After",
    ",",
    ":",
    "?",
    "‘",
    "’",
    "“No”",
    "Says",
    "The",
    "Of",
    "And",
    "When",
    "Unveils",
    "Not",
    "Just",
    "Cats",
    "Eats",
    "Found",
    "By",
    "7",
    "{who}",
    "Only",
]


@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join),
    st.none() | st.text() | st.just(BODY),
    st.sampled_from(get_args(Form)) | st.just("story"),
    st.sampled_from(["en", "zh"]),
)
def test_any_text_gives_clean_fields_and_a_note_for_each_gap(headline, body, form, lang):
    result = write_up(headline, body, JOKE, form, lang)
    for name, value in fields(result).items():
        assert bool(value) != any(note.startswith(name) for note in result.notes)
        for text in value if isinstance(value, list) else [value]:
            assert text is None or (text and text == " ".join(text.split()))


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Do You Deserve Your Own Ladder?", "whether they deserve their own ladder"),
        ("Tips For Calming A Ladder", "Mock advice on calming a ladder"),
        ("Bring Your Ladder To The Party", "to bring their ladder to the party"),
        ("Find Out What Dean Marsh And Rose Hill Have To Say", "mouths of Dean Marsh and Rose Hill"),
        ("Burger King Hires Goose", "For Burger King, hiring"),
        ("The Toaster Is Ignoring Dad", "ignoring Dad is"),
    ],
)
def test_questions_orders_features_and_plain_names(headline, expected):
    assert expected in written(headline).absurd_premise


def test_visuals_hold_place_prop_and_figure_and_only_people_get_a_close_up():
    shots = written("FBI Sells $400 Sandwich In Parking Lot").adaptation_notes.visual_elements
    assert shots[0] == "a parking lot"
    assert "a sign reading “$400”" in shots
    assert any("sandwich" in shot for shot in shots[:2])
    assert not any("close-up" in shot for shot in shots)
    assert "a local dad, in close-up" in written(HEADLINE).adaptation_notes.visual_elements


def test_the_last_paragraph_is_the_twist_only_when_the_story_is_whole():
    start = (
        "DAYTON, OH—A dad guarded a pizza.\n\nHe had a sword.\n\nBy morning the pizza had hired its own guard"
    )
    assert written(HEADLINE, start + ".").dramatic_twist.endswith("its own guard.")
    assert "guard" not in written(HEADLINE, start + "...").dramatic_twist


def test_a_satire_site_settles_that_a_newsy_headline_is_a_joke():
    judge, headline = load_classifier("builtin"), "Senate Passes Ferry Bill After Long Debate"
    alone, on_site = (analyse(Subject(headline, on_satire_site=known), judge) for known in (False, True))
    assert on_site.satire_probability == alone.satire_probability < 0.5
    assert on_site.absurdity_score > alone.absurdity_score
    assert on_site.absurd_elements
    assert not alone.absurd_elements
    assert "real news" not in on_site.absurd_premise
    vox_pop = analyse(Subject(headline, "It passed. What do you think?", on_satire_site=True), judge)
    assert vox_pop.absurdity_score <= 2
    assert not vox_pop.absurd_elements


@pytest.mark.parametrize("name", ["editorial/satire.dev.jsonl", "satire/outlets.dev.jsonl.gz"])
def test_most_headlines_get_a_premise_of_their_own(labelled, name):
    content = (labelled / name).read_bytes()
    rows = map(json.loads, (gzip.decompress(content) if name.endswith(".gz") else content).splitlines())
    headlines = [row["text"] for row in rows if row.get("satire", True)][:1000]
    assert coverage(headlines, on_satire_site=False)["own_premise"] >= 0.7
