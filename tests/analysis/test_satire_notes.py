"""Every headline and body written out here is made up."""

import re
from dataclasses import replace
from string import Formatter
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse, describe
from satirescout.analysis.satire.notes.phrasebook import frames
from satirescout.analysis.satire.notes.shapes import recognise_shape
from satirescout.analysis.satire.notes.situations import recognise_situation
from satirescout.analysis.satire.prediction import Prediction, Ratings, Setting, Staging, Target
from satirescout.records.satire import AbsurdElement, SatireType

JOKE = Ratings(0.9, 7.0, "absurdist", ("C",), "A", True)
STAGING = Staging("C", {"family": 0.8}, "home", 2, "Area Dad")
HEADLINE = "Area Dad Guards Pizza With Sword"
START = (
    "DAYTON, OH—Pacing the length of the kitchen, local father Glen Harkway, 52, guarded a pizza Monday. "
    "“Nobody touches the last slice,” he said."
)
CLOSING = "At press time, the dog had eaten it."


def written(headline=HEADLINE, body=None, lang="en", ratings=JOKE, section=None, **staged):
    prediction = Prediction(ratings, replace(STAGING, **staged), None, None)
    return describe(Subject(headline, body, section, "en", on_satire_site=True), prediction, "semantic", lang)


def sentences(result):
    fields = (result.absurd_premise, result.satire_angle, result.dramatic_twist)
    return [text for text in (*fields, result.adaptation_notes.dialogue_style) if text]


def test_the_premise_names_the_device_quotes_the_headline_and_stages_it():
    assert written().absurd_premise == (
        "A small thing, treated as big news: “Area Dad Guards Pizza With Sword”. "
        "Build the scene around “Area Dad”, and set it in a home. "
        "Get the laughs from a relative who has seen it all before. "
        "Raise the gravity with each beat, while the stakes stay tiny."
    )


def test_what_the_model_is_unsure_of_goes_unsaid():
    result = written(device=None, setting=None, cast=None, lead=None)
    assert result.absurd_premise.startswith("A far-fetched claim")
    assert "Build the scene" not in result.absurd_premise
    assert result.adaptation_notes.visual_elements == ["the headline as a news caption"]


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        ({"family": 0.8}, "family life"),
        ({"family": 0.4, "romance": 0.3}, "everyday habits and relationships"),
        ({"family": 0.4, "sport": 0.3}, "Probably aimed at family life"),
        ({"family": 0.3, "sport": 0.3}, "present-day society"),
        ({"none": 0.9}, "No one in particular"),
    ],
)
def test_the_angle_backs_off_to_a_broader_target(targets, expected):
    assert expected in written(ratings=replace(JOKE, satire_type="social"), targets=targets).satire_angle


@pytest.mark.parametrize(
    ("headline", "name", "parts"),
    [
        (
            "Man Flees Town After Losing Spelling Bee",
            "cause",
            ["Man Flees Town", "After Losing Spelling Bee"],
        ),
        ("‘This Is Fine Soup,’ Says Pilot Eating Map", "speech", ["This Is Fine Soup", "Pilot Eating Map"]),
        ("Study Finds Ladders Resent Us", "study", ["Ladders Resent Us"]),
        (
            "Inspiring: This Woman Painted Her Ladder",
            "clickbait",
            ["Inspiring", "This Woman Painted Her Ladder"],
        ),
        (
            "Ladder Watch: This Man Painted Every Rung A Different Shade Of Grey",
            "clickbait",
            ["Ladder Watch", "This Man Painted Every Rung A Different Shade Of Grey"],
        ),
        ("Mayor Hobb: I Just Painted Every Rung A Different Shade Of Grey", None, None),
        ("Bakery Unveils Bread For Ghosts", "launch", ["Bakery", "Bread For Ghosts"]),
        ("Mayor Saves Park By Paving It Over", "method", ["Mayor Saves Park", "By Paving It Over"]),
        ("New Bridge Named After Angry Local Goose", None, None),
        ("Man Eats Nothing But Beans For Year", None, None),
        ("Woman Who Left Early Because Of Rain Misses Cake", None, None),
        ("Man Shouts ‘Not Now But Maybe Later’ At Bus", None, None),
    ],
)
def test_a_headline_is_cut_only_where_its_parts_stand_alone(headline, name, parts):
    shape = recognise_shape(headline)
    assert (shape and shape.name, shape and list(shape.parts.values())) == (name, parts)
    assert all(f"“{part}”" in written(headline).absurd_premise for part in parts or [headline])


@pytest.mark.parametrize(
    ("headline", "situation"),
    [
        ("Nurse Convinced Printer Hates Her", "belief"),
        ("Teachers Demand Bigger Bell", "demand"),
        ("Man Who Thinks He Can Juggle Buys Knives", None),
        ("Baker Not Worried About Oven Fire", None),
        ("Toddler’s Demands Include Second Moon", None),
    ],
)
def test_only_the_main_verb_names_a_situation(headline, situation):
    assert recognise_situation(headline) == situation


def test_the_body_gives_place_action_line_and_turn():
    result = written(body=f"{START} {CLOSING}")
    assert result.dramatic_twist == f"The piece ends on one more turn: “{CLOSING}”"
    assert "“Nobody touches the last slice”" in result.adaptation_notes.dialogue_style
    shots = " / ".join(result.adaptation_notes.visual_elements)
    assert "“Pacing the length of the kitchen”" in shots
    assert "“Dayton, OH”" in shots
    assert (result.adaptation_notes.estimated_duration, result.notes) == ("75s", [])


