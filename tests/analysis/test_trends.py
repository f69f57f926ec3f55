from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.trends import HISTORY_DAYS, Observation, build_trends, direction_of, observe
from satirescout.records.raw_trend import RawTrend

NOW = datetime(2026, 3, 20, 9, tzinfo=UTC)


def seen(item="moon", **fields):
    base = RawTrend(
        "tiktok", "US", "hashtag", item, f"#{item}", "https://example.com/t", volume=5, unit="views"
    )
    return replace(base, **fields)


def find_themes(text):
    return [theme for theme in ("revenge", "vampire_love") if theme[:7] in text.lower()]


def built(raw_trend, past=None):
    """`past` is a count by days ago."""
    history = [Observation(raw_trend.trend_id, NOW - timedelta(ago), n, n) for ago, n in (past or {}).items()]
    return build_trends([("route", raw_trend)], {raw_trend.trend_id: history}, NOW, find_themes)[0]


def days(values, lag=1):
    return {NOW.date() - timedelta(lag + back): value for back, value in enumerate(reversed(values))}


def assert_no_growth(trend, reason):
    assert (trend.growth_7d, trend.growth_basis, trend.forecast_7d) == (None, None, None)
    assert (trend.direction, trend.confidence) == ("unknown", "low")
    assert any("growth_7d" in note and reason in note for note in trend.notes)


@pytest.mark.parametrize(
    ("change", "direction"),
    [(0, "declining"), (0.7999, "declining"), (0.79999, "steady"), (1.2, "steady"), (1.2001, "rising"),
     (2.00001, "rising"), (2.0001, "breakout")],
)  # fmt: skip
def test_direction_follows_the_rounded_ratio(change, direction):
    trend = built(seen(weekly_change=change))
    assert (trend.direction, trend.growth_basis, trend.forecast_7d) == (direction, "source_change", None)
    assert direction_of(trend.growth_7d) == direction


@pytest.mark.parametrize("change", [-0.5, float("nan"), float("inf")])
def test_an_impossible_change_is_no_growth(change):
    assert_no_growth(built(seen(weekly_change=change)), "negative or not finite")


def test_a_daily_series_needs_fourteen_whole_days_and_a_base():
    trend = built(seen(daily=days([99] + [2] * 7 + [3] * 7 + [99], lag=0)))
    assert (trend.growth_7d, trend.growth_basis, trend.confidence) == (1.5, "daily_series", "high")
    assert built(seen(daily=days([2] * 14, lag=30))).confidence == "low"
    gapped = days([2] * 20)
    del gapped[NOW.date() - timedelta(9)]
    assert_no_growth(built(seen(daily=gapped)), "14 whole days")
    assert_no_growth(built(seen(daily=days([0] * 7 + [3] * 7))), "no activity")


@pytest.mark.parametrize(
    ("past", "growth", "confidence"),
    [
        ({7: 100}, 3.0, "high"),
        ({7.3: 1, 7.05: 100, 6.8: 2, 1: 3, 0.1: 4}, 3.0, "high"),
        ({8: 100, 5: 250}, 2.0, "medium"),
        ({9: 200, 1: 5}, 1.5, "medium"),
    ],
)
def test_window_counts_survive_missed_days_and_repeated_runs(past, growth, confidence):
    trend = built(seen(window_count=300), past)
    assert (trend.growth_7d, trend.growth_basis, trend.confidence) == (growth, "window_snapshots", confidence)
    assert any("growth_7d" in note for note in trend.notes) == (confidence == "medium")


@pytest.mark.parametrize("past", [{}, {1: 9}, {0: 9, -7: 9}, {14: 9, 1: 9}, {4: 9}])
def test_window_counts_need_a_crawl_from_a_week_before(past):
    assert_no_growth(built(seen(window_count=300), past), "7 days earlier")


@pytest.mark.parametrize(
    ("past", "confidence"),
    [
        ({8: 100, 7: 300, 1: 900}, "high"),
        ({14: 100, 7: 700}, "high"),
        ({14: 220, 6: 820, 20: 1}, None),
        ({15: 40, 7: 720}, None),
    ],
)
def test_counters_compare_gains(past, confidence):
    trend = built(seen(lifetime_count=1000), past)
    assert trend.growth_basis == "counter_snapshots"
    assert trend.growth_7d == pytest.approx(0.5, abs=0 if confidence else 0.11)
    assert trend.confidence == (confidence or "medium")


