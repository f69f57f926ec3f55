from datetime import timedelta
from statistics import median

import pytest

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.trends import Observation
from satirescout.analysis.trends.forecast import Rule, bundled_rules
from satirescout.analysis.trends.growth import direction_of, growth_of
from tests.analysis.test_trends import built, days, seen
from training.forecast import backtest, youtube_views


@pytest.mark.parametrize("offsets", [(8, 7, 1), (9, 6, 1), range(1, 12)])
def test_real_lifetime_counters_give_no_false_breakouts(corpus, offsets):
    gains, lifetimes = [], []
    for video, views in youtube_views(corpus / "trends" / "youtube").items():
        for today, (now, count) in views.items():
            past = [views[today - ago] for ago in offsets if today - ago in views]
            history = [Observation(video, at, None, value) for at, value in past]
            ratio = growth_of(seen(lifetime_count=count), history, now).ratio
            if ratio is not None:
                gains.append(ratio)
                lifetimes.append(count / min(past, key=lambda p: abs(now - p[0] - timedelta(7)))[1])
    assert len(gains) >= 19
    assert min(lifetimes) >= 1, "dividing the counters would show no video in decline"
    assert "breakout" not in map(direction_of, gains)
    assert median(gains) < 0.2


def test_the_bundled_rules_and_card_are_what_the_backtest_gives(corpus):
    winners, figures = backtest(corpus / "trends")
    assert winners == bundled_rules()
    assert figures == bundled_card("forecast").figures


def test_no_series_is_forecast_and_each_record_says_why():
    for trend in [
        built(seen(daily=days([2] * 7 + [6] * 7))),
        built(seen(window_count=300), {7: 100}),
        built(seen(lifetime_count=500), {14: 100, 7: 200}),
    ]:
        assert (trend.growth_7d, trend.forecast_7d) == (3, None)
        assert any(note.startswith("forecast_7d is null: no rule") for note in trend.notes)


def test_a_rule_damps_growth_and_bounds_it():
    assert [Rule("damped", exponent=0.5).predict(growth) for growth in (4, 1e9)] == [2, 10]
