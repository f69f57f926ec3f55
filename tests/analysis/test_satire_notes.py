"""Every headline and body written out here is made up."""

import re
from dataclasses import asdict, replace
from string import Formatter
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse, describe
from satirescout.analysis.satire.notes.phrasebook import frames
from satirescout.analysis.satire.notes.scenery import named_place, named_props
from satirescout.analysis.satire.notes.shapes import recognise_shape
from satirescout.analysis.satire.notes.situations import recognise_situation
from satirescout.analysis.satire.prediction import Prediction, Ratings, Setting, Staging, Target
from satirescout.records.satire import AbsurdElement, SatireType

JOKE = Ratings(0.9, 7.0, "absurdist", ("C",), "A", True)
STAGING = Staging("C", {"family": 0.9}, "home", 2, "Area Dad", "C")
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
    assert written("Area Dad Guards Pizza With Antique Sword").absurd_premise == (
        "A small thing, treated as big news: “Area Dad Guards Pizza With Antique Sword”. "
        "Build the scene around “Area Dad”, perhaps in a home. "
        "The headline supplies something to put in shot: “Pizza”, “Sword”. "
        "First, show the moment in close-up, under a grave news voice-over. "
        "Then interview “Area Dad”, and get the whole story in earnest detail. "
        "Last, take a solemn statement from a friend or relative, and promise updates."
    )


@pytest.mark.parametrize("score", [1.5, 4.0, 7.0])
def test_what_the_model_is_unsure_of_goes_unsaid(score):
    ratings = replace(JOKE, absurdity_score=score, satire_type="dark_humor")
    result = written("Goose Wins Raffle", ratings=ratings, **asdict(Staging()))
    assert result.absurd_premise.startswith("Deadpan reporting")
    notes = result.adaptation_notes
    assert (notes.genre, notes.tone) == ("deadpan sketch", "deadpan")
    assert notes.visual_elements == ["the headline as a news caption"]


@pytest.mark.parametrize(
    ("targets", "value", "expected"),
    [
        ({"family": 0.9}, "C", "Aimed at family life"),
        ({"family": 0.5, "romance": 0.4}, "C", "Aimed at everyday life"),
        ({"family": 0.6, "sport": 0.4}, "A", "Most likely aimed at family life"),
        (
            {"family": 0.6, "sport": 0.4},
            "C",
            "At its broadest, it is aimed at the straight-faced news report.",
        ),
        ({"school": 0.9}, "A", "news report. It draws its material from school and student life."),
        ({"none": 0.9}, "A", "At its broadest, it is aimed at the straight-faced news report."),
    ],
)
def test_the_angle_backs_off_to_a_broader_target(targets, value, expected):
    ratings = replace(JOKE, adaptation_value=value)
    assert expected in written("Goose Wins Town Raffle", ratings=ratings, targets=targets).satire_angle


def test_a_column_is_aimed_at_its_writer_and_not_its_subject():
    angle = written("The Mayor Reminds Me Of My Trip To The Moat", targets={"politicians": 0.9}).satire_angle
    assert angle.startswith("At its broadest, it is aimed at the earnest personal column")


@pytest.mark.parametrize(
    "headline",
    [
        "Uncle Finds Wake As Good A Place As Any To Sell Ladders",
        "Mayor’s Cousin Works At Moat, Totally Gets Him Free Eels",
        "Goose The Only Thing Keeping Baker From Leaving Town",
        "Clerk Left With Nothing To Do But Count Buns",
    ],
)
def test_a_headline_of_no_stock_shape_is_quoted_whole(headline):
    assert f"“{headline}”" in written(headline).absurd_premise


@pytest.mark.parametrize(
    ("headline", "place", "props"),
    [
        ("Baker Drops Cake At Cousin’s Wedding", "At Cousin’s Wedding", ["Cake"]),
        ("Abbey County Fair Crowns Largest Bagel", "County Fair", ["Bagel"]),
        ("Clerk Rages At Office Printer", None, ["Printer"]),
        ("Critic Pans ‘A Ladder In The Kitchen’ On Taco Tuesday", None, []),
    ],
)
def test_the_set_and_props_are_the_headlines_own_words(headline, place, props):
    assert (named_place(headline), named_props(headline)) == (place, props)
    assert ("in a church" in written(headline, setting="church").absurd_premise) == (place is None)