@pytest.mark.parametrize(
    ("ending", "is_turn"),
    [
        ("The box, it turned out, had been empty since noon.", True),
        ("He stayed in the kitchen for the rest of the evening.", False),
        ("“It turned out to be a lovely pizza,” his wife said.", False),
        ("At press time, the dog had begun to…", False),
    ],
)
def test_the_twist_is_a_turn_of_the_body_or_null(ending, is_turn):
    result = written(body=f"{START} {ending}")
    assert (ending in result.dramatic_twist) if is_turn else result.dramatic_twist is None
    assert bool(result.notes) != is_turn


def test_a_plain_headline_gets_no_scene_or_angle_unless_its_body_is_a_story():
    plain = replace(JOKE, absurdity_score=1.5, absurd_elements=(), adaptation_value="D")
    alone, with_body = (written("Dad Given Pizza", body, ratings=plain) for body in (None, START))
    assert "plain news" in alone.absurd_premise
    assert alone.satire_angle.startswith("The subject is family life")
    assert "Build the scene" in with_body.absurd_premise
    assert with_body.satire_angle == "Aimed at family life."


def test_a_likely_device_directs_the_scene_but_is_not_named():
    premise = written(device=None, likely_device="C").absurd_premise
    assert premise.startswith("A far-fetched claim")
    assert premise.endswith("while the stakes stay tiny.")


def test_a_monologue_has_no_lead_but_its_narrator():
    assert "Build the scene" not in written("I Guard My Dad’s Pizza", lead="Dad").absurd_premise


def test_a_headline_alone_has_no_twist():
    result = written("Man Flees Town After Losing Spelling Bee")
    assert result.dramatic_twist is None
    assert "no body" in result.notes[0]


def test_a_list_is_called_one_and_real_news_gets_no_joke():
    assert written("7 Ways To Apologize To A Ladder").absurd_premise.startswith("A mock list")
    result = written("Senate Passes Ferry Bill", "The bill funds six ferries. What do you think?")
    assert sentences(result) == []
    assert "real news" in result.notes[0]


def test_both_phrasebooks_hold_the_same_frames_and_slots():
    en, zh = (
        {
            (table, key): {slot for _, slot, _, _ in Formatter().parse(frame) if slot}
            for table, keyed in frames(lang).items()
            for key, frame in keyed.items()
        }
        for lang in ("en", "zh")
    )
    assert en == zh


WORDS = [
    "Man",
    "Who",
    "After",
    "But",
    ",",
    ":",
    "?",
    "‘",
    "’",
    "Says",
    "Study",
    "Unveils",
    "Admits",
    "7",
    "Ways",
    "{lead}",
]


@given(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join),
    st.sampled_from([None, START, f"{START}\n{CLOSING}"]),
    st.sampled_from(["en", "zh"]),
    st.sampled_from([None, "Quiz", "Cartoons", "Opinion", "Weddings", "Podcasts", "Infographics"]),
    st.builds(
        Ratings,
        st.just(0.9),
        st.floats(0, 11),
        st.sampled_from(get_args(SatireType)),
        st.just(get_args(AbsurdElement)),
        st.sampled_from("ABCD"),
        st.booleans(),
    ),
    st.fixed_dictionaries(
        {
            "device": st.sampled_from([None, *get_args(AbsurdElement)]),
            "targets": st.dictionaries(st.sampled_from(get_args(Target)), st.floats(0, 1), max_size=3),
            "setting": st.sampled_from([None, *get_args(Setting)[:-1]]),
            "cast": st.sampled_from([None, 1, 2, 3]),
            "lead": st.sampled_from([None, "Man"]),
        }
    ),
)
def test_any_piece_gets_whole_sentences_with_its_words_only_in_quotations(
    headline, body, lang, section, ratings, staged
):
    result = written(headline, body, lang, ratings, section, **staged)
    assert all(dict(result.adaptation_notes).values())
    assert result.absurd_premise and result.satire_angle  # noqa: PT018
    for text in sentences(result):
        frame = re.sub("“[^“”]*”", "“”", text)
        whole = r"[A-Z][a-zA-Z ,.:'“”-]+[.”]" if lang == "en" else r"[\u4e00-\u9fff，。、：“”]+。"
        assert re.fullmatch(whole, frame), text


def test_an_accent_written_apart_from_its_letter_changes_nothing():
    joined, apart = (
        analyse(
            Subject(f"Caf{e} Owner Declares War On Soup", on_satire_site=True), load_classifier("builtin")
        )
        for e in ("\u00e9", "e\u0301")
    )
    assert joined.absurd_premise
    assert joined == apart


def test_a_satire_site_settles_that_a_newsy_headline_is_a_joke():
    classifier, headline = load_classifier("builtin"), "Senate Passes Ferry Bill After Long Debate"
    alone, on_site = (analyse(Subject(headline, on_satire_site=known), classifier) for known in (False, True))
    assert on_site.satire_probability == alone.satire_probability < 0.5
    assert on_site.absurdity_score > alone.absurdity_score
    assert (on_site.is_satire, alone.is_satire, alone.absurd_elements) == (True, False, [])
    vox_pop = analyse(Subject(headline, "It passed. What do you think?", on_satire_site=True), classifier)
    assert vox_pop.absurdity_score <= 2
    assert not vox_pop.absurd_elements
