"""Mask, flag and score stored stories again when the rules have changed, or a merge has changed their fields."""

from collections.abc import Callable, Collection, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from sqlalchemy import ColumnElement, delete, select, update

from satirescout.analysis.analysers import ScoreContext, analyser_for, flag_story
from satirescout.analysis.privacy import mask, mask_story
from satirescout.core.batches import batched
from satirescout.core.config import Config
from satirescout.library.clearances import check_clearances
from satirescout.library.database import Database
from satirescout.library.rows import StoredRow, row_of
from satirescout.library.rules import rules_version, versions_to_export, versions_to_list
from satirescout.library.schema import RECORDS_LOCK, records
from satirescout.records import RedditPost
from satirescout.records.deleted import is_deleted
from satirescout.records.kinds import story_kinds
from satirescout.records.post import Post
from satirescout.records.safety import SafetyFlag
from satirescout.records.story import Story
from satirescout.sources.satire.configured_sites import extra_sites
from satirescout.sources.satire.sites import site_for_url

# Each batch is committed, so an interrupted refresh goes on where it stopped.
_BATCH = 32
_SAME_SENTENCE = 0.6
_UNCHANGED = ("key", "run_id", "crawled_at", "field_times", "listed_on")


def _is_same_flag(first: SafetyFlag, second: SafetyFlag) -> bool:
    """Match flags across rules versions, which may mask one sentence differently. The older must not be kept."""
    likeness = SequenceMatcher(None, first.evidence.split(), second.evidence.split()).ratio()
    return first.category == second.category and likeness >= _SAME_SENTENCE


def is_no_longer_kept(story: Story) -> bool:
    """Tell whether today's filter drops what an earlier release kept: a profile's post, or a wiped one."""
    is_wiped = isinstance(story, Post) and any(map(is_deleted, (story.title, story.text)))
    return is_wiped or (isinstance(story, RedditPost) and story.is_on_a_profile)


class Refresher:
    def __init__(self, database: Database, config: Config) -> None:
        self._database, self._config = database, config
        self.on_progress: Callable[[int, int], None] = lambda done, total: None

    def for_listing(self, condition: ColumnElement[bool]) -> None:
        """Refresh the matching stories that today's rules and the configured engine have not read."""
        self._refresh(condition, versions_to_list(self._config))
        self.check_clearances(condition)

    def check_clearances(self, condition: ColumnElement[bool]) -> None:
        """Hold again each matching story that has gained evidence since it was cleared."""
        check_clearances(
            self._database, lambda story: analyser_for(story).flag(story, self._config), condition
        )

    def for_export(self, kind: str | None = None) -> None:
        """Refresh every story that today's rules have not read, with either engine."""
        self._refresh(records.c.kind.in_([kind] if kind else story_kinds()), versions_to_export())

    def for_export_of(self, keys: Sequence[str]) -> None:
        for batch in batched(keys):
            self._refresh(records.c.key.in_(batch), versions_to_export())

    def _refresh(self, condition: ColumnElement[bool], current: Collection[str]) -> None:
        stale = (condition, records.c.kind != "trend", records.c.rules.not_in(current))
        # A crawl may write a row meanwhile, which is then left for another round.
        while numbers := self._database.values(select(records.c.number).where(*stale)):
            for start in range(0, len(numbers), _BATCH):
                self._refresh_batch(numbers[start : start + _BATCH])
                self.on_progress(min(start + _BATCH, len(numbers)), len(numbers))

    def _refresh_batch(self, numbers: Sequence[int]) -> None:
        query = select(records.c.number, records.c.kind, records.c.document)
        rows = self._database.rows(query.where(records.c.number.in_(numbers)))
        changes = [self._columns(self._database.parse(story_kinds()[row.kind], row.document)) for row in rows]
        with self._database.writing(RECORDS_LOCK) as connection:
            for row, columns in zip(rows, changes, strict=True):
                as_read = (records.c.number == row.number, records.c.document == row.document)
                change = update(records).values(columns) if columns else delete(records)
                connection.execute(change.where(*as_read))

    def _columns(self, story: Story) -> StoredRow | None:
        """Return None for a story that today's filter would not keep."""
        if is_no_longer_kept(story):
            return None
        self._analyse(story)
        row = row_of(story, "", rules=rules_version(self._config))
        return {name: value for name, value in row.items() if name not in _UNCHANGED}

    def _analyse(self, story: Story) -> None:
        analyser, before = analyser_for(story), (story.title, story.text)
        # The stored text cannot bring these flags back, as their evidence was edited out.
        texts = "\n".join([story.title, story.text or "", *story.comment_texts])
        edited_out = [
            flag.model_copy(update={"evidence": mask(flag.evidence)})
            for flag in (story.safety.flags if story.safety else ())
            if flag.evidence.strip("…") not in texts
        ]
        if isinstance(story, Post):
            story.drop_deleted_comments()
        mask_story(story)
        safety = flag_story(story, self._config)
        for flag in sorted(edited_out, key=lambda flag: (flag.category, flag.evidence)):
            if not any(_is_same_flag(flag, each) for each in safety.flags):
                safety.flags, safety.needs_review = [*safety.flags, flag], True
        # A language model's analysis cannot be made again here. It stays, unless it may quote what is now masked.
        if getattr(story, "engine", None) != "llm" or (story.title, story.text) != before:
            analyser.score(story, self._scoring)
            story.notes = list(dict.fromkeys(story.notes))

    @cached_property
    def _scoring(self) -> ScoreContext:
        sites = extra_sites(self._config.file)
        return ScoreContext(
            self._config, lambda url: site.language if (site := site_for_url(url, sites)) else None
        )
