import gzip
import json

import pytest

from satirescout.backfill import dumps
from satirescout.core.files import InputFileError, TruncatedFileError, limits
from satirescout.sources.exchange import ParseFailure, Refusal
from tests.support.scenes import NOW, hours_ago
from tools.standin.reddit import post_row

ROWS = [
    post_row(f"p{n}", hours_ago(99), "tifu" if n % 2 else "other", selftext=f"Café {n}, it’s made up. " * 200)
    for n in range(60)
]
WRAPPED = [{"kind": "t3", "data": row} for row in ROWS]


def lines(rows, **style):
    return "".join(json.dumps(row, ensure_ascii=False, **style) + "\n" for row in rows)


CLEAN = lines(ROWS, separators=(",", ":"))
FORMS = {
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
    "powershell": gzip.compress(CLEAN.replace("\n", "\r\n").encode("utf-16")),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "spaces": lines(ROWS, separators=(" , ", " : ")).encode(),
    "array": json.dumps(ROWS, indent=1).encode(),
    "wrapped": lines(WRAPPED).encode(),
    "joined": lines([*ROWS[:30], *WRAPPED[30:50], ROWS[50:]]).encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content, as_url=False):
        path = tmp_path / "dump"
        path.write_bytes(content)
        posts = dumps.read_dump(path.as_uri() if as_url else str(path), ("tifu",), NOW, int, int)
        return [post for post in posts if isinstance(post, ParseFailure) or post.source.subreddit == "tifu"]

    return read


@pytest.mark.parametrize("form", FORMS)
def test_a_dump_as_people_save_it_gives_the_same_posts(read, form):
    clean = read(CLEAN.encode())
    assert (len(clean), read(FORMS[form])) == (30, clean)


def test_what_cannot_be_opened_twice_must_have_a_post_a_line(read):
    assert len(read(FORMS["utf-16"], as_url=True)) == 30
    with pytest.raises(InputFileError, match="one JSON object a line"):
        read(FORMS["array"], as_url=True)


def test_past_the_limit_the_cause_is_named_without_parsing(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", limits.MEBIBYTE)
    monkeypatch.delattr(dumps, "read_saved")
    with pytest.raises(InputFileError, match="up to 1 MiB"):
        read(gzip.compress(b"\n" * 2 * limits.MEBIBYTE))
    with pytest.raises(Refusal, match="comments"):
        read(b'{"id":"c1","subreddit":"tifu","body":"Made up."}\n' * 30_000)


def test_a_row_too_wide_to_parse_is_one_broken_row(read):
    wide = lines([ROWS[1] | {"id": "wide", "padding": "x" * limits.MAX_RECORD_BYTES}])
    posts = read((CLEAN + wide + CLEAN).encode())
    assert [isinstance(post, ParseFailure) for post in posts] == [False] * 30 + [True] + [False] * 30


@pytest.mark.parametrize("gathered", [1, 12_000, 1 << 30])
def test_every_post_before_a_cut_comes_first_and_in_order(tmp_path, monkeypatch, gathered):
    monkeypatch.setattr(dumps, "_GATHERED_BYTES", gathered)
    path = tmp_path / "dump"
    path.write_bytes(CLEAN.encode() + b'{"id":"cut')
    met = []
    with pytest.raises(TruncatedFileError, match="cut short"):
        met.extend(post.post_id for post in dumps.read_dump(str(path), ("tifu",), NOW, int, int))
    assert met == [f"p{n}" for n in range(1, 60, 2)]