@pytest.mark.parametrize(
    "body",
    [
        "DAYTON, OH—A father guarded a pizza from a large share of the U.S.",
        "A bakery mulls a second oven, the moat is back, and a raffle is going smoothly.",
    ],
)
def test_a_teaser_or_a_sentence_cut_at_an_abbreviation_is_not_the_opening(body):
    assert "The piece opens" not in written(body=body).absurd_premise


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
        ("Mayor Hobb: I Just Painted Every Rung", "remark", ["Mayor Hobb", "I Just Painted Every Rung"]),
        ("Scandal: Baker Seen Eating Toast", None, None),
        ("Bakery Unveils Bread For Ghosts", "launch", ["Bakery", "Bread For Ghosts"]),
        ("Mayor Saves Park By Paving It Over", "method", ["Mayor Saves Park", "By Paving It Over"]),
        ("Moats Were Once Soup, Scholars Now Believe", "sourced", ["Moats Were Once Soup"]),
        ("Report: Goose Could Be Good Fit For Team", "report", ["Goose Could Be Good Fit For Team"]),
        (
            "A Rare Look At His Life: Goose Just Said ‘Honk Twice’",
            "clickbait",
            ["A Rare Look At His Life", "Goose Just Said ‘Honk Twice’"],
        ),
        ("Local Geese: Do They Have A Hidden Agenda?", None, None),
        ("Baker Oddly Cheerful Morning After Bun Fire", None, None),
        ("New Bridge Named After Angry Local Goose", None, None),
        ("Man Eats Nothing But Beans For Year", None, None),
        ("Woman Who Left Early Because Of Rain Misses Cake", None, None),
        ("Man Shouts ‘Not Now But Maybe Later’ At Bus", None, None),
    ],
)
def test_a_headline_is_cut_only_where_its_parts_stand_alone(headline, name, parts):
    shape = recognise_shape(headline)
    assert (shape and shape.name, shape and list(shape.parts.values())) == (name, parts)
    assert all(f"“{part}”" in written(headline).absurd_premise for part in parts or [])


@pytest.mark.parametrize(
    ("headline", "situation"),
    [
        ("Nurse Convinced Printer Hates Her", ("belief", "Printer Hates Her")),
        ("Teachers Demand Bigger Bell", ("demand", "Bigger Bell")),
        ("Baker Reminds Town That Buns Have Ears", ("statement", "Buns Have Ears")),
        ("Goose Unaware It Owns The Bank", ("blindness", "It Owns The Bank")),
        ("Man Who Eats Only Gravel Unsure Why Teeth Hurt", ("puzzle", "Why Teeth Hurt")),
        ("Excited, Nervous Baker Drops Every Bun", None),
        ("Man Who Thinks He Can Juggle Buys Knives", None),
        ("Baker Not Worried About Oven Fire", None),
        ("Toddler’s Demands Include Second Moon", None),
    ],
)
def test_only_the_main_verb_names_a_situation(headline, situation):
    assert recognise_situation(headline) == situation
    assert not situation or written(headline).absurd_premise.count(situation[1]) == 2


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
    assert result.notes == ([] if is_turn else ["dramatic_twist is null: no turn was found in the body"])


def test_the_premise_quotes_how_the_body_opens_and_ends():
    ending = "Harkway added that the crusts were also under his protection."
    premise = written(body=f"{START} {ending}").absurd_premise
    assert "The piece opens: “Pacing the length of the kitchen, local father" in premise
    assert premise.endswith(f"End where the piece does: “{ending}”")
    teaser = written(body="DAYTON, OH—A local father stood guard over a pizza on Mond").absurd_premise
    assert teaser.endswith("“A local father stood guard over a pizza on…”")


def test_a_plain_headline_gets_no_scene_or_angle_unless_its_body_is_a_story():
    plain = replace(JOKE, absurdity_score=1.5, absurd_elements=(), adaptation_value="D")
    alone, with_body = (written("Dad Given Pizza", body, ratings=plain) for body in (None, START))
    assert alone.absurd_premise.startswith("No scene was found")
    assert alone.satire_angle.startswith("The headline alone does not show whom it mocks.")
    assert "Build the scene" in with_body.absurd_premise
    assert with_body.satire_angle.startswith("Aimed at family life")


@pytest.mark.parametrize("device", sorted(set(get_args(AbsurdElement)) - {"C"}))
def test_a_device_that_is_only_likely_changes_nothing(device):
    ratings = replace(JOKE, absurd_elements=(device,))
    hinted, plain = (written(ratings=ratings, device=None, likely_device=each) for each in (device, None))
    assert hinted == plain


def test_a_middling_headline_that_reads_as_real_news_gets_no_scene():
    newsy = replace(JOKE, satire_probability=0.3, adaptation_value="C")
    assert written("Maker Recalls Kettles After Several Leak", ratings=newsy).absurd_premise.startswith(
        "No scene"
    )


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
    "To",
    "Bans",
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
            "likely_device": st.sampled_from([None, *get_args(AbsurdElement)]),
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
