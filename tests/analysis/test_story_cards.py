"""Story cards, on made-up stories."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.analysers import story_card
from satirescout.analysis.story_cards.people import find_people
from satirescout.analysis.story_cards.sentences import LONGEST_QUOTATION, split_sentences
from satirescout.records import RedditPost, SatirePiece
from satirescout.records.post import Comment
from satirescout.sources.reddit.saved import read_saved
from tests.analysis.drama_posts import FILLER, post

TITLE = "AITA for refusing to pay for my sister's wedding?"
HOOK = "My sister Ines (31F) announced at dinner that I (28M) would be paying for her whole wedding."
CONFLICT = (
    "Last week she demanded my card in the kitchen, and I refused to hand it over in front of everyone."
)
TWIST = "It turns out the groom had called the whole thing off in March and she wanted a boat."
PAYOFF = "Our father cancelled her allowance, and she hasn't spoken to either of us since then."
STORY = (
    f"Throwaway because my family is on Reddit. Sorry for my English.\n\n{HOOK} {FILLER}\n\n{CONFLICT}\n\n"
    f"{TWIST}\n\n{PAYOFF}\n\nSo AITA for refusing?\n\nTL;DR: she demanded money and got kicked out of the house."
)


def piece(headline, body=None, **fields):
    source = {"site": "example", "url": "https://example.com/a", "crawl_time": "2026-01-01T00:00:00Z"}
    return SatirePiece(headline=headline, body=body, source=source, **fields)


def beats(card):
    return [card.hook, card.conflict, card.twist, card.payoff]


def cast_of(body):
    narrator, people = find_people(body)
    return [(m.role, m.name, m.age, m.gender) for m in (narrator, *(each.member for each in people))]


def assert_quoted(card, title, body):
    quotations = [text for text in beats(card) if text is not None]
    assert len(set(quotations)) == len(quotations)
    for text in quotations:
        assert 0 < len(text) <= LONGEST_QUOTATION
        assert text in title or text in (body or "")


def test_the_four_beats_skip_the_talk_to_the_reader():
    card = story_card(post(TITLE, STORY))
    assert beats(card) == [TITLE, CONFLICT, TWIST, PAYOFF]
    assert (card.format, card.episodes, card.locations) == ("sketch", 1, ["kitchen"])


@pytest.mark.parametrize("instead", ["", "If it turns out she lied, I will be cross with her for a while."])
def test_no_reveal_means_no_twist(instead):
    assert story_card(post(TITLE, STORY.replace(TWIST, instead))).twist is None


@pytest.mark.parametrize("body", [None, "[removed]", "What should I do? Thanks for reading, everyone."])
def test_a_post_without_a_story_has_only_its_title(body):
    assert beats(story_card(post(TITLE, body))) == [TITLE, None, None, None]


def test_an_update_gives_the_payoff_and_an_episode():
    outcome = "In the end she apologized to the whole family and moved out of the house on Friday."
    card = story_card(post(TITLE, f"{STORY}\n\nUPDATE: {FILLER * 2}\n{outcome}"), updates=1)
    assert (card.payoff, card.format, card.episodes, card.running_seconds) == (outcome, "serial", 2, 180)


def test_sentences_keep_titles_and_speech_whole():
    text = 'Dr. Oak said, "No. Never." We paid $3.50 for it.\n**Then we left.**'
    expected = ['Dr. Oak said, "No. Never."', "We paid $3.50 for it.", "Then we left."]
    assert [sentence.text for sentence in split_sentences(text)] == expected


@pytest.mark.parametrize(
    ("body", "narrator", "other"),
    [
        ("My (28F) husband (31M) snores.", (28, "F"), ("husband", None, 31, "M")),
        ("I [28 f] told my MIL F61 off.", (28, "F"), ("mother-in-law", None, 61, "F")),
        ("I'm 34 and my 5 year old son bites.", (34, None), ("son", None, 5, "M")),
        ("My 30F cousin sings.", (None, None), ("cousin", None, 30, "F")),
        ("My boss (28yo) sings.", (None, None), ("boss", None, 28, None)),
        ("My friend, let's call her Amy, sings.", (None, None), ("friend", "Amy", None, None)),
        ("My roommate, who I'll refer to as Ade, sings.", (None, None), ("roommate", "Ade", None, None)),
        ("I drive with Noor (my older cousin).", (None, None), ("cousin", "Noor", None, None)),
        ("I told my aunt, Tom laughed.", (None, None), ("aunt", None, None, "F")),
        ("My brother Tom sings. My brother (40M) hums.", (None, None), ("brother", "Tom", 40, "M")),
        ("I'm 20 minutes away and gave my son 15 dollars.", (None, None), ("son", None, None, "M")),
        ("My wife of 12 years left me 2 years ago.", (None, None), ("wife", None, None, "F")),
    ],
)
def test_ages_and_names_go_to_the_right_person(body, narrator, other):
    assert cast_of(body) == [("narrator", None, *narrator), other]


def test_two_words_for_one_person_make_one_part():
    body = "My husband's mother, Vera (61F), came. My MIL took my keys. My mother in law left."
    cast = [m for m in story_card(post("A story", body)).cast if m.role not in ("narrator", "husband")]
    assert [(m.role, m.name, m.age, m.gender) for m in cast] == [("mother-in-law", "Vera", 61, "F")]
    assert "MIL" in cast[0].called


@pytest.mark.parametrize(
    ("body", "others"),
    [
        ("I met a guy (24M) on a ferry.", [("man", None, 24, "M")]),
        ("I share a van with Orla (F31). Orla drives.", [("woman", "Orla", 31, "F")]),
        ("My brother K (42M) sold it, and K kept the money.", [("brother", "K", 42, "M")]),
        (
            "My wife left, and my wife took the van. She (29F) wants the ladder too.",
            [("wife", None, 29, "F")],
        ),
        ("My boyfriend (30M) is the guy (30M) in the photo.", [("boyfriend", None, 30, "M")]),
        ("My husband (35M) refused. Two years on, my husband (37M) agrees.", [("husband", None, 35, "M")]),
        ("My Secret Hobby (24M) is out.", []),
    ],
)
def test_a_tag_with_no_role_is_one_part_at_most(body, others):
    assert cast_of(body)[1:] == others


def test_a_vague_word_for_a_principal_is_no_second_part():
    body = (
        "My girlfriend left our daughter with a stranger. I still live with this woman, and the kid is all I care "
        "about. The woman laughed when I asked where the kid was. I told my girlfriend that my daughter stays here."
    )
    cast = story_card(post("My Girlfriend Wants Me Gone", body)).cast
    assert {(m.role, m.name) for m in cast} == {("narrator", None), ("girlfriend", None), ("daughter", None)}


def test_a_place_counts_only_as_a_setting():
    body = "I sold the house and paid into my wedding fund. We argued in the parking lot, then at work."
    assert story_card(post("A story", body)).locations == ["parking lot", "workplace"]


@pytest.mark.parametrize(
    ("subreddit", "flair", "verdict"),
    [
        ("AmItheAsshole", "not the A-HOLE POO Mode", "NTA"),
        ("AmItheAsshole", "Everyone Sucks", "ESH"),
        ("AITAH", "Advice Needed", "YTA"),
        ("tifu", "Asshole", None),
    ],
)
def test_the_verdict_is_the_flair_or_the_weight_of_top_level_comments(subreddit, flair, verdict):
    story = post(TITLE, STORY, subreddit)
    story.content.flair = flair
    story.comments = [
        Comment(comment_id="a", parent_id="t3_abc123", body="Nah, YTA.", score=90),
        Comment(comment_id="b", parent_id="t3_abc123", body="NTA", score=5),
        Comment(comment_id="c", parent_id="t3_abc123", body="NTA", score=5),
        Comment(comment_id="d", parent_id="t1_a", body="NTA", score=900),
    ]
    assert story_card(story).verdict == verdict


def test_a_satire_lead_is_cast_once_and_not_set_where_he_reminisces():
    body = "Standing in the garage, local father Glen Harkway wept. “I did not cry at the wedding,” he said."
    card = story_card(piece("Area Dad Mourns Ladder", f"{body}\n\nHe had been braver at the hospital."))
    assert [(member.name, member.gender) for member in card.cast] == [("Glen Harkway", "M")]
    assert card.locations == ["garage"]


def test_satire_is_a_sketch_from_headline_to_last_joke():
    lede = "Local man Ned Plum, 41, refused Monday to leave the spot he had found in the parking lot."
    last = "At press time, Plum had applied for a mailbox."
    body = f"DAYTON, OH—{lede} Neighbours brought him soup every evening. {last}"
    story = piece("Man Moves Into Good Parking Spot", body, adaptation_notes={"estimated_duration": "50s"})
    card = story_card(story, updates=2)
    assert beats(card) == [story.headline, lede, None, last]
    assert [(m.name, m.age, m.gender) for m in card.cast] == [("Ned Plum", 41, "M")]
    assert "Dayton, OH" in card.locations
    assert (card.format, card.episodes, card.running_seconds) == ("sketch", 1, 50)


FRAGMENTS = [
    HOOK,
    CONFLICT,
    TWIST,
    PAYOFF,
    *[
        "\n",
        "\r\n",
        " ",
        ". ",
        '"',
        "(",
        "**",
        "İ",
        "ß",
        "UPDATE:",
        "Edit 2: ",
        "TL;DR",
        "my ",
        "(28F)",
        "in the ",
    ],
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=12), max_size=30).map("".join)


@given(TEXTS, TEXTS)
def test_quotations_are_exact_for_any_text(title, body):
    story, satire = post(f"A{title}", body), piece(f"A{title}", body or None)
    assert_quoted(story_card(story), story.content.title, story.content.selftext)
    assert_quoted(story_card(satire), satire.headline, satire.body)


def test_real_listings_give_exact_quotations(corpus):
    listing = read_saved(corpus / "reddit" / "listing_aita_hot.json", datetime.now(UTC))
    stories = [story for story in listing if isinstance(story, RedditPost)]
    assert stories
    for story in stories:
        assert_quoted(story_card(story), story.content.title, story.content.selftext)
