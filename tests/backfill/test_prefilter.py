import json

from hypothesis import given
from hypothesis import strategies as st

from satirescout.backfill.prefilter import candidate_lines

rows = st.lists(
    st.tuples(
        st.sampled_from(["tifu", "TIFU", "tifu2", "other"]),
        st.sampled_from([(",", ":"), (", ", ": ")]),
        st.sampled_from(["", '"subreddit":"tifu"', "x" * 50]),
    )
)


@given(rows, st.integers(1, 200))
def test_it_finds_the_same_lines_however_the_bytes_are_cut(rows, size):
    lines = [
        json.dumps({"text": text, "subreddit": name}, separators=signs).encode() for name, signs, text in rows
    ]
    cut = b'{"text": "cut before its subreddit'
    dump = b"".join(line + b"\n" for line in [*lines, cut, *lines])
    chunks, counted = (dump[start : start + size] for start in range(0, len(dump), size)), []
    wanted = [line for line, row in zip(lines, rows, strict=True) if row[0].lower() == "tifu"]
    assert list(candidate_lines("dump", chunks, ["tifu"], counted.append)) == [*wanted, cut, *wanted]
    assert sum(counted) == 2 * len(lines) + 1
