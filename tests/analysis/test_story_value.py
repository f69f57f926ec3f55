"""Story value, on made-up posts."""

from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.drama import score_drama
from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.story_value import story_value
from tests.analysis.drama_posts import FILLER, post

BETRAYAL = (
    "My sister forged our father's will, and I exposed her at her own wedding",
    "My sister told everyone that Dad had left her the house. She demanded that I move out and threatened to "
    "call the police. Then I found a recording and discovered the truth: she had lied, and stolen his "
    'savings. I confronted her at the wedding. "You have no proof," she screamed. My lawyer showed the '
    "footage, her husband filed for divorce, and she begged me to drop the charges. " + FILLER * 4,
)
MUSING = (
    "How do I communicate better?",
    "Lately I feel unsure about dating, and maybe I am overthinking. Any advice or tips? " + FILLER * 6,
)


def value_of(*text, **engagement):
    story = post(*text, **engagement)
    story.drama = score_drama(story)
    return story_value(story)


def test_a_plot_outranks_musing_of_the_same_length_in_any_community():
    for subreddit in ("relationship_advice", "AITAH", "SomewhereNew"):
        assert value_of(*BETRAYAL, subreddit) >= 3.5
        assert value_of(*MUSING, subreddit) <= 2.2


def test_a_title_alone_is_no_story():
    assert value_of(BETRAYAL[0]) == 1


def test_a_few_words_under_a_good_title_are_weak():
    assert value_of(BETRAYAL[0], "Title says it all.", "ProRevenge") <= 2


def test_kindred_communities_are_rated_alike():
    assert value_of(*MUSING, "AITAH") == value_of(*MUSING, "AmItheAsshole")
    assert value_of(*MUSING, "NuclearRevenge") == value_of(*MUSING, "pettyrevenge")
    assert value_of(*MUSING, "AITAH") != value_of(*MUSING, "pettyrevenge")


@given(st.integers(0, 10**6), st.integers(0, 10**5), st.floats(0, 1))
def test_votes_change_nothing(score, comments, ratio):
    assert value_of(*MUSING, score=score, num_comments=comments, upvote_ratio=ratio) == value_of(*MUSING)


@given(st.text(), st.lists(st.sampled_from(BETRAYAL[1].split() + MUSING[1].split())))
def test_any_text_is_rated_from_one_to_five_even_before_drama_is_scored(noise, words):
    assert 1 <= story_value(post(f"A {noise}", " ".join([noise, *words, "end"]))) <= 5


def test_the_card_belongs_to_this_engine_and_meets_the_targets():
    figures = bundled_card("story_value").figures
    assert figures["shortlist_spearman"].value >= 0.6
    assert figures["shortlist_top_tenth_lift"].value >= 2.5
