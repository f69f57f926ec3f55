import pytest

from satirescout.board.app import create_app
from tests.board.stock import stock
from tests.reports.libraries import CONFIG


@pytest.fixture
def stocked(library):
    return stock(library)


@pytest.fixture
def client(stocked):
    return create_app(stocked, CONFIG).test_client()


@pytest.fixture
def start_board(command, library):
    processes = []

    def start(*options, port=0):
        env = {"SATIRESCOUT_LIBRARY": library.database.name}
        processes.append(command("satirescout", "serve", "--port", port, *options, env=env, wait=False))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
