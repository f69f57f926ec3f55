import os
from pathlib import Path

import pytest
from hypothesis import settings

from satirescout.config import Config
from satirescout.library.library import Library

pytest_plugins = ["tests.crawls.fixtures"]

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def _shared(folder):
    path = SHARED / folder
    if not path.is_dir():
        reason = f"needs ../shared/{folder}, which belongs to other people and is not in the repository"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return path


@pytest.fixture(scope="session")
def corpus():
    return _shared("corpus")


@pytest.fixture(scope="session")
def labelled():
    return _shared("labelled")


@pytest.fixture(autouse=True)
def _no_settings_from_the_environment(monkeypatch, tmp_path_factory):
    for name in Config.setting_names():
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SATIRESCOUT_LIBRARY", "off")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))


@pytest.fixture
def library(tmp_path):
    with Library(str(tmp_path / "library.db")) as opened:
        yield opened
