import gzip
import json

import pytest
import zstandard

from satirescout.core.files import InputFileError, TruncatedFileError
from satirescout.sources.exchange import Refusal
from satirescout.sources.reddit.saved import read_saved
from tests.sources.reddit.made_up import FEED, NOW, SEARCH_PAGE, listing, row

A, B = row("a", title="Fiancée’s goose"), row("b")


def dumps(value, **options):
    return json.dumps(value, ensure_ascii=False, **options)


def lines(*values):
    return "".join(f"{dumps(value)}\n" for value in values)


SHAPES = {
    "listing": dumps(listing(A, B)),
    "pretty listing": dumps(listing(A, B), indent=2),
    "archive": dumps({"data": [A, B]}),
    "dump": lines(A, B),
    "dump with gaps and no last newline": f"\n{dumps(A)}\n\n{dumps(B)}",
    "array": dumps([A, B]),
    "array, a post a line": f"[\n{dumps(A)},\n{dumps(B)}\n]\n",
    "listing a line": lines(listing(A), listing(B)),
    "array of listings": dumps([listing(A), listing(B)]),
    "pretty rows in sequence": dumps(A, indent=1) + "\n" + dumps(B, indent=1),
}


@pytest.fixture
def read(tmp_path):
    def from_bytes(data):
        path = tmp_path / "saved"
        path.write_bytes(data)
        return read_saved(path, NOW)

    return from_bytes


def ids(posts):
    return [getattr(post, "post_id", "broken") for post in posts]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("encoding", "pack"),
    [("utf-8", zstandard.compress), ("utf-8-sig", bytes), ("utf-16", gzip.compress), ("cp1252", bytes)],
)
def test_every_way_of_saving_gives_the_same_posts(read, shape, encoding, pack):
    posts = list(read(pack(SHAPES[shape].replace("\n", "\r\n").encode(encoding))))
    assert ids(posts) == ["a", "b"]
    assert (posts[0].content.title, posts[0].source.route) == (A["title"], "file")


@pytest.mark.parametrize(
    "bad", ['{"id": "x", "tit', "{", "[", "<oops>", "null", "{}", "[]x", '{"error": 429}']
)
@pytest.mark.parametrize("position", range(3))
def test_one_broken_line_costs_only_itself(read, bad, position):
    rows, expected = [dumps(A), dumps(B)], ["a", "b"]
    rows.insert(position, bad)
    expected.insert(position, "broken")
    assert ids(read("\n".join([*rows, ""]).encode())) == expected


def test_a_lone_surrogate_and_a_nul_lose_no_post(read):
    (post,) = read(json.dumps(row(selftext="a\ud83d\0b")).encode())
    assert post.content.selftext == "a\ufffdb"


@pytest.mark.parametrize(
    ("data", "kept"),
    [
        (lines(A, B).encode()[:-20], ["a"]),
        (gzip.compress(lines(A, B).encode())[:-4], ["a", "b"]),
        (zstandard.compress(lines(A).encode()) + zstandard.compress(lines(B).encode())[:-9], ["a"]),
        (FEED.replace(b"</feed>", b"<entry><id>t3_"), ["f1"]),
        (SEARCH_PAGE.partition(b"<footer>")[0], ["s1"]),
    ],
)
def test_a_torn_file_gives_its_whole_posts_first(read, data, kept):
    posts = []
    with pytest.raises(TruncatedFileError):
        posts.extend(read(data))
    assert ids(posts) == kept


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_torn_listing_gives_nothing_and_is_no_partial_success(read, pack):
    with pytest.raises(InputFileError, match="cut short") as caught:
        list(read(pack(SHAPES["listing"].encode())[:-30]))
    assert not isinstance(caught.value, TruncatedFileError)


@pytest.mark.parametrize("data", [b"id,title\n1,x\n", b'{"a": 1}\n{"a": 2}\n', b"[1, 2]", b"<html>Hi</html>"])
def test_other_files_are_refused(read, data):
    with pytest.raises(Refusal, match="unrecognised"):
        next(read(data))


def test_a_fence_and_a_comment_are_not_rows(read):
    assert ids(read(f"```json\n// saved today\n{SHAPES['listing']}\n```".encode())) == ["a", "b"]


def test_a_text_that_the_row_lacks_does_not_make_a_link_post(read):
    (post,) = read(lines(row(selftext=None)).encode())
    assert (post.content.selftext, post.content.link_post) == (None, False)
    assert post.notes[0].startswith("selftext is missing")
