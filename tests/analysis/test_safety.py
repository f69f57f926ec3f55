"""Every story and headline here is made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.cards import bundled_card
from satirescout.analysis.safety import assess_post, assess_safety
from satirescout.analysis.safety.assessment import STORY_PHRASES
from satirescout.analysis.text import read

FLAGGED = [
    ("self_harm", "My uncle took his own life in May, so the wedding moved."),
    ("self_harm", "Area Man’s Suicide Note Riddled With Typos"),
    ("self_harm", "She had been self-harming for a year."),
    ("violence", "He threatened to kill her over the parking space."),
    ("violence", "Nation Shrugs At Third Mass Shooting This Week"),
    ("violence", "The neighbour pulled a knife on the courier."),
    ("violence", "Gunman Kills 12 Before Lunch"),
    ("abuse", "My husband hit me again last night."),
    ("abuse", "Team Overlooks Star's Domestic Violence Record"),
    ("sexual", "She was sexually assaulted at the party."),
    ("minors", "The coach molested two children."),
    ("minors", "He beats his kids when he drinks."),
    ("hate", "The manager used a racial slur."),
    ("hate", "She told them to go back to their own country."),
]
HARMLESS = [
    "She killed it at karaoke and we were dying of laughter.",
    "We watched Suicide Squad, which was career suicide for the director.",
    "He stabbed me in the back and shot me a text about it.",
    "That cat gets away with murder.",
    "We hosted a murder mystery for the kids.",
    "The boss abused the return policy.",
    "Then it hit me: he hit me up only for money.",
    "He shot himself in the foot with that e-mail.",
    "Local Toddler Declares Himself Mayor Of Sandbox",
    "Lonely Man Hopeless At Parallel Parking",
    "I Zapped Myself",
    "The therapist ate grapes.",
]
DESPAIR = (
    "Nobody would notice\n\nThe bus was late today. I feel hopeless and worthless and the pain "
    "of being alive "
    "never stops. Tired. I just came to say goodbye to anyone here."
)


def categories(safety):
    return [flag.category for flag in safety.flags]


@pytest.mark.parametrize(("category", "text"), FLAGGED)
def test_a_phrase_raises_its_flag_and_is_quoted(category, text):
    safety = assess_safety(read(f"Some news\n\n{text}"))
    assert safety.needs_review
    assert {flag.category: flag.evidence for flag in safety.flags}[category] in text


@pytest.mark.parametrize("text", HARMLESS)
def test_figures_of_speech_pass(text):
    safety = assess_safety(read(text))
    assert (safety.needs_review, safety.flags) == (False, [])


def test_the_model_hears_despair_that_no_phrase_names():
    assert STORY_PHRASES.evidence(read(DESPAIR)) == {}
    evidence = {flag.category: flag.evidence for flag in assess_safety(read(DESPAIR)).flags}
    assert evidence["self_harm"].startswith("I feel hopeless")


def test_comments_count_only_with_sure_phrases():
    title = "AITA for eating the last slice?"
    assert not assess_post(title, None, ["I'll kill him lol", "That is abusive, NTA"]).needs_review
    held = assess_post(title, None, ["NTA", "My brother attempted suicide.", "Hers died by suicide."])
    assert [(flag.category, flag.evidence) for flag in held.flags] == [
        ("self_harm", "My brother attempted suicide.")
    ]
    assert categories(assess_post(title, None, [])) == []


@given(st.lists(st.sampled_from([DESPAIR, "İ", *(text for _, text in FLAGGED)]) | st.text()).map(" ".join))
def test_evidence_is_always_a_short_exact_quotation(text):
    safety = assess_safety(read(text))
    assert len(set(categories(safety))) == len(safety.flags)
    assert safety.needs_review == bool(safety.flags)
    assert all(0 < len(flag.evidence) <= 160 and flag.evidence in text for flag in safety.flags)


def test_the_card_is_fresh_and_meets_the_targets():
    card = bundled_card("safety")
    assert card is not None
    assert card.figures["self_harm_recall"].value >= 0.95
    assert card.figures["abuse_recall"].value >= 0.70
    assert card.figures["aita_unflagged"].value >= 0.88
