"""Every headline and body written here is made up."""

import io

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.satire.screening import assess_piece, foreign_language, is_nsfw
from satirescout.core.files import read_rows


@pytest.mark.parametrize(
    ("language", "headline"),
    [
        ("de", "Bahn erhöht Preise"),
        ("de", "Rentner wartet seit Jahren auf den Bus"),
        ("fr", "Le gouvernement interdit le lundi"),
        ("es", "Un perro gana las elecciones"),
        ("pt", "Homem perde o ônibus de novo"),
        ("it", "Il governo abolisce il lunedì"),
        ("nl", "Kat wil niet meer naar buiten"),
        ("pl", "Rząd zakazuje poniedziałków"),
        ("sv", "Regeringen förbjuder måndagar och regn"),
        ("zh", "iPhone 17 发布会"),
        ("ja", "猫が市長になる"),
        ("ru", "Кот стал мэром"),
        ("und", "Hallitus kieltää maanantait kokonaan ensi vuonna"),
        (None, "Beyoncé Buys Café"),
        (None, "‘La La Land’ Wins"),
        (None, "Los Angeles Man Moves To El Paso"),
        (None, "Man’s 勇气 Tattoo Turns Out To Mean What He Hoped"),
        (None, "Ishani Vaidyan, Tobiah Okonkwo-Szabo"),
        (None, "2026"),
    ],
)
def test_language_of_an_undeclared_headline(language, headline):
    assert foreign_language(headline) == language


def test_the_declared_language_settles_only_an_unclear_text():
    assert foreign_language("Newsticker (2041)") is None
    assert foreign_language("Newsticker (2041)", None, "de-DE") == "de"
    assert foreign_language("Man Still Waiting For The Bus", None, "de") is None
    assert foreign_language("Rentner wartet seit Jahren auf den Bus", None, "en-US") == "de"
    assert foreign_language("Le gouvernement interdit le lundi et la pluie", None, "de") == "fr"


def test_the_body_counts():
    assert foreign_language("Berlin", "Die Stadt hat sich am Montag für immer abgemeldet.") == "de"


def test_english_dev_headlines_are_hardly_ever_foreign(labelled):
    texts = [row.fields["text"] for row in read_rows(labelled / "satire/outlets.dev.jsonl.gz")]
    assert sum(bool(foreign_language(text)) for text in texts) < 0.002 * len(texts)


@pytest.mark.parametrize(("name", "language"), [("windows1251", "ru"), ("latin1_undeclared", "fr")])
def test_real_foreign_feeds(corpus, name, language):
    feed = feedparser.parse(io.BytesIO((corpus / f"satire/awkward_{name}.xml").read_bytes()))
    found = {foreign_language(entry.title, entry.get("summary")) for entry in feed.entries if entry.title}
    assert found == {language}


@pytest.mark.parametrize(
    "headline", ["Man Schedules Orgasm", "Roommate Leaves Dildo In Sink", "Couple Reviews Oral Sex"]
)
def test_explicit_headlines(headline):
    assert is_nsfw(headline, None)
    assert [flag.category for flag in assess_piece(headline, None).flags] == ["sexual"]


@pytest.mark.parametrize(
    "headline",
    [
        "Dad Loses His Fucking Keys",
        "Sussex School Drops Sex Education",
        "Same-Sex Marriage Turns 20",
        "Dick Van Dyke Orders Cocktail",
        "Dog Graduates Magna Cum Laude",
        "Kitchen-cum-office Hosts Orgy Of Spending",
    ],
)
def test_innocent_headlines(headline):
    assert not is_nsfw(headline, None)


def test_a_body_needs_more_than_a_passing_word():
    assert not is_nsfw("Man Moves House", "He packed a lamp and a vibrator.")
    assert is_nsfw("Man Moves House", "He packed a vibrator. Then he masturbated.")
    assert is_nsfw("Man Moves House", "He paid the movers with a blowjob.")


@pytest.mark.parametrize(
    ("category", "headline"),
    [
        ("violence", "Intern Asked To Assassinate Rival"),
        ("violence", "Mall Reopens Minutes After Shooting"),
        ("self_harm", "Firm Adds Suicide To Org Chart"),
        ("abuse", "Abusive Boss Wins Mug"),
        ("minors", "Toddler Dies In Time For Tax Deadline"),
        ("hate", "Racist Uncle Gets Podcast"),
        ("hate", "Firm Asks Only Black Employee To Pose For Brochure Again"),
        ("self_harm", "Alcoholic Uncle Named Designated Driver"),
        ("violence", "Library Adds Gun Aisle"),
        ("minors", "Missing Toddler Misses Deadline"),
    ],
)
def test_sensitive_headlines(category, headline):
    safety = assess_piece(headline, None)
    assert safety.needs_review
    assert category in [flag.category for flag in safety.flags]


@pytest.mark.parametrize(
    "headline",
    [
        "White House Hosts Black Friday Sale",
        "Gender Reveal Ruined By Glue Gun",
        "Dad Brings Non-Alcoholic Beer",
        "Diner Bans Trans Fats",
    ],
)
def test_a_delicate_word_in_another_sense_is_not_flagged(headline):
    assert not assess_piece(headline, None).needs_review


def test_a_delicate_subject_counts_only_in_the_headline():
    assert not assess_piece("Man Buys Hat", "The shop is next to a mosque and a rehab clinic.").needs_review


def test_figures_of_speech_and_sad_quotations_are_not_flagged():
    body = "“I feel so alone and hopeless. I can't do this anymore, I hate my life,” he said of the printer."
    assert not assess_piece("Man Kills Time Under Shooting Star", body).needs_review


@given(
    st.lists(st.sampled_from(["İ", "Murdered", "noose", "Nazi", "kid", "dies", ".", "\n", "é"]) | st.text())
)
def test_evidence_is_an_exact_quotation(words):
    headline, body = " ".join(words[:4]), " ".join(words[4:])
    assert all(
        flag.evidence in headline or flag.evidence in body for flag in assess_piece(headline, body).flags
    )
    language = foreign_language(headline, body)
    assert language in (None, "und") or len(language) == 2


def test_the_card_is_current():
    assert bundled_card("screening")
