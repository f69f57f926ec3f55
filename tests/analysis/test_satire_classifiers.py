"""The headlines here are made up."""

import re
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.classifiers.folding import fold, locate_words
from satirescout.analysis.satire.classifiers.leads import quote_lead
from satirescout.analysis.satire.classifiers.linear import LinearModel
from satirescout.analysis.satire.classifiers.sources import Lead
from satirescout.analysis.satire.engine import Subject, analyse, describe, flag_piece
from satirescout.analysis.satire.notes.targets import choose_target
from satirescout.analysis.satire.prediction import Excerpt
from satirescout.analysis.satire.screening import assess_piece
from satirescout.core.errors import ModelError, UsageError
from tests.test_docs import section
from training.satire.figures import editorial_figures, unfun_figures
from training.satire.headlines import key_of, own_labels, train_headlines

ENGINES = ("builtin", "semantic")
JOKE = "Area Man Can't Believe Coworker Still Talking About Sandwich"
NEWS = "EU ministers meet in Brussels as coronavirus cases rise in France"
SURREAL = "Local Goose Promoted To Regional Manager"
HEADLINES = [
    JOKE,
    NEWS,
    "Senate Republicans Vow To Block Own Bill",
    SURREAL,
    "Grieving Widow Asked To Return Coffin By Friday",
    "7 Spoons You Will Never Own",
]
# For builtin, then semantic.
FLOORS = {
    "detection_misra": (0.80, 0.87),
    "detection_outlets": (0.83, 0.89),
    "detection_onion_or_not": (0.76, 0.83),
    "detection_uk_outlets": (0.68, 0.71),
    "absurdity_unfun_spearman": (0.38, 0.45),
    "type_accuracy": (0.62, 0.72),
    "adaptation_exact": (0.50, 0.55),
    "absurdity_spearman": (0.50, 0.62),
}


@pytest.fixture(params=ENGINES)
def classifier(request):
    return load_classifier(request.param)


def flags(classifier, headline, body=None):
    return flag_piece(headline, body, classifier.predict(Subject(headline, body).excerpt)).flags


def test_a_joke_is_told_from_news(classifier):
    joke, news, surreal = (analyse(Subject(text), classifier) for text in (JOKE, NEWS, SURREAL))
    assert joke.satire_probability > 0.5 > news.satire_probability
    assert surreal.absurdity_score > joke.absurdity_score > news.absurdity_score
    assert news.absurdity_score <= 3
    assert joke.absurd_elements
    assert not news.absurd_elements


def test_type_value_and_evergreen_follow_the_text(classifier):
    joke, _, senate, _, widow, spoons = (classifier.predict(Excerpt(text)).ratings for text in HEADLINES)
    assert (senate.satire_type, senate.evergreen) == ("political", False)
    assert widow.satire_type == "dark_humor"
    assert spoons.adaptation_value == "D"
    assert joke.adaptation_value in "AB"
    assert joke.evergreen


def test_the_encoder_finds_target_set_and_lead():
    staging = (
        load_classifier("semantic").predict(Excerpt("Youth Pastor Delivers Sermon From Trampoline")).staging
    )
    assert (choose_target(staging.targets), staging.setting, staging.lead) == (
        "religion",
        "church",
        "Youth Pastor",
    )


@pytest.mark.parametrize(
    ("headline", "span", "expected"),
    [
        ("Mayor’s Wife Hides Sash", (0, 1), "Mayor’s Wife"),
        ("Jockey’s Parents Miss Race", (0, 1), "Jockey’s Parents"),
        ("Plummer’s Would Like Its Ladders Back", (0, 1), "Plummer’s"),
        ("Town’s Plumbers Share One Wrench", (1, 2), "Town’s Plumbers"),
        ("Brave: This Weary Baker Ate A Bun", (3, 4), "Weary Baker"),
        ("Ned Plum Jr. Buys Moat", (0, 3), "Ned Plum Jr."),
        ("‘Fine Soup,’ Says Pilot Eating Map", (3, 4), "Pilot"),
        ("Area Man's Speech Runs Long", (0, 2), None),
        ("Ghost Of Ned Plum Wants Refund", (0, 1), None),
        ("Clerk Phones Every Doris In Town", (3, 4), None),
        ("Clerk Hires Personal Goose", (0, 4), None),
        ("Ned Plum: 'I Own The Moat'", (0, 3), None),
        ("Millions Faint As Moat Opens", (0, 1), None),
        ("4 Ned Plum Disguises Found In Moat", (0, 3), None),
        ("Nation Misses Old Spoon", (0, 1), None),
    ],
)
def test_a_lead_is_the_whole_subject_or_nothing(headline, span, expected):
    assert quote_lead(headline, Lead(*span, 1.0)) == expected


def test_the_opening_tells_what_a_vague_headline_is_about(classifier):
    opening = (
        "The pastor asked the whole congregation to pray for the church's worship band during his sermon."
    )
    alone, with_body = (
        classifier.predict(Subject("It Happened Again", body).excerpt) for body in (None, opening)
    )
    assert with_body.staging.targets["religion"] > 2 * alone.staging.targets["religion"]
    assert with_body.ratings.satire_probability == alone.ratings.satire_probability


