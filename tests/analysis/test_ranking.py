import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.analysers import ranking_features
from satirescout.analysis.drama import score_drama
from satirescout.analysis.ranking import RankingFeatures, Weights, freshness, score
from tests.analysis.drama_posts import FILLER, post

shares = st.floats(0, 1)
weights = st.builds(
    Weights,
    **dict.fromkeys(("story_value", "drama", "hook", "sketch_value", "rising_theme"), st.floats(0, 100)),
    freshness=st.floats(0.01, 100),
    half_life_days=st.floats(0.01, 1000),
)
zero = st.just(0)
features = st.builds(RankingFeatures, shares, shares, shares, zero) | st.builds(
    RankingFeatures, zero, zero, zero, shares
)


@given(features, shares, st.booleans(), weights)
def test_a_score_is_in_range_and_no_part_lowers_it(features, fresh, rising, weights):
    total = score(features, fresh, rising, weights)
    assert 0 <= total <= score(features, 1, True, weights) <= 100
    for part in RankingFeatures._fields:
        assert score(features._replace(**{part: 0}), fresh, rising, weights) <= total


@given(st.lists(st.floats(-1e12, 1e12), min_size=2, max_size=2).map(sorted), weights)
def test_freshness_only_fades(ages, weights):
    assert 1 >= freshness(ages[0], weights) >= freshness(ages[1], weights) > freshness(None, weights) == 0
    assert freshness(weights.half_life_days * 86_400, weights) == pytest.approx(0.5)


@given(st.text(), st.integers(0, 30), st.integers(-10, 10**9))
def test_each_part_of_a_post_is_a_share(text, length, votes):
    story = post(f"T{text}", text + FILLER * length, score=votes)
    story.drama = score_drama(story)
    assert all(0 <= part <= 1 for part in ranking_features(story))
