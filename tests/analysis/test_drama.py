"""Every story here is made up."""

import math
import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.drama import (
    DRAMA_TAGS,
    VIRAL_ELEMENTS,
    drama_terms,
    possible_conflicts,
    score_drama,
)
from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.text import TokenizedText, read, story_text
from satirescout.records.post import ConflictType
from tests.analysis.drama_posts import FILLER, drama_of, post
from tests.test_docs import section

counts = st.none() | st.integers(-(10**400), 10**400) | st.integers(-50, 50_000)


def documented(heading):
    return re.findall(r"^\| `(\w+)` \|", section("analysis.md", heading), re.MULTILINE)


def test_the_formula_on_a_worked_example():
    base = 40 * math.log(120) / math.log(2000)
    density = 30 * math.log(400 / 1250**0.6 / 0.5) / math.log(20)
    terms = drama_terms(1200, 400, 0.87, 2)
    assert terms == (round(base, 2), round(density, 2), 17.5, round(base + density + 17.5, 1))
    assert terms == (25.19, 24.1, 17.5, 66.8)


def test_the_formula_at_its_ends():
    assert drama_terms(None, None, None, 0) == (0, 0, 0, 0)
    assert drama_terms(-5, 0, 1.0, 0) == (0, 0, 0, 0)
    assert drama_terms(50_000, 50_000, 0.5, 5) == (40, 30, 30, 100)
    assert drama_terms(None, 40, None, 0) == drama_terms(0, 40, None, 0)


@given(counts, counts, st.none() | st.floats(0, 1), st.integers(0, 40))
def test_the_score_is_the_sum_of_its_terms(score, comments, ratio, tags):
    *terms, total = drama_terms(score, comments, ratio, tags)
    assert 0 <= total <= 100
    assert total == pytest.approx(sum(terms), abs=0.066)


@given(
    st.integers(-99, 10**6), st.integers(0, 10**5), st.floats(0, 1), st.integers(0, 5), st.integers(1, 999)
)
def test_each_term_moves_as_the_formula_says(score, comments, ratio, tags, more):
    terms = drama_terms(score, comments, ratio, tags)
    voted = drama_terms(score + more, comments, ratio, tags)
    assert voted.base_drama >= terms.base_drama
    assert voted.comment_density <= terms.comment_density
    assert drama_terms(score, comments + more, ratio, tags).drama_score >= terms.drama_score
    assert drama_terms(score, comments, ratio / more, tags).drama_score >= terms.drama_score
    assert drama_terms(score, comments, ratio, tags + more).drama_score >= terms.drama_score


pieces = st.sampled_from(["\n", "\n\nEdit: ", "UPDATE:", "İ", " my MIL ", "cheated", "|", FILLER])
texts = st.lists(pieces | st.text(max_size=20), max_size=12).map("".join)


@given(texts, texts, st.sampled_from(["AITA", "funny", "relationships", "pics"]))
def test_any_text_gets_a_reproducible_score_in_the_vocabularies(title, body, subreddit):
    drama = drama_of(f"T{title}", body, subreddit, score=300, num_comments=90)
    assert drama.drama_score == drama_terms(300, 90, None, len(drama.drama_tags)).drama_score
    assert drama == drama_of(f"T{title}", body, subreddit, score=300, num_comments=90)
    assert 0 <= drama.hook_strength <= 10
    assert drama.conflict_type in possible_conflicts(subreddit)
    assert set(drama.drama_tags) <= set(DRAMA_TAGS)
    assert set(drama.viral_elements) <= set(VIRAL_ELEMENTS)


def test_scoring_shares_the_reading_of_the_story(monkeypatch):
    story = post("AITA for sharing?", FILLER)
    read(story_text(story.content.title, story.content.selftext))
    monkeypatch.setattr(TokenizedText, "__init__", lambda *_, **__: pytest.fail("tokenised twice"))
    score_drama(story)


@pytest.mark.parametrize(
    ("title", "tag"),
    [
        ("My husband cheated on me", "infidelity"),
        ("Grandma left me out of her will", "inheritance"),
        ("My mother-in-law moved in", "in_laws"),
        ("Her MIL’s rules", "in_laws"),
        ("He gave me an ultimatum", "ultimatum"),
        ("My step-dad sold my bike", "stepfamily"),
        ("I pay the rent alone", "money"),
    ],
)
def test_a_subject_in_the_title_is_tagged(title, tag):
    assert tag in drama_of(title, FILLER).drama_tags + drama_of(title).drama_tags


@pytest.mark.parametrize(
    ("title", "tag"),
    [
        ("Pizza on my cheat day", "infidelity"),
        ("I cheated on a test", "infidelity"),
        ("I have never cheated", "infidelity"),
        ("I will go, and he will stay", "inheritance"),
        ("My first year in law school", "in_laws"),
        ("My mother in law moved in", "parents"),
        ("I was lying in bed", "deception"),
        ("I ate the last hot dog", "pets"),
    ],
)
def test_other_senses_and_denials_are_not_tagged(title, tag):
    assert tag not in drama_of(title).drama_tags


def test_a_long_story_must_return_to_its_subject():
    mention = "It was the week of the wedding. "
    assert drama_of("A long week", FILLER * 6 + mention).drama_tags == []
    assert drama_of("A long week", (FILLER * 2 + mention) * 3).drama_tags == ["wedding"]


def test_the_most_central_tag_comes_first():
    body = "The wedding is in May. The bride is nervous. My boss knows. The wedding matters."
    assert drama_of("Trouble with my boss and my coworker", body).drama_tags == ["workplace", "wedding"]
    assert drama_of("Trouble", body).drama_tags == ["wedding", "workplace"]


def test_viral_elements_come_from_the_text_and_the_crowd():
    assert drama_of("A quiet day", FILLER, score=40, num_comments=5, upvote_ratio=0.6).viral_elements == []
    body = f"{FILLER} Plot twist: she said it in front of everyone.\n\nUpdate: we talked."
    found = drama_of("A loud day", body, score=12_000, num_comments=3000, upvote_ratio=0.7).viral_elements
    crowd = {"divisive_verdict", "heated_debate", "mass_appeal"}
    assert set(found) - {"strong_hook"} == crowd | {"has_update", "plot_twist", "public_scene"}


def test_the_documented_vocabularies_are_the_codes():
    assert documented("Tags") == list(DRAMA_TAGS)
    assert documented("Viral elements") == list(VIRAL_ELEMENTS)
    assert documented("Conflict types") == list(get_args(ConflictType))


def test_the_card_is_fresh_and_its_figures_are_the_documented_ones():
    card = bundled_card("drama")
    assert card is not None, "the engine has changed: run `make train`"
    assert card.figures["hook_spearman"].value >= 0.28
    assert card.figures["betrayal_balanced_accuracy"].value >= 0.75
    documented_figures = section("accuracy.md", "Conflict type and hook")
    for name, figure in card.figures.items():
        assert f"| `{name}` | {figure.value:.3f} | {figure.rows:,} |" in documented_figures
