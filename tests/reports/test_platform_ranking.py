from datetime import timedelta
from zlib import crc32

import pytest

from satirescout.analysis.ranking import Weights
from satirescout.reports.shortlist.ranking import entry_for
from satirescout.sources.story_items import story_from
from tests.reports.libraries import CONFIG, store
from tests.support.scenes import NOW
from tests.support.story_sites import STORIES


def story(platform, number, days=7, **fields):
    given = {
        "title": f"My sister sold car {crc32(f'{platform}{number}'.encode()) % 900 + 100}",
        "text": STORIES["lemmy"],
        "url": f"https://pond.test/{number}",
    }
    published = NOW - timedelta(days=days)
    return story_from(
        {"platform": platform, "id": number, "published_at": published, **given, **fields}, NOW, "file"
    )


def scores(library, *ids):
    return [entry_for(library, CONFIG, library.stories.find(each)).score for each in ids]


def test_votes_count_by_their_rank_on_the_platform(library):
    small = [story("small", n, score=n) for n in (1, 2, 3)]
    large = [story("large", n, score=5000 * n, community="pond") for n in (1, 2, 3)]
    store(library, *small, *large, story("silent", 1))
    low, middle, high = scores(library, "small:1", "small:2", "small:3")
    assert low < middle < high
    assert scores(library, "large:1", "large:3", "silent:1") == pytest.approx([low, high, middle])
    assert small[2].drama.drama_score < large[0].drama.drama_score


def test_an_archives_story_is_not_buried_for_its_age(library):
    store(library, story("forum", 1), story("forum", 2, days=3000), story("stackexchange", 1, days=3000))
    week_old, old, archived = scores(library, "forum:1", "forum:2", "stackexchange:1")
    assert old < archived == pytest.approx(week_old)
    candidates = library.stories.best_beyond_reddit(Weights(), NOW, 2)
    assert {each.key for each in candidates} == {"forum:1", "stackexchange:1"}
