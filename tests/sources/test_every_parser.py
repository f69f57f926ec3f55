"""What holds for every parser in tools/fuzz/targets.py."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satirescout.sources.exchange import ParseFailure, Refusal
from tools.fuzz.damage import damaged
from tools.fuzz.targets import TARGETS

# The titles, names and texts of the seeds.
PROSE = re.compile(rb'casserole |NTA|It won|It bit|Goose|(?:A #?|(?:keyword|term|[nN]ame)": "|>|\[\\")goose')


def kept(name, body):
    return [row for row in TARGETS[name].read(body) if not isinstance(row, ParseFailure)]


@pytest.mark.parametrize("name", TARGETS)
def test_any_damage_gives_records_or_a_refusal(name):
    target = TARGETS[name]
    assert kept(name, target.seed)

    @settings(max_examples=15)
    @given(st.randoms(use_true_random=True), st.integers(1, 3), st.binary(max_size=20))
    def holds(random, times, junk):
        body = target.seed
        for _ in range(times):
            body = damaged(body, random)
        target.check(body)
        target.check(body[: random.randint(0, len(body))] + junk)

    holds()


@pytest.mark.parametrize("name", [name for name, target in TARGETS.items() if target.lists_rows])
def test_a_renamed_key_tag_or_class_is_never_an_empty_success(name):
    seed = TARGETS[name].seed
    for word in dict.fromkeys(re.findall(rb"[A-Za-z_][\w-]*", seed)):
        result = TARGETS[name].check(re.sub(rb"(?<![\w-])%s(?![\w-])" % word, b"new" + word, seed))
        if isinstance(result, Refusal):
            assert "may have changed" in str(result), word
        else:
            assert not all(isinstance(row, ParseFailure) for row in result), word


@pytest.mark.parametrize("name", [name for name, target in TARGETS.items() if PROSE.search(target.seed)])
def test_lone_surrogates_and_nul_lose_no_record(name):
    seed = TARGETS[name].seed
    if seed.startswith(b"<") and b"application/json" not in seed:
        marks = [b"&#xD800;", b"&#0;", b"\0", b"\xed\xa0\x80"]
    else:
        escapes = 2 if b"wrb.fr" in seed else 1
        marks = [b"\\" * escapes + code for code in (b"ud800", b"u0000")]
    for mark in marks:
        body = PROSE.sub(lambda word, mark=mark: word[0] + mark, seed)
        assert len(kept(name, body)) == len(kept(name, seed))
        TARGETS[name].check(body)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("reddit.listing", json.dumps({"data": {"children": []}})),
        ("reddit.archive", '{"data": []}'),
        ("reddit.archive_tree", '{"data": []}'),
        ("reddit.html", '<html><div id="siteTable"><p id="noresults">None</p></div></html>'),
        ("reddit.atom", "<feed><title>None</title><author><name>Staff</name></author></feed>"),
        ("satire.rss", "<rss><channel><image><title>Logo</title></image></channel></rss>"),
        ("satire.posts", "[]"),
        ("youtube.search.1", '{"kind": "youtube#searchListResponse"}'),
    ],
    ids=range(8),
)
def test_a_proper_answer_with_nothing_is_an_empty_success(name, body):
    assert TARGETS[name].read(body.encode()) == []
