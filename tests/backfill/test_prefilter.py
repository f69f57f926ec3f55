import json

from hypothesis import given
from hypothesis import strategies as st

from satirescout.backfill.prefilter import LinePrefilter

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
    dump, prefilter = b"".join(line + b"\n" for line in lines), LinePrefilter(["tifu"])
    found = [
        line for start in range(0, len(dump), size) for line in prefilter.filter(dump[start : start + size])
    ]
    assert found == [line for line, row in zip(lines, rows, strict=True) if row[0].lower() == "tifu"]
