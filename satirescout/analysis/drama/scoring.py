"""Score a post's drama: votes, conflict type, tags, hook and story value."""

from typing import TYPE_CHECKING

from satirescout.analysis.drama.conflict import conflict_type, possible_conflicts, read_conflict_type
from satirescout.analysis.drama.cues import Evidence, find_evidence
from satirescout.analysis.drama.features import features_of
from satirescout.analysis.drama.formula import drama_terms
from satirescout.analysis.drama.hook import hook_strength
from satirescout.analysis.drama.story import Story, read_story
from satirescout.analysis.drama.tags import find_tags
from satirescout.analysis.drama.viral import find_viral_elements
from satirescout.analysis.gibberish import why_story_not_language
from satirescout.analysis.linear import Features
from satirescout.analysis.reader.predictions import is_story, tropes_of, value_of
from satirescout.records import Drama
from satirescout.records.post import ConflictType, Post

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Reading


def score_drama(post: Post, reading: "Reading | None" = None) -> Drama:
    """With the model's reading, the conflict type comes from that, and so do the story's value and tropes."""
    story = read_story(post.content.title, post.content.selftext)
    evidence = find_evidence(story)
    tags = find_tags(story, evidence)
    features = features_of(story, evidence)
    hook = hook_strength(features)
    engagement = post.engagement
    terms = drama_terms(engagement.score, engagement.num_comments, engagement.upvote_ratio, len(tags))
    if reading:
        conflict = read_conflict_type(post.origin, reading, evidence)
    else:
        conflict = _conflict(post, story, features, evidence, tags)
    is_gibberish = why_story_not_language(post.title, post.text)
    return Drama(
        drama_score=terms.drama_score,
        base_drama=terms.base_drama,
        comment_density=terms.comment_density,
        conflict_bonus=terms.conflict_bonus,
        conflict_type=conflict,
        drama_tags=tags,
        hook_strength=hook,
        viral_elements=find_viral_elements(post, story, evidence, terms, hook),
        story_value=value_of(reading) if reading else None,
        is_story=False if is_gibberish else is_story(reading) if reading else None,
        tropes=tropes_of(reading) if reading else [],
    )


def _conflict(
    post: Post, story: Story, features: Features, evidence: Evidence, tags: list[str]
) -> ConflictType:
    subreddit = post.origin
    if story.was_cut and len(possible_conflicts(subreddit)) > 1:
        # An update is often where a suspicion turns out to be true.
        whole = read_story(post.content.title, post.content.selftext, keep_edits=True)
        evidence = find_evidence(whole)
        features, tags = features_of(whole, evidence), find_tags(whole, evidence)
    return conflict_type(subreddit, features, evidence, tags)