@pytest.mark.parametrize(
    ("past", "reason"),
    [
        ({7: 100}, "lifetime counter needs"),
        ({7.1: 100, 7: 110, 0.1: 900}, "lifetime counter needs"),
        ({14: 100, 7: 1001}, "fell"),
        ({14: 100, 7: 700, 4: 5}, "fell"),
        ({14: 700, 7: 700}, "no activity"),
    ],
)
def test_counters_give_no_growth_without_two_good_gains(past, reason):
    assert_no_growth(built(seen(lifetime_count=1000), past), reason)


HOURS_AGO = st.sets(st.integers(1, 24 * HISTORY_DAYS), max_size=30)


@given(HOURS_AGO, st.integers(1, 10**6), st.integers(0, 10**9))
def test_an_even_pace_is_steady_on_any_schedule(hours, pace, base):
    past = {ago / 24: base + pace * (1000 - ago) for ago in hours}
    assert built(seen(lifetime_count=base + pace * 1000), past).growth_7d in (None, 1.0)
    past |= {14: base + pace * (1000 - 336), 7: base + pace * (1000 - 168)}
    assert built(seen(lifetime_count=base + pace * 1000), past).growth_7d == 1.0


@given(HOURS_AGO, st.integers(0, 10**9), st.integers(1, 10**9))
def test_a_crawl_exactly_a_week_before_decides_alone(hours, new, old):
    past = {ago / 24: ago for ago in hours} | {7: old}
    assert built(seen(window_count=new), past).growth_7d == round(new / old, 4)


def test_confidence_is_capped_and_a_null_volume_is_named_once():
    assert built(seen(weekly_change=1, confidence="medium")).confidence == "medium"
    for notes in ((), ("views_or_posts is an index here",)):
        trend = built(seen(weekly_change=1, volume=None, notes=notes))
        assert (trend.confidence, trend.unit) == ("low", None)
        assert sum("views_or_posts" in note for note in trend.notes) == 1


def test_only_comparable_counts_are_observed():
    assert observe(seen(), NOW) is None
    assert observe(seen(window_count=0), NOW) == Observation(seen().trend_id, NOW, 0, None)


def test_hashtags_and_themes_are_gathered_once():
    video = seen(name="Part 2 #Drama #fyp", related_hashtags=["#drama", "#RevengeWife"], context="A vampire")
    trend = built(replace(video, searched_theme="revenge"))
    assert trend.related_hashtags == ["#drama", "#RevengeWife", "#fyp"]
    assert trend.themes == ["revenge", "vampire_love"]
    tag = built(seen(related_hashtags=["#MOON", "#sun"], searched_theme="werewolf_mate"))
    assert (tag.related_hashtags, tag.themes) == (["#sun"], ["werewolf_mate"])


def order(raw_trends):
    return build_trends([("route", raw_trend) for raw_trend in raw_trends], {}, NOW, find_themes)


ROW = st.fixed_dictionaries(
    {
        "region": st.sampled_from(["US", "JP"]),
        "unit": st.sampled_from(["views", "posts"]),
        "volume": st.none() | st.integers(0, 5),
        "weekly_change": st.sampled_from([None, 0, 0.5, 1, 3]),
        "source_rank": st.none() | st.integers(1, 9),
    }
)


@given(st.lists(ROW, min_size=8, max_size=40), st.randoms())
def test_ranks_run_from_one_and_respect_dominance_in_any_input_order(rows, random):
    raw_trends = [seen(f"t{index}", **row) for index, row in enumerate(rows)]
    trends = order(raw_trends)
    assert trends == order(random.sample(raw_trends, len(raw_trends)))
    for region in ("US", "JP"):
        rivals = [trend for trend in trends if trend.region == region]
        assert [trend.rank for trend in rivals] == list(range(1, len(rivals) + 1))
        for one, other in permutations(rivals, 2):
            pairs = [(one.views_or_posts, other.views_or_posts), (one.growth_7d, other.growth_7d)]
            wins = [a > b for a, b in pairs if a != b and None not in (a, b)]
            if one.unit == other.unit and wins and all(wins) and len(wins) == sum(a != b for a, b in pairs):
                assert one.rank < other.rank


def test_source_rank_breaks_ties_and_unmeasured_trends_come_last():
    rows = [
        seen("a", source_rank=3),
        seen("b", source_rank=2),
        seen("c", source_rank=1, volume=None),
        seen("d"),
    ]
    assert [trend.name for trend in order(rows)] == ["#b", "#a", "#d", "#c"]
