"""Every story written here is made up."""

import gzip
import json
from statistics import correlation, quantiles

import pytest

from satirescout.analysis.drama.story import read_story
from tests.analysis.drama_posts import FILLER, drama_of
from training.labelled import is_held_out

TITLE = "AITA for leaving early?"


@pytest.mark.parametrize(
    "label",
    [
        "\n\nEdit:",
        "\n\n**EDIT 2**",
        "\nUpdate -",
        "\n\nETA:",
        "\n\nFinal update\n",
        "\n\nEdited to add",
        " Edit:",
    ],
)
def test_later_edits_are_cut(label):
    edited = f"{FILLER}{label} thanks for the gold, my wife and daughter are furious."
    assert read_story(TITLE, edited).body_words == read_story(TITLE, FILLER).body_words
    assert drama_of(TITLE, edited).hook_strength == drama_of(TITLE, FILLER).hook_strength


@pytest.mark.parametrize(
    "ending", ["I edit films for a zebra.", "\n\nEditing is hard for a zebra.", "Credit: zebra"]
)
def test_the_word_edit_alone_cuts_nothing(ending):
    assert "zebra" in read_story(TITLE, FILLER + ending).body_words


@pytest.mark.parametrize(
    "opening", ["Edit: thanks for the gold, everyone!\n\n", f"Update: gold.\n\n{FILLER}\n\nOriginal post:\n"]
)
def test_a_post_that_opens_with_an_edit_keeps_its_story(opening):
    story = read_story(TITLE, f"{opening}{FILLER}\n\nEdit 2: more gold")
    assert story.body_words == read_story(TITLE, FILLER).body_words


def test_a_post_that_is_an_update_keeps_its_story():
    story = read_story("UPDATE: the river walk", f"{FILLER}\n\nUpdate: a zebra came.\n\nEdit: gold")
    assert story.body_words[-3:] == ["a", "zebra", "came"]
    assert "river" in read_story(TITLE, f"Update: {FILLER}").body_words


def test_votes_do_not_move_the_hook():
    popular = drama_of(TITLE, FILLER, score=30_000, num_comments=4000)
    assert popular.hook_strength == drama_of(TITLE, FILLER).hook_strength


def test_a_title_alone_is_ranked():
    strong = drama_of("AITA for telling my wife that our daughter can't wear that to the wedding?")
    assert strong.hook_strength > 7 > 4 > drama_of("A question").hook_strength


def test_hooks_spread_and_follow_comments_on_held_out_posts(labelled):
    with gzip.open(labelled / "stories" / "aita.jsonl.gz") as lines:
        rows = [row for row in map(json.loads, lines) if is_held_out(row["id"])]
    hooks = [drama_of(row["title"], row["body"]).hook_strength for row in rows]
    low, middle, high = quantiles(hooks, n=4)
    assert low < 3 < middle < 6.5 < high
    ranks = [_ranks(hooks), _ranks([row["num_comments"] for row in rows])]
    assert correlation(*ranks) >= 0.28


def _ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]
