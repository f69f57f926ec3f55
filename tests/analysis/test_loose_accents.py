"""A made-up post is judged the same whether its accents are joined to their letters or not."""

import unicodedata

import pytest

from satirescout.analysis.drama import score_drama
from satirescout.analysis.similarity import Fingerprint
from satirescout.analysis.story_cards.post import post_card
from satirescout.analysis.story_value import story_value
from tests.analysis.drama_posts import FILLER, post

TITLE = "AITA for leaving my fiancée (29F) and her résumé at the café?"
BODY = "My fiancée's mother demanded that Renée pay for the soirée. " + FILLER * 6


def cast_and_places(story):
    card = post_card(story, 0)
    return card.cast, card.locations


@pytest.mark.parametrize("analysis", [score_drama, story_value, Fingerprint.of, cast_and_places])
def test_loose_accents_change_no_judgement(analysis):
    loose = post(unicodedata.normalize("NFD", TITLE), unicodedata.normalize("NFD", BODY))
    assert analysis(loose) == analysis(post(TITLE, BODY))
