"""Story cards: how a story would play, told in its own words."""

from satirescout.analysis.story_cards.reddit import reddit_card
from satirescout.analysis.story_cards.satire import satire_card
from satirescout.records.reddit import RedditPost
from satirescout.records.satire import SatirePiece
from satirescout.records.story_card import StoryCard

__all__ = ["story_card"]


def story_card(story: RedditPost | SatirePiece, updates: int = 0) -> StoryCard:
    """`updates` counts the later episodes known. The link, rights and generated notes are left empty."""
    return reddit_card(story, updates) if isinstance(story, RedditPost) else satire_card(story)
