"""Score a cluster of stories, and build its shortlist entry with reasons and a card."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel

from satirescout.analysis.analysers import story_card
from satirescout.analysis.platforms import (
    ARCHIVES,
    TIMELESS_FRESHNESS,
    drama_part,
    is_timeless,
    vote_rank,
    votes_of,
)
from satirescout.analysis.ranking import Weights, freshness, score
from satirescout.analysis.themes import ThemeFinder
from satirescout.core import sample
from satirescout.core.errors import UsageError
from satirescout.core.plugins import RankingPart
from satirescout.library.stories import StoredStory
from satirescout.records import SatirePiece
from satirescout.records.post import Post
from satirescout.records.story import Story
from satirescout.records.story_card import StoryCard
from satirescout.records.story_record import StoryRecord
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.clusters import StoryCluster
from satirescout.reports.shortlist.taste import Taste

_STRONG_HOOK = 7
_HEATED = 60
_WELL_RANKED = 0.75
_FRESH_DAYS = 7
_INCOMPLETE_SHARE = 0.7
_SHARE_ALIKE = re.compile(r"\bSA\b|share.?alike", re.IGNORECASE)


class StoryRef(BaseModel):
    id: str
    title: str
    source: str
    source_url: str


class Episode(StoryRef):
    payoff: str | None


class Entry(StoryRef):
    kind: str
    score: float
    reasons: list[str]
    card: StoryCard
    conflict_type: str | None
    """For satire, its `satire_type`."""
    premise: str | None
    """For satire, its `absurd_premise`."""
    published_at: str | None
    episodes: list[Episode]
    copies: list[StoryRef]
    is_new: bool
    starred: bool
    made_up: bool
    is_incomplete: bool = False
    """It is a later part, and its first part was not found."""
    taste: float = 0
    """The points that the team's marks have added to `score`, or taken from it."""
    rising_themes: list[str] = []


def story_ref(story: Story) -> StoryRef:
    return StoryRef(id=story.id, title=story.title, source=story.origin_label, source_url=story.url)


def _share(part: RankingPart, story: Story) -> float:
    try:
        share = float(part.score(story) or 0)
    except Exception as error:
        raise UsageError(
            f"the ranking part {part.name} raised {type(error).__name__} on {story.id}"
        ) from None
    if not 0 <= share <= 1:
        raise UsageError(f"the ranking part {part.name} gave {share:g} for {story.id}; it must give 0 to 1")
    return share


@dataclass(frozen=True, slots=True)
class RankedStory:
    cluster: StoryCluster
    score: float
    """That of its best member, so that a strong update lifts its original."""
    rising_themes: list[str]
    taste: float = 0
    """The part of `score` that comes from the team's marks."""


