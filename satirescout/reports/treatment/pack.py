"""Gather a writer's pack from the library: card, full text, episodes, best comments, rights and holds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel

from satirescout.analysis.similarity import is_sequel
from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from satirescout.library.activity import Production
from satirescout.library.clearances import flags_in
from satirescout.library.generated_texts import GeneratedText
from satirescout.library.keys import key_of_id, key_of_spelling
from satirescout.library.library import Library
from satirescout.library.marks import USED_OR_REJECTED
from satirescout.library.stories import StoredStory
from satirescout.records.post import Post
from satirescout.records.safety import SafetyFlag
from satirescout.records.treatment import GeneratedTreatment
from satirescout.reports.desk.states import states_of
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.clusters import cluster_of
from satirescout.reports.shortlist.entries import Entry
from satirescout.reports.shortlist.outlines import attach_outlines
from satirescout.reports.shortlist.ranking import shortlist_of

MOST_COMMENTS = 10


class Hold(BaseModel):
    id: str
    title: str
    flags: list[SafetyFlag]
    is_left_out: bool
    """It is a later episode or a copy, and its text is not in the pack."""


class PackComment(BaseModel):
    story_id: str
    body: str
    score: int | None
    is_by_author: bool


@dataclass(slots=True)
class Pack:
    entry: Entry
    parts: list[StoredStory]
    """The story, then its later episodes."""
    is_held: bool
    holds: list[Hold]
    verdict: str | None
    production: Production
    made_at: datetime
    generated: GeneratedText | None = None
    failure: str | None = None
    """Why the language model wrote nothing just now."""

    @property
    def treatment(self) -> GeneratedTreatment | None:
        return GeneratedTreatment.model_validate_json(self.generated.document) if self.generated else None

    @property
    def is_outdated(self) -> bool:
        return self.generated is not None and not self.generated.is_current(self.parts)

    @property
    def comments(self) -> list[PackComment]:
        """List the best comments of all parts by votes. Those without a count keep the source's order."""
        comments = [
            PackComment(
                story_id=post.id,
                body=comment.body,
                score=comment.score,
                is_by_author=comment.author is not None and comment.author == post.author,
            )
            for post in (part.story for part in self.parts)
            if isinstance(post, Post)
            for comment in post.comments
            if comment.body
        ]
        return sorted(comments, key=lambda comment: -(comment.score or 0))[:MOST_COMMENTS]

    def notices(self, t: Phrases) -> Iterator[str]:
        """Yield what a writer should know before starting, apart from the holds."""
        if self.entry.made_up:
            yield t("common.made_up")
        if self.verdict in USED_OR_REJECTED:
            yield t(f"pack.{self.verdict}")
        if self.entry.is_incomplete:
            yield t("reason.incomplete")
        cleared = (flag.category for part in self.parts if not part.is_held for flag in flags_in(part.story))
        if categories := list(dict.fromkeys(cleared)):
            yield t("pack.cleared", categories=t.terms("flag", list(categories)))
        if self.failure:
            yield t("pack.failure", cause=self.failure)
        if self.is_outdated:
            yield t("pack.outdated")
        if treatment := self.treatment:
            if (count := len(treatment.episodes)) != treatment.episodes_requested:
                yield t("pack.other_count", count=count, requested=treatment.episodes_requested)
            if treatment.names_masked:
                yield t("pack.names_masked", count=treatment.names_masked)


def build_pack(library: Library, config: Config, stored: StoredStory) -> Pack:
    """Build the whole story's pack, from whichever of its copies or episodes is given. This calls no model."""
    cluster = cluster_of(library, stored)
    parts = [cluster.lead, *cluster.episodes]
    keys = {part.key for part in parts}
    (entry,) = shortlist_of(library, config, [cluster]).entries
    (state,) = states_of(library, [stored], cluster.everyone)
    holds = [
        Hold(
            id=each.story.id,
            title=each.story.title,
            flags=flags_in(each.story),
            is_left_out=each.key not in keys,
        )
        for each in state.cluster.everyone
        if each.is_held and (state.cluster.is_held or is_sequel(each.story) or each.key == stored.key)
    ]
    is_held = cluster.is_held or state.cluster.is_held
    pack = Pack(entry, parts, is_held, holds, state.verdict, state.production, config.now())
    if not is_held:
        attach_outlines([entry], library, config.lang)
        generated = library.generated.find_all([cluster.lead.key], "treatment", config.lang).get(
            cluster.lead.key
        )
        # It must not retell an episode that has been held since.
        pack.generated = generated if generated and keys.issuperset(generated.sources) else None
    return pack


def refuse_if_withdrawn(library: Library, story_id: str, t: Phrases) -> None:
    """Raise UsageError, with the reason, for a story that its source took back or that was purged."""
    keys = []
    for key_of in (key_of_id, key_of_spelling):
        with suppress(ValueError):
            keys.append(key_of(story_id))
    if reason := library.records.withdrawal_reason(keys):
        raise UsageError(t(f"pack.withdrawn_{reason}", id=story_id))
