"""What each release stored still opens whole, and what it offered is still there."""

import gzip
import json
from pathlib import Path

import pytest

from satirescout import __version__
from satirescout.core.config import Config
from satirescout.library.keys import key_of_spelling
from satirescout.library.library import Library
from satirescout.library.transfer.dump import dump
from satirescout.library.transfer.load import load
from satirescout.reports.shortlist.ranking import build_shortlist
from tests.support.fixtures import read_jsonl
from tools.release.interface import interface

RELEASES = Path(__file__).with_name("releases")
VERSIONS = sorted(path.name for path in RELEASES.iterdir() if path.is_dir())


@pytest.fixture(params=VERSIONS)
def release(request, tmp_path):
    """Its files, unpacked."""
    for path in (RELEASES / request.param).iterdir():
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        (tmp_path / path.name.removesuffix(".gz").replace("library", "old")).write_bytes(content)
    return tmp_path


def as_much_as(old, new):
    """`new` without the keys that `old` lacks, since a later release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_much_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_much_as, old, new))
    return new


def assert_whole(library, release):
    _, *stored = read_jsonl(release / "export.jsonl")
    assert {"pseudonym_key", "record", "mark", "observation", "run", "scout"} < {
        row["type"] for row in stored
    }
    _, *opened = (json.loads(line) for _, line in dump(library))
    assert as_much_as(stored, opened) == stored

    marks = {row["key"]: row["verdict"] for row in stored if row["type"] == "mark"}
    entries = build_shortlist(library, Config(), top=200).entries
    listed = {key_of_spelling(entry.id): entry.starred for entry in entries}
    assert {verdict: listed.get(key) for key, verdict in marks.items()} == {
        "used": None,
        "rejected": None,
        "starred": True,
        None: False,  # A hold that was cleared.
    }


def test_this_version_has_its_folder():
    assert __version__ in VERSIONS, "run: make release"


def test_its_library_opens_whole(release):
    with Library(str(release / "old.db")) as library:
        assert_whole(library, release)


def test_its_export_loads_whole(release, library):
    load(library, release / "export.jsonl")
    assert_whole(library, release)


def test_its_config_and_library_serve_a_scout_with_the_same_stats(release, command):
    settings = ("-sSATIRESCOUT_REPLAY=sample", "-sSATIRESCOUT_LIBRARY=old.db")
    result = command("satirescout", "scout", "satirescout.toml", "--json", *settings)
    stats = json.loads(Path(json.loads(result.stdout)["page"]).with_name("stats.json").read_bytes())
    assert (result.returncode, set((release / "stats.txt").read_text().splitlines()) - set(stats)) == (
        0,
        set(),
    )


def test_its_recording_replays(release, command):
    words = ("crawl", "reddit", "-asubreddit=AITA", "-sSATIRESCOUT_REPLAY=recording.har", "-Oout.jsonl")
    assert (command("satirescout", *words).returncode, len(read_jsonl(release / "out.jsonl"))) == (0, 25)


def test_all_that_it_offered_is_still_there(release):
    # It named a folder to use in place of a download. The model now ships in the package, and it is ignored.
    retired = {"setting SATIRESCOUT_SEMANTIC_MODEL"}
    assert set((release / "interface.txt").read_text().splitlines()) - interface() <= retired
