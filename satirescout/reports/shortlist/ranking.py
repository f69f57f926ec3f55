"""Rank the library's stories, and pick a varied shortlist."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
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
from satirescout.reports.shortlist.briefs import Brief, Section, fitting, standing_briefs, theme_brief
from satirescout.reports.shortlist.clusters import StoryCluster, cluster_of, cluster_stories
from satirescout.reports.shortlist.entries import Entry, RankedStory, Ranker, story_ref
from satirescout.reports.shortlist.taste import POOL, Taste, marks_to_learn_from
from satirescout.reports.source_health import shortfalls
from satirescout.reports.trend_report import TrendReport, latest_report

SEEN_BEFORE_SCOUT = "scout/seen_before"
SEEN_AFTER_SCOUT = "scout/seen_after"

# Enough beyond the top for variety, and for a rising theme, to draw on.
_CANDIDATES_EACH, _FEWEST_CANDIDATES = 6, 120
# In points of score, for each earlier entry that has the same.
_SAME_SOURCE, _SAME_CONFLICT = 2.0, 2.0
_MOST_REPEATS_CHARGED = 4
# Every fifth place is filled without taste, which could otherwise never learn of anything new.
_WITHOUT_TASTE_EVERY = 5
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
    brief: str | None = None
    """What its entries were chosen to fit, in a list for one brief."""
    sections: list[Section] = field(default_factory=list)

    @property
    def every_entry(self) -> list[Entry]:
        return [*self.entries, *(entry for section in self.sections for entry in section.entries)]

    def listed_above(self, section: Section) -> list[Entry]:
        return [entry for entry in self.every_entry if entry.id in section.listed_above]

    def by_rising_theme(self) -> list[tuple[str, str, list[Entry]]]:
        """Return each rising theme, the fastest first, with a brief for it and the entries that fit it."""
        rising = self.trends.rising if self.trends else {}
        return [
            (theme, theme_brief(theme), [entry for entry in self.every_entry if theme in entry.rising_themes])
            for theme in sorted(rising, key=lambda theme: -rising[theme])
        ]

    @property
    def phrases(self) -> str:
        """Name the wording table with its title and count."""
        return "brief" if self.brief else "shortlist" if self.productions is None else "starred"

    @property
    def made_up(self) -> bool:
        return any(entry.made_up for entry in self.every_entry)


def build_shortlist(
    library: Library,
    config: Config,
    top: int = 10,
    chosen: list[StoryCluster] | None = None,
    *,
    brief: str | None = None,
    with_taste: bool = True,
    unlearned: Collection[str] = (),
) -> Shortlist:
    """List the best `top` stories, or those that `best_clusters` has already chosen, or the best for a brief.

    The marks on the `unlearned` keys teach taste nothing.
    """
    trends = latest_report(library, config.lang)
    ranker = _ranker(library, config, trends, with_taste=with_taste, unlearned=unlearned)
    sections = []
    if brief:
        entries = _for_brief(ranker, brief, fitting(library, ranker, brief, top)[:top])
    else:
        ranked = _best(library, ranker, top) if chosen is None else ranker.rank_all(chosen)
        entries = list(map(ranker.entry, ranked))
        for entry in entries[_WITHOUT_TASTE_EVERY - 1 :: _WITHOUT_TASTE_EVERY]:
            entry.reasons += [ranker.t("taste.variety")] * (entry.taste < 0)
        sections = [
            Section(brief=each, entries=_for_brief(ranker, each.text, own), listed_above=above)
            for each, own, above in _briefed(library, config, ranker, [each.cluster for each in ranked])
        ]
    return Shortlist(
        entries=entries,
        made_at=ranker.now,
        held=library.stories.count_held(),
        failed=shortfalls(library),
        trends=trends,
        withdrawn=library.records.withdrawn_stars(ranker.now - _WITHDRAWALS_SHOWN),
        brief=brief,
        sections=sections,
    )


def shortlist_of(library: Library, config: Config, clusters: Iterable[StoryCluster]) -> Shortlist:
    """List exactly these stories, best first."""
    ranker = _ranker(library, config, latest_report(library, config.lang))
    ranked = sorted(ranker.rank_all(list(clusters)), key=lambda each: -each.score)
    withdrawn = library.records.withdrawn_stars(ranker.now - _WITHDRAWALS_SHOWN)
    return Shortlist(list(map(ranker.entry, ranked)), ranker.now, 0, [], None, withdrawn)


def best_clusters(
    library: Library, config: Config, top: int, *, as_if_whole: bool = False
) -> list[StoryCluster]:
    """Return what would be listed, without cards. With `as_if_whole`, a missing first part costs nothing."""
    ranker = _ranker(library, config, latest_report(library, config.lang))
    return [each.cluster for each in _best(library, ranker, top, as_if_whole=as_if_whole)]


def brief_clusters(library: Library, config: Config, listed: Sequence[StoryCluster]) -> list[StoryCluster]:
    """Return what the standing briefs would add to these stories, without cards."""
    if not standing_briefs(config):
        return []
    ranker = _ranker(library, config, latest_report(library, config.lang))
    return [each.cluster for _, own, _ in _briefed(library, config, ranker, listed) for each in own]


def _briefed(
    library: Library, config: Config, ranker: Ranker, listed: Sequence[StoryCluster]
) -> Iterator[tuple[Brief, list[RankedStory], list[str]]]:
    """Yield each standing brief with its own stories, and the ids of those that fit it higher on the page."""
    shown = {member.key: cluster.lead.story.id for cluster in listed for member in cluster.everyone}

    def shown_as(ranked: RankedStory) -> str | None:
        return next((shown[each.key] for each in ranked.cluster.everyone if each.key in shown), None)

    for brief in standing_briefs(config):
        found = fitting(library, ranker, brief.text, brief.top, _repeat_test(library))
        own = [each for each in found if not shown_as(each)][: brief.top]
        yield brief, own, list(filter(None, map(shown_as, found[: 2 * brief.top])))
        shown |= {member.key: each.cluster.lead.story.id for each in own for member in each.cluster.everyone}


def _for_brief(ranker: Ranker, brief: str, ranked: Iterable[RankedStory]) -> list[Entry]:
    entries = list(map(ranker.entry, ranked))
    for entry in entries:
        entry.reasons.insert(0, ranker.t("brief.reason", brief=brief))
    return entries


def _repeat_test(library: Library) -> Callable[[StoryCluster], bool]:
    """Tell whether an earlier day's scout listed a story, and nobody starred it."""
    today = int(library.kv.get(SCOUT_DAY) or 0)
    return lambda cluster: (
        cluster.verdict is None
        and all(0 < each.listed_on < today for each in (cluster.lead, *cluster.episodes))
    )


