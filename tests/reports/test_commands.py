import signal

import pytest

from satirescout.cli.mark import mark
from satirescout.cli.shortlist import shortlist
from satirescout.core.errors import SatireScoutError, UsageError
from satirescout.reports.shortlist import ranking
from tests.reports.libraries import post, store, tale


@pytest.fixture(autouse=True)
def _stocked(library, library_location, monkeypatch):
    monkeypatch.setenv("SATIRESCOUT_LIBRARY", library_location)
    flagged = tale("held") + " Later he told me he wanted to kill himself."
    store(library, post("plain", title="\x1b[2J\u202e" + "w" * 39_000), post("held", selftext=flagged))


@pytest.mark.parametrize(
    ("story", "verdict", "warning"),
    [("plain", "cleared", "changes nothing"), ("held", "starred", "stays off")],
)
def test_a_mark_that_does_less_than_it_seems_says_so(capsys, story, verdict, warning):
    mark([story, verdict])
    said = capsys.readouterr().err
    assert (warning in said, len(said) < 500, said.replace("\n", "").isprintable()) == (True, True, True)


def test_an_id_that_is_not_text_is_an_unknown_story():
    with pytest.raises(UsageError, match="holds no story"):
        mark(["\udcff", "used"])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_is_one_line_and_leaves_the_old_file(tmp_path, monkeypatch, stop):
    monkeypatch.setattr(ranking, "cluster_stories", lambda *_: signal.raise_signal(stop))
    page, handler = tmp_path / "list.md", signal.getsignal(stop)
    page.write_text("yesterday")
    with pytest.raises(SatireScoutError, match="stopped"):
        shortlist(output=page)
    assert (page.read_text(), signal.getsignal(stop)) == ("yesterday", handler)