@dataclass(frozen=True, slots=True)
class Ranker:
    weights: Weights
    now: datetime
    rising: Mapping[str, float]
    """The themes that are gaining, with their weekly growth."""
    themes: ThemeFinder
    t: Phrases
    parts: Sequence[RankingPart] = ()
    votes_on: Callable[[str], Sequence[int]] = lambda platform: ()
    seen_up_to: int = 0
    """The last story stored before the latest scout."""
    taste: Taste | None = None

    def rank_all(self, clusters: Sequence[StoryCluster], *, as_if_whole: bool = False) -> list[RankedStory]:
        if self.taste:
            self.taste.weigh(cluster.lead.number for cluster in clusters)
        return [self.rank(cluster, as_if_whole=as_if_whole) for cluster in clusters]

    def rank(self, cluster: StoryCluster, *, as_if_whole: bool = False) -> RankedStory:
        themed = [(each, self._rising(each.story)) for each in cluster.members]
        best = max(self._score(each, bool(themes)) for each, themes in themed)
        if self.parts:
            earned = sum(100 * part.weight * _share(part, cluster.lead.story) for part in self.parts)
            best = round((best + earned) / (1 + sum(part.weight for part in self.parts)), 2)
        if cluster.is_incomplete and not as_if_whole:
            best = round(best * _INCOMPLETE_SHARE, 2)
        moved = min(100 - best, max(-best, self.taste.points(cluster.lead.number))) if self.taste else 0
        # Under a point is not worth a reason, and no score moves without one.
        moved = round(moved, 2) if abs(moved) >= 1 else 0
        rising = list(dict.fromkeys(theme for _, themes in themed for theme in themes))
        return RankedStory(cluster, round(best + moved, 2), rising, moved)

    def entry(self, ranked: RankedStory) -> Entry:
        cluster = ranked.cluster
        story = cluster.lead.story
        ref = story_ref(story)
        card = story_card(story, updates=len(cluster.episodes))
        card.source_url = ref.source_url
        card.rights = self._rights(story)
        first_seen = min(each.number for each in (cluster.lead, *cluster.copies))
        reasons = list(self._reasons(cluster, ranked.rising_themes))
        if self.taste and ranked.taste:
            reasons.append(self.taste.reason(cluster.lead.number, ranked.taste, self.t))
        return Entry(
            **ref.model_dump(),
            kind=story.kind,
            score=ranked.score,
            reasons=reasons,
            card=card,
            conflict_type=story.conflict_type,
            premise=story.absurd_premise if isinstance(story, SatirePiece) else None,
            published_at=story.published_at,
            episodes=[
                Episode(**story_ref(each.story).model_dump(), payoff=story_card(each.story).payoff)
                for each in cluster.episodes
            ],
            copies=[story_ref(each.story) for each in cluster.copies],
            is_new=max([first_seen, *(each.number for each in cluster.episodes)]) > self.seen_up_to,
            starred=cluster.verdict == "starred",
            made_up=sample.NOTE in story.notes,
            is_incomplete=cluster.is_incomplete,
            taste=ranked.taste,
            rising_themes=ranked.rising_themes,
        )

    def _rights(self, story: Story) -> str:
        t, source = self.t, story.source if isinstance(story, StoryRecord) else None
        if source is None or source.licence is None:
            lines = [t("card.rights_publisher" if story.is_fiction else "card.rights_author")]
        else:
            lines = [t("card.licence", licence=source.licence.rstrip("."))]
            lines += [t("card.share_alike")] * bool(_SHARE_ALIKE.search(source.licence))
        if source and source.credit:
            lines.append(t("card.credit", credit=source.credit))
        return t("common.space").join(lines)

    def _score(self, stored: StoredStory, has_rising_theme: bool) -> float:
        story, features, fresh = stored.story, stored.features, freshness(self._age(stored), self.weights)
        if isinstance(story, StoryRecord):
            features = features._replace(drama=drama_part(self._vote_rank(story)))
        if is_timeless(story):
            fresh = max(fresh, TIMELESS_FRESHNESS)
        return score(features, fresh, has_rising_theme, self.weights)

    def _vote_rank(self, story: StoryRecord) -> float:
        votes = votes_of(story.engagement.score, story.engagement.num_comments)
        return vote_rank(votes, self.votes_on(story.platform))

    def _age(self, stored: StoredStory) -> float | None:
        return None if stored.published_at is None else self.now.timestamp() - stored.published_at

    def _rising(self, story: Story) -> list[str]:
        if not self.rising:
            return []
        # The title alone: in a long text, some trope's words nearly always meet by chance.
        themes = self.themes.find(story.title) + ["revenge"] * (story.conflict_type == "revenge")
        return [theme for theme in themes if theme in self.rising]

    def _reasons(self, cluster: StoryCluster, rising_themes: list[str]) -> Iterator[str]:
        t, lead = self.t, cluster.lead
        story = lead.story
        if cluster.is_incomplete:
            yield t("reason.incomplete")
        if isinstance(story, SatirePiece):
            yield from self._of_piece(story)
        elif isinstance(story, Post):
            yield from self._of_post(story, lead)
        yield from (t("reason.part", name=part.name) for part in self.parts if _share(part, story) >= 0.5)
        if cluster.episodes:
            yield t("reason.episodes", count=len(cluster.episodes))
        for theme in rising_themes:
            yield t("reason.theme", theme=t.term("theme", theme), growth=f"{self.rising[theme]:.1f}")
        if (age := self._age(lead)) is not None and age < _FRESH_DAYS * 86_400:
            days = int(max(0, age) // 86_400)
            yield t("reason.days_old", count=days) if days else t("reason.today")
        if cluster.copies:
            yield t("reason.copies", count=len(cluster.copies))

    def _of_post(self, post: Post, stored: StoredStory) -> Iterator[str]:
        t, drama, votes = self.t, post.drama, post.engagement
        value = round(1 + 4 * stored.features.story_value, 1)
        band = "strong" if value >= 3.3 else "promising" if value >= 2.7 else "slight"
        yield t(f"reason.value_{band}", value=value) if post.text else t("reason.no_text")
        if drama and drama.drama_tags:
            yield t("reason.about", tags=t.terms("tag", drama.drama_tags[:3]))
        if drama and drama.drama_score >= _HEATED and votes.num_comments and votes.score:
            key = "reason.divisive" if "divisive_verdict" in drama.viral_elements else "reason.heated"
            yield t(key, comments=t.amount(votes.num_comments), votes=t.amount(votes.score))
        if isinstance(post, StoryRecord) and self._vote_rank(post) >= _WELL_RANKED:
            yield t("reason.well_ranked", platform=post.platform)
        if isinstance(post, StoryRecord) and post.platform in ARCHIVES and post.published_at:
            yield t("reason.archive", year=post.published_at[:4])
        if drama and drama.hook_strength >= _STRONG_HOOK:
            yield t("reason.hook", hook=f"{drama.hook_strength:g}")

    def _of_piece(self, piece: SatirePiece) -> Iterator[str]:
        yield self.t(f"reason.sketch_{piece.adaptation_value or 'unknown'}")
        if piece.absurdity_score is not None:
            yield self.t("reason.absurdity", score=f"{piece.absurdity_score:g}")
        if piece.evergreen:
            yield self.t("reason.evergreen")