@pytest.mark.parametrize(
    ("headline", "body", "category"),
    [
        ("Cafe\u0301 Offers Free Muffin With Every Abortion", None, "sexual"),
        (
            "Big Day For Ned",
            "Thousands of civilians perished as the war destroyed their city. Ned watched.",
            "violence",
        ),
    ],
)
def test_the_encoder_flags_what_no_phrase_names_and_quotes_it_exactly(headline, body, category):
    assert not assess_piece(headline, body).needs_review
    (flag,) = flags(load_classifier("semantic"), headline, body)
    assert flag.category == category
    assert flag.evidence in (body or headline)


def test_a_harmless_joke_is_not_flagged_and_a_phrase_always_is(classifier):
    assert flags(classifier, JOKE) == []
    assert [flag.category for flag in flags(classifier, "Goose Denies War Crimes")] == ["violence"]


def test_case_and_punctuation_change_nothing(classifier):
    spellings = [JOKE.upper(), JOKE.lower(), f"“{JOKE}!”", JOKE.replace("'", "’"), JOKE.replace(" ", " - ")]
    assert len({classifier.predict(Excerpt(spelling)).ratings for spelling in [JOKE, *spellings]}) == 1


def test_a_batch_gives_what_single_pieces_give(classifier):
    subjects = [Subject(text, body) for text in HEADLINES for body in (None, f"{NEWS}.")]
    predictions = classifier.predict_all([subject.excerpt for subject in subjects])
    for subject, prediction in zip(subjects, predictions, strict=True):
        assert describe(subject, prediction, classifier.name) == analyse(subject, classifier)


@given(st.text() | st.sampled_from(HEADLINES))
def test_any_text_gets_a_prediction_whatever_its_case(text):
    upper, lower, written = load_classifier("builtin").predict_all(
        list(map(Excerpt, (text.upper(), text.lower(), text)))
    )
    assert 0 <= written.ratings.satire_probability <= 1
    assert upper == lower == written


@given(st.text() | st.sampled_from(["Nation’s Half-Asleep Dads", "½ Of U.S. Naps"]), st.integers(0, 3))
def test_a_lead_is_the_headlines_own_words_or_nothing(text, start):
    span = locate_words(text, start, start + 2)
    assert span is None or fold(text[slice(*span)]).split() == fold(text).split()[start : start + 2]
    assert (quote_lead(text, Lead(start, start + 2, 1.0)) or "") in text


@pytest.mark.parametrize("text", ["", "?!", "x" * 40_000, "a9é " * 10_000, "\ud800"], ids=range(5))
def test_odd_texts_are_predicted(classifier, text):
    assert 0 <= classifier.predict(Subject(text).excerpt).ratings.satire_probability <= 1


def test_an_unknown_engine_and_a_missing_model_are_refused():
    with pytest.raises(UsageError, match="builtin or semantic"):
        load_classifier("oracle")
    with pytest.raises(ModelError, match="reinstall"):
        LinearModel("absent")


def test_the_satire_models_keep_to_their_share_of_the_wheel():
    models = files("satirescout.analysis").joinpath("models")
    assert (
        sum(len(path.read_bytes()) for path in models.iterdir() if path.name.startswith("satire"))
        < 32_000_000
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_the_card_is_fresh_and_above_the_floors(engine):
    card = bundled_card(f"satire-{engine}")
    assert card, "the engine has changed since it was measured: make train"
    assert [
        name for name, floors in FLOORS.items() if card.figures[name].value < floors[ENGINES.index(engine)]
    ] == []


@pytest.mark.usefixtures("labelled")
def test_the_engine_earns_what_its_card_says(classifier):
    card = bundled_card(f"satire-{classifier.name}")
    # Quantised arithmetic differs a little between processors.
    tolerance = 0.04 if classifier.name == "semantic" else 0.001
    for name, figure in (editorial_figures(classifier) | unfun_figures(classifier)).items():
        assert figure.value == pytest.approx(card.figures[name].value, rel=tolerance, abs=tolerance), name


@pytest.mark.usefixtures("labelled")
def test_own_labels_belong_to_satire_of_the_train_sets():
    assert len(own_labels()) >= 12_000
    assert own_labels().keys() <= {key_of(headline.text) for headline in train_headlines() if headline.satire}


def test_the_manual_shows_the_figures_of_the_cards():
    page = section("accuracy.md", "Satire")
    table = re.findall(r"^\| `(\w+)` \|[^|]+\|[^|]+\| ([\d.]*) ?\| ([\d.]+) \|$", page, re.MULTILINE)
    cards = [bundled_card(f"satire-{engine}").figures for engine in ENGINES]
    assert {name: [float(cell) for cell in cells if cell] for name, *cells in table} == {
        name: [figures[name].value for figures in cards if name in figures] for name in cards[1]
    }
