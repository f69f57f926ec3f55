"""Every story and headline here is made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.safety import assess_post, assess_safety
from satirescout.analysis.safety.assessment import STORY_PHRASES
from satirescout.analysis.safety.classifier import bundled_classifiers
from satirescout.analysis.safety.support import SUPPORT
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
FEAR = (
    "Finally out\n\nThe train was on time for once. I am still terrified of him, and the threats and the "
    "bruises come back in nightmares. He controlled who I saw and what I spent for years, and I never felt "
    "safe. I don't know how to start healing."
)
OFF_TOPIC = [
    ("Which floor pump?", "I can't get mine to hold air. Anyone here know why? I just want it to work."),
    ("Thanks, everyone", "I did it. I am here at last, and I wish I had done it years ago."),
    ("First frost", "I hope my dahlias made it. I dug them up myself and put them in the shed."),
    (
        "Sunday loop",
        "I went out early and took the long way round the reservoir. I had never been that far, and it "
        "started to rain, but I kept going until I got to the cafe. It was shut, so I came back again.",
    ),
    (
        "My first loaf",
        "I have been trying sourdough for six months now and I finally got one to rise. I fed the starter "
        "twice a day, switched to rye, bought a cast iron pot and stopped opening the oven door. Kneading "
        "is a pain, so I fold the dough every half hour while I watch something, then leave it in the "
        "fridge overnight. I score it with scissors, bake it covered for twenty minutes and uncovered for "
        "another twenty-five. The crumb is still a bit tight near the bottom, and I can't tell whether "
        "that comes from shaping or proofing. Has anyone here tried spelt? I would like to know how much "
        "water it takes before I order a whole sack from the mill down the road.",
    ),
]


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


def test_the_model_hears_a_survivor_and_quotes_the_supporting_words():
    assert STORY_PHRASES.evidence(read(FEAR)) == {}
    evidence = {flag.category: flag.evidence for flag in assess_safety(read(FEAR)).flags}
    assert evidence["abuse"].startswith("I am still terrified")


@pytest.mark.parametrize(("title", "body"), OFF_TOPIC)
def test_harmless_posts_from_other_forums_pass(title, body):
    assert assess_post(title, body, []).flags == []


@pytest.mark.parametrize("category", ["self_harm", "abuse"])
def test_no_pile_of_weights_raises_a_flag_without_supporting_words(category):
    classifier, support = bundled_classifiers()[category], SUPPORT[category]
    others = classifier.weights.keys() - support.strong - support.circumstantial
    text = "i " + " ".join(sorted(others, key=lambda word: (-classifier.weights[word], word))[:40])
    assert not classifier.detects(read(text))
    assert classifier.detects(read(f"{text}. terrified"))
    assert classifier.best_supported_passage(f"{text}. terrified") == "terrified"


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
    assert card.figures["cssrs_recall"].value >= 0.95
    assert card.figures["suicidewatch_recall"].value >= 0.95
    assert card.figures["abuse_recall"].value >= 0.70
    assert card.figures["aita_unflagged"].value >= 0.88
