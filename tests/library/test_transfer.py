"""`export --all` and `import`, on made-up records."""

import json
import stat
from datetime import timedelta

import pytest

from satirescout.analysis.trends import Observation
from satirescout.core.errors import LibraryError
from satirescout.core.files import InputFileError
from satirescout.library.library import Library
from satirescout.library.transfer.dump import dump
from satirescout.library.transfer.load import load
from satirescout.records.fields import format_time
from satirescout.records.run import Run
from satirescout.runner.scout import note_scout
from tests.reports.libraries import CONFIG, post, store, tale
from tests.support.scenes import NOW

DAY = timedelta(days=1)


def whole(library):
    return b"".join(line for _, line in dump(library))


def run(name, at):
    return Run(run_id=name, spider="trends", started_at=format_time(at), arguments={}, sources=[], grade=None)


def written(tmp_path, rows):
    path = tmp_path / "edited.jsonl"
    path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows))
    return path


@pytest.fixture
def source():
    with Library(config=CONFIG) as library:
        store(library, post("gone"), post("b"), post("used"))
        note_scout(library, NOW - DAY)
        store(library, post("a"))
        note_scout(library, NOW)
        library.marks.set(library.stories.find("gone"), "used", NOW)
        library.marks.set(library.stories.find("b"), "starred", NOW)
        library.records.forget(["gone"])
        library.history.add([Observation("x:tag", NOW, 2**40, None)])
        library.runs.add(run("first", NOW))
        yield library


@pytest.fixture
def rows(source):
    return [json.loads(line) for line in whole(source).splitlines()]


def test_everything_arrives_and_a_second_import_changes_nothing(source, rows, library, tmp_path):
    library.kv.pseudonym_key()
    for new in (3, 0):
        assert load(library, written(tmp_path, rows)).new_records == new
        assert whole(library) == whole(source)
    assert library.kv.pseudonym_key() == source.kv.pseudonym_key()
    assert library.marks.used_or_rejected() == source.marks.used_or_rejected() != {}
    assert library.kv.get("scout/seen_before") == str(library.stories.find("used").number)
    assert library.history.of(["x:tag"], NOW)["x:tag"][0].window_count == 2**40


def test_a_key_in_use_is_not_replaced(rows, library, tmp_path):
    store(library, post("mine"))
    before, key = whole(library), library.kv.pseudonym_key()
    with pytest.raises(LibraryError, match="--keep-key"):
        load(library, written(tmp_path, rows))
    assert whole(library) == before
    assert load(library, written(tmp_path, rows), keep_key=True).new_records == 3
    assert library.kv.pseudonym_key() == key


@pytest.mark.parametrize(("days", "wins"), [(-1, "file"), (1, "library")])
def test_the_later_record_mark_and_run_win(rows, library, tmp_path, days, wins):
    own = post("b", selftext=tale("edited"))
    own.source.crawl_time = format_time(NOW + days * DAY)
    store(library, own)
    library.marks.set(library.stories.find("b"), "rejected", NOW + days * DAY)
    library.runs.add(run("own", NOW + days * DAY))
    load(library, written(tmp_path, rows), keep_key=True)
    kept = library.stories.find("b")
    expected = {"file": (tale("b"), "starred", "first"), "library": (tale("edited"), "rejected", "own")}
    assert (kept.story.content.selftext, kept.verdict, library.runs.latest()[0].run_id) == expected[wins]
    library.runs.add(run("next", NOW))
    assert library.runs.latest()[0].run_id == "next"


def test_bad_rows_are_named_and_the_rest_kept(rows, library, tmp_path):
    record, mark = rows[2]["record"], next(row for row in rows if row.get("verdict") == "used")
    bad = [
        '{"type": "rec',
        {"type": "banana"},
        {"type": "record", "run_id": "r"},
        mark | {"fingerprint": None},
        mark | {"at": 2**63},
        mark | {"key": "\0"},
        record | {"notes": [7]},
        record | {"safety": None},
        record | {"source": record["source"] | {"author": "made_up_name"}},
        record | {"engagement": "many"},
    ]
    loaded = load(library, written(tmp_path, rows[:2] + bad + rows[2:]))
    assert [row.number for row in loaded.first_bad_rows] == list(range(3, 13))
    assert (loaded.bad_rows, loaded.new_records, loaded.cut_short) == (10, 3, None)


@pytest.mark.parametrize("newer", ["format", "schema"])
def test_a_newer_file_is_refused_with_nothing_written(rows, library, tmp_path, newer):
    before = whole(library)
    (rows[0] if newer == "format" else rows[4]["record"])[f"{newer}_version"] = 3
    with pytest.raises(InputFileError, match=f"{newer}_version 3"):
        load(library, written(tmp_path, rows))
    assert whole(library) == before


def test_a_plain_export_ranks_as_it_did(source, library, tmp_path):
    load(library, written(tmp_path, source.records.documents()))
    assert list(library.records.documents()) == list(source.records.documents())
    assert library.stories.find("a").features == source.stories.find("a").features


def test_an_export_that_lacks_its_end_exits_3(rows, command, tmp_path):
    path = written(tmp_path, [*rows[:3], "{oops"])
    result = command("satirescout", "import", path, "--json", env={"SATIRESCOUT_LIBRARY": "new.db"})
    assert (result.returncode, json.loads(result.stdout)["new_records"]) == (3, 1)
    assert "row 4" in result.stderr
    assert "cut short" in result.stderr


def test_a_team_moves_from_sqlite_to_postgres(command, tmp_path, postgres_url):
    def on(location, *words):
        result = command("satirescout", *words, env={"SATIRESCOUT_LIBRARY": location})
        assert result.returncode == 0, result.stderr
        return result

    on("off", "scout", "--sample")
    old = str(next(tmp_path.rglob("sample-library.db")))
    on(old, "mark", json.loads(on(old, "shortlist", "--json").stdout)[0]["id"], "used")
    assert "secret" in on(old, "export", "--all", "-o", "all.jsonl").stderr
    assert stat.S_IMODE((tmp_path / "all.jsonl").stat().st_mode) == 0o600
    on(postgres_url, "import", "all.jsonl")
    for words in (("export", "--all"), ("shortlist", "--json"), ("report", "--json")):
        assert on(postgres_url, *words).stdout == on(old, *words).stdout
