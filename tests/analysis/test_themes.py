"""Every title here is made up."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.themes import BUILT_IN_THEMES, CustomTheme, ThemeFinder, theme_finder
from satirescout.core.config_file import ConfigFile
from satirescout.core.errors import UsageError
from training.themes import examples, measure

FINDER = ThemeFinder()


def team_finder(toml):
    return theme_finder(ConfigFile(tables=tomllib.loads(toml)))


@pytest.mark.parametrize(
    ("text", "themes"),
    [
        ("Rejected by her alpha", ["werewolf_mate"]),
        ("Contract marriage with the heir", ["billionaire_romance"]),
        ("Reborn to make them pay", ["revenge"]),
        ("She returns as the hidden boss", ["strong_female_lead"]),
        ("I wed the mafia boss for revenge", ["mafia_romance", "revenge"]),
        ("#CEOhusband", ["billionaire_romance"]),
        ("werewolfmate", ["werewolf_mate"]),
        ("#xyzvampireboyfriend2026", ["vampire_love"]),
        ("#霸总", ["billionaire_romance"]),
        ("她的復仇之路", ["revenge"]),
        ("EL PRÍNCIPE VAMPIRO", ["vampire_love"]),
        ("vampire prank on my wife", []),
        ("revenge bedtime procrastination", []),
        ("#alphamaterial", []),
        ("狼人殺", []),
        ("", []),
    ],
)
def test_the_trope_is_told_from_the_word(text, themes):
    assert FINDER.find(text) == themes


def test_the_tuning_examples_still_pass():
    figures = measure(examples(), "tuning")
    assert figures["micro_f1"].value >= 0.9
    assert figures["near_miss_clean"].value >= 0.9


def test_the_card_is_of_this_engine():
    assert set(bundled_card("themes").figures) == {"micro_f1", "near_miss_clean"}


@pytest.mark.parametrize("name", BUILT_IN_THEMES)
def test_search_terms_have_their_own_theme(name):
    phrase, hashtag = FINDER.search_terms(name)
    assert FINDER.find(phrase) == FINDER.find(f"#{hashtag}") == [name]


def test_a_team_adds_a_theme():
    finder = team_finder("""
        [[themes]]
        name = "sports_romance"
        phrases = ["hockey romance"]
        words = ["coach"]
        context = ["locker room"]
        exclude = ["bus"]
    """)
    assert finder.names == (*BUILT_IN_THEMES, "sports_romance")
    assert finder.search_terms("sports_romance") == ("hockey romance", "hockeyromance")
    for text in ("#hockeyromance", "The coach in the locker room", "Married to the coach"):
        assert finder.find(text) == ["sports_romance"]
    for text in ("The coach", "Married on a coach bus"):
        assert finder.find(text) == []


def test_a_built_in_name_extends_that_theme_in_that_finder_alone():
    finder = ThemeFinder([CustomTheme(name="revenge", phrases=["ajuste de cuentas"], hashtag="#payback")])
    assert finder.names == BUILT_IN_THEMES
    assert finder.find("Ajuste de cuentas") == finder.find("Her sweet revenge") == ["revenge"]
    assert finder.search_terms("revenge") == ("revenge drama", "payback")
    assert ThemeFinder().find("Ajuste de cuentas") == []


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('name = "Secret Baby"\nphrases = ["a"]', "snake_case"),
        ('name = "baby"', "needs phrases or words"),
        ('name = "baby"\nphrases = ["!"]', "letter or digit"),
        ('name = "baby"\nphrases = ["a"]\ncontext = ["b"]', "without words"),
        ('name = "baby"\nphrases = ["a"]\nhashtag = "a b"', "one word"),
        ('name = "baby"\nphrase = ["a"]', "no such key"),
    ],
)
def test_a_bad_theme_names_its_fault(keys, cause):
    with pytest.raises(UsageError, match=cause):
        team_finder(f"[[themes]]\n{keys}")


def test_an_unknown_theme_has_no_search_terms():
    with pytest.raises(UsageError, match="revenge"):
        FINDER.search_terms("revnge")


@given(st.text())
def test_no_text_hides_a_phrase_that_follows_it(text):
    assert "mafia_romance" in FINDER.find(f"{text} #mafiaromance")
