import json

import pytest
import zstandard

from benchmarks.inputs import Inputs
from benchmarks.posts import WANTED, Posts
from benchmarks.texts import real_stories
from satirescout.core.files import read_byte_lines

MADE_UP = [
    (f"AITA for hiding {n} spoons from aunt number {n}?", f"I hid {n} spoons. She found {n + 1}! Why {n}?")
    for n in range(40)
]


@pytest.fixture
def inputs(tmp_path):
    return Inputs(tmp_path, lambda: MADE_UP)


def rows_of(*paths):
    return [json.loads(line) for path in paths for line in read_byte_lines(path)]


def test_stories_are_used_whole_before_any_is_recombined(inputs):
    rows = rows_of(inputs.wanted(300))
    assert {(row["title"], row["selftext"]) for row in rows[:40]} == set(MADE_UP)
    assert len({row["selftext"] for row in rows}) == len({row["title"] for row in rows}) == 300


def test_posts_are_wide_and_compact(inputs):
    line = inputs.wanted(1).read_bytes()
    assert 95 <= len(json.loads(line)) <= 115
    assert f'"subreddit":"{WANTED}"'.encode() in line


def test_one_post_in_500_matches_and_crossposts_only_seem_to(inputs):
    dumps = inputs.dumps(2, 1000)
    assert sum(row["subreddit"] == WANTED for row in rows_of(*dumps)) == 4
    named = f'"subreddit":"{WANTED}"'.encode()
    assert sum(named in line for path in dumps for line in read_byte_lines(path)) == 8


@pytest.mark.parametrize("field", ["id", "title", "selftext"])
def test_dumps_share_no_id_or_text(inputs, field):
    values = [row[field] for row in rows_of(*inputs.dumps(2, 500)) if row[field]]
    assert len(set(values)) == len(values) > 300


def test_dumps_need_the_long_window(inputs):
    assert zstandard.get_frame_parameters(inputs.dumps(1, 500)[0].read_bytes()).window_size == 2**31


def test_inputs_are_built_once_and_the_same_each_time(inputs, tmp_path):
    built = inputs.wanted(60)
    assert Inputs(tmp_path, lambda: pytest.fail("built again")).wanted(60) == built
    assert Inputs(tmp_path / "other", lambda: MADE_UP).wanted(60).read_bytes() == built.read_bytes()


def test_recombined_stories_are_as_long_as_real_ones(labelled):
    stories = real_stories()
    posts = Posts(stories)
    recombined = [posts.wanted()["selftext"] for _ in range(len(stories) + 1000)][-1000:]
    real_length = sum(len(body) for _, body in stories) / len(stories)
    assert sum(map(len, recombined)) / 1000 == pytest.approx(real_length, rel=0.1)
