import pytest

from satirescout.board.app import create_app
from tests.board.stock import HOSTILE
from tests.reports.libraries import CONFIG, post, store, tale


@pytest.fixture
def stocked(library):
    store(
        library,
        post("plain"),
        post("other", subreddit="tifu", selftext=tale("other") + " It was a zeppelin."),
        post("hostile", title=HOSTILE, selftext=f"{tale('hostile')} {HOSTILE} {'w' * 300}"),
        post("flagged", selftext=tale("flagged") + " Later he told me he wanted to kill himself."),
    )
    return library


@pytest.fixture
def client(stocked):
    return create_app(stocked, CONFIG).test_client()


@pytest.fixture
def start_board(command, library):
    processes = []

    def start(port=0):
        env = {"SATIRESCOUT_LIBRARY": library.database.name}
        processes.append(command("satirescout", "serve", "--port", port, env=env, wait=False))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
