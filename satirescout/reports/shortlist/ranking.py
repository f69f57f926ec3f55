"""Rank the library's stories, and pick a varied shortlist."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache

from satirescout.analysis.analysers import is_story
from satirescout.analysis.ranking import Weights
from satirescout.analysis.themes import theme_finder
from satirescout.core.config import Config
from satirescout.library.activity import Production
from satirescout.library.library import Library
from satirescout.library.stories import StoredStory
from satirescout.library.transfer.lines import SCOUT_DAY
from satirescout.library.withdrawals import Withdrawal
from satirescout.records.run import SourceReport
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.clusters import StoryCluster, cluster_of, cluster_stories
from satirescout.reports.shortlist.entries import Entry, RankedStory, Ranker, story_ref
from satirescout.reports.source_health import shortfalls
from satirescout.reports.trend_report import TrendReport, latest_report

SEEN_BEFORE_SCOUT = "scout/seen_before"
SEEN_AFTER_SCOUT = "scout/seen_after"

# Enough beyond the top for variety, and for a rising theme, to draw on.
_CANDIDATES_EACH, _FEWEST_CANDIDATES = 6, 120
# In points of score, for each earlier entry that has the same.
_SAME_SOURCE, _SAME_CONFLICT = 2.0, 2.0
_MOST_REPEATS_CHARGED = 4
_MOST_CANDIDATES = 2**31  # A database takes no limit of any size.
_WITHDRAWALS_SHOWN = timedelta(days=14)
_TRENDS_LAST = timedelta(days=14)


@dataclass(slots=True)
class Shortlist:
    entries: list[Entry]
    made_at: datetime
    held: int
    failed: list[SourceReport]
    """Those that have not been read whole since, and those that the latest day cut at a limit of requests."""
    trends: TrendReport | None
    withdrawn: list[Withdrawal] = field(default_factory=list)
    """Starred stories that their source has lately taken back."""
    productions: dict[str, Production] | None = None
    """By entry id, in a list of the starred stories."""

    @property
    def phrases(self) -> str:
        """Name the wording table with its title and count."""
        return "shortlist" if self.productions is None else "starred"

    @property
    def made_up(self) -> bool:
        return any(entry.made_up for entry in self.entries)


def build_shortlist(
    library: Library, config: Config, top: int = 10, chosen: list[StoryCluster] | None = None
) -> Shortlist:
    """List the best `top` stories, or those that `best_clusters` has already chosen."""
    trends = latest_report(library, config.lang)
    ranker = _ranker(library, config, trends)
    ranked = _best(library, ranker, top) if chosen is None else map(ranker.rank, chosen)
    entries = [ranker.entry(each) for each in ranked]
    return Shortlist(
        entries=entries,
        made_at=ranker.now,
        held=library.stories.count_held(),
        failed=shortfalls(library),
        trends=trends,
        withdrawn=library.records.withdrawn_stars(ranker.now - _WITHDRAWALS_SHOWN),
    )


def shortlist_of(library: Library, config: Config, clusters: Iterable[StoryCluster]) -> Shortlist:
    """List exactly these stories, best first."""
    ranker = _ranker(library, config, latest_report(library, config.lang))
    ranked = sorted(map(ranker.rank, clusters), key=lambda each: -each.score)
    withdrawn = library.records.withdrawn_stars(ranker.now - _WITHDRAWALS_SHOWN)
    return Shortlist(list(map(ranker.entry, ranked)), ranker.now, 0, [], None, withdrawn)


def best_clusters(
    library: Library, config: Config, top: int, *, as_if_whole: bool = False
) -> list[StoryCluster]:
    """Return what would be listed, without cards. With `as_if_whole`, a missing first part costs nothing."""
    ranker = _ranker(library, config, latest_report(library, config.lang))
    return [each.cluster for each in _best(library, ranker, top, as_if_whole=as_if_whole)]


def _best(library: Library, ranker: Ranker, top: int, *, as_if_whole: bool = False) -> list[RankedStory]:
    """What an earlier day's scout listed, and nobody starred, only fills the places that new stories leave."""
    spent, count = library.marks.used_or_rejected(), max(_FEWEST_CANDIDATES, _CANDIDATES_EACH * top)
    # The database cannot rank by a plug-in's parts, so they are given more to choose from.
    count *= 3 if ranker.parts else 1
    today = int(library.kv.get(SCOUT_DAY) or 0)

    def is_repeat(cluster: StoryCluster) -> bool:
        parts = (cluster.lead, *cluster.episodes)
        return cluster.verdict is None and all(0 < each.listed_on < today for each in parts)

    while True:
        best = library.stories.best(ranker.weights, ranker.now, min(count, _MOST_CANDIDATES))
        others = library.stories.best_beyond_reddit(ranker.weights, ranker.now, min(count, _MOST_CANDIDATES))
        best = list({each.number: each for each in best + others}.values())
        # Reading a candidate again may have shown that it is no story.
        stories = [each for each in best + library.stories.relatives(best) if is_story(each.story)]
        clusters = [each for each in cluster_stories(stories, spent) if not (each.is_spent or each.is_held)]
        if len(best) < count or sum(not is_repeat(each) for each in clusters) >= 2 * top:
            break
        count *= 4
    ranked = [ranker.rank(cluster, as_if_whole=as_if_whole) for cluster in clusters]
    chosen = _varied((each for each in ranked if not is_repeat(each.cluster)), top)
    return chosen + _varied((each for each in ranked if is_repeat(each.cluster)), top - len(chosen))


