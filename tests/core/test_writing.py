import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.files.sanitize import json_bytes, on_one_line
from satirescout.core.files.write import write_whole

posix = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a POSIX shell and /dev/full")


@given(st.text(st.sampled_from("a é’\n\x1b\x85\x9b\u2028\u202e\u2066\ud800")))
def test_a_json_line_keeps_its_text_and_holds_no_control(text):
    line = json_bytes(text).decode().removesuffix("\n")
    assert (json.loads(line), on_one_line(line)) == (text, line)


def test_only_abandoned_drafts_are_swept(tmp_path):
    old, recent, other = (tmp_path / name for name in (".[a].md.1.part", ".[a].md.2.part", ".a.md.1.part"))
    for partial in (old, recent, other):
        partial.touch()
    for partial in (old, other):
        os.utime(partial, (0, 0))
    write_whole(tmp_path / "[a].md", b"new")
    assert set(tmp_path.iterdir()) == {tmp_path / "[a].md", recent, other}


@posix
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "list.md"
    path.touch(mode=0o600)
    write_whole(path, b"new")
    assert path.stat().st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize(
    "line",
    ['"$0" schema reddit >/dev/full', '"$0" schema reddit >&-', 'ulimit -f 1; "$0" schema reddit >out'],
)
def test_standard_output_that_cannot_be_written_is_one_line(tmp_path, line):
    words = ["sh", "-c", line, Path(sys.executable).with_name("satirescout")]
    env = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, text=True)
    (said,) = result.stderr.splitlines()
    assert (result.returncode, said.startswith("error: cannot write to standard output")) == (1, True)