def _best(library: Library, ranker: Ranker, top: int, *, as_if_whole: bool = False) -> list[RankedStory]:
    """What an earlier day's scout listed, and nobody starred, only fills the places that new stories leave."""
    spent, count = library.marks.used_or_rejected(), max(_FEWEST_CANDIDATES, _CANDIDATES_EACH * top)
    # The database cannot rank by a plug-in's parts, so they are given more to choose from.
    count *= 3 if ranker.parts else 1
    is_repeat = _repeat_test(library)
    while True:
        best = library.stories.best(ranker.weights, ranker.now, min(count, _MOST_CANDIDATES))
        others = library.stories.best_beyond_reddit(ranker.weights, ranker.now, min(count, _MOST_CANDIDATES))
        best = list({each.number: each for each in best + others}.values())
        if ranker.taste:
            known = {each.number for each in best}
            favourites = ranker.taste.favourites(count // 2)
            best += library.stories.with_numbers([each for each in favourites if each not in known])
        # Reading a candidate again may have shown that it is no story.
        stories = [each for each in best + library.stories.relatives(best) if is_story(each.story)]
        clusters = [each for each in cluster_stories(stories, spent) if not (each.is_spent or each.is_held)]
        if len(best) < count or sum(not is_repeat(each) for each in clusters) >= 2 * top:
            break
        count *= 4
    ranked = ranker.rank_all(clusters, as_if_whole=as_if_whole)
    chosen = _varied((each for each in ranked if not is_repeat(each.cluster)), top)
    return chosen + _varied(
        (each for each in ranked if is_repeat(each.cluster)), top - len(chosen), len(chosen)
    )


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
    return list(map(ranker.entry, ranker.rank_all(clusters)))


def _ranker(
    library: Library,
    config: Config,
    trends: TrendReport | None,
    *,
    with_taste: bool = True,
    unlearned: Collection[str] = (),
) -> Ranker:
    now, weights, taste = config.now(), config.file.table("ranking", Weights, Weights()), None
    if with_taste and weights.taste and (verdicts := marks_to_learn_from(library, unlearned)):
        taste = Taste(library, verdicts, weights.taste, library.stories.best_scores(weights, now, POOL))
    is_current = trends and trends.crawled and now - datetime.fromisoformat(trends.crawled) < _TRENDS_LAST
    return Ranker(
        weights=weights,
        taste=taste,
        now=now,
        rising=trends.rising if trends and is_current else {},
        themes=theme_finder(config.file),
        parts=config.plugin.ranking,
        votes_on=cache(library.stories.votes_on),
        t=Phrases(config.lang),
        seen_up_to=int(library.kv.get(SEEN_BEFORE_SCOUT) or 0),
    )


def _varied(ranked_stories: Iterable[RankedStory], top: int, places_filled: int = 0) -> list[RankedStory]:
    """Best first, but each pick makes its source and its kind of conflict a little less welcome."""
    queues: dict[tuple[str, str | None], list[RankedStory]] = {}
    for each in ranked_stories:
        story = each.cluster.lead.story
        queues.setdefault((story_ref(story).source, story.conflict_type), []).append(each)
    for queue in queues.values():
        queue.sort(key=lambda each: (-each.score, each.cluster.lead.number))
    has_taste = any(each.taste for queue in queues.values() for each in queue)
    repeats: Counter[str | None] = Counter()
    chosen: list[RankedStory] = []
    while len(chosen) < top and any(queues.values()):
        is_without_taste = has_taste and (places_filled + len(chosen) + 1) % _WITHOUT_TASTE_EVERY == 0
        offers = []
        for kind, queue in queues.items():
            source, conflict = (min(repeats[each], _MOST_REPEATS_CHARGED) for each in kind)
            charge = _SAME_SOURCE * source + _SAME_CONFLICT * conflict
            for at, each in enumerate(queue if is_without_taste else queue[:1]):
                offers.append((each.score - each.taste * is_without_taste - charge, kind, at))
        _, kind, at = max(offers, key=lambda offer: offer[0])
        chosen.append(queues[kind].pop(at))
        repeats.update(kind)
    return chosen