def entry_for(library: Library, config: Config, stored: StoredStory) -> Entry:
    """Any one story, on the list or not, with those of its relatives that the library knows."""
    return entries_for(library, config, [(stored, cluster_of(library, stored))])[0]


def entries_for(
    library: Library, config: Config, stories: Iterable[tuple[StoredStory, StoryCluster]]
) -> list[Entry]:
    """Build each story's own entry, whether or not it leads its cluster."""
    clusters = [
        cluster
        if cluster.lead.key == stored.key
        else replace(cluster, lead=stored, copies=[], episodes=[], is_held=stored.is_held)
        for stored, cluster in stories
    ]
    ranker = _ranker(library, config, latest_report(library, config.lang))
    return [ranker.entry(ranker.rank(cluster)) for cluster in clusters]


def _ranker(library: Library, config: Config, trends: TrendReport | None) -> Ranker:
    now = config.now()
    is_current = trends and trends.crawled and now - datetime.fromisoformat(trends.crawled) < _TRENDS_LAST
    return Ranker(
        weights=config.file.table("ranking", Weights, Weights()),
        now=now,
        rising=trends.rising if trends and is_current else {},
        themes=theme_finder(config.file),
        parts=config.plugin.ranking,
        votes_on=cache(library.stories.votes_on),
        t=Phrases(config.lang),
        seen_up_to=int(library.kv.get(SEEN_BEFORE_SCOUT) or 0),
    )


def _varied(ranked_stories: Iterable[RankedStory], top: int) -> list[RankedStory]:
    """Best first, but each pick makes its source and its kind of conflict a little less welcome."""
    queues: dict[tuple[str, str | None], list[RankedStory]] = {}
    for each in ranked_stories:
        story = each.cluster.lead.story
        queues.setdefault((story_ref(story).source, story.conflict_type), []).append(each)
    for queue in queues.values():
        queue.sort(key=lambda each: (each.score, -each.cluster.lead.number))
    repeats: Counter[str | None] = Counter()

    def appeal(kind: tuple[str, str | None]) -> float:
        source, conflict = (min(repeats[each], _MOST_REPEATS_CHARGED) for each in kind)
        return queues[kind][-1].score - _SAME_SOURCE * source - _SAME_CONFLICT * conflict

    chosen: list[RankedStory] = []
    while len(chosen) < top and (waiting := [kind for kind, queue in queues.items() if queue]):
        kind = max(waiting, key=appeal)
        chosen.append(queues[kind].pop())
        repeats.update(kind)
    return chosen
