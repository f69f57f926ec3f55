import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings
from sqlalchemy import make_url

from satirescout.core.config import Config
from satirescout.library.library import Library

pytest_plugins = ["tests.support.fixtures"]

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    # Bytes can hold a time (gzip's header does), and xdist needs the same ids in every process.
    return argname if isinstance(val, bytes) else None


_SLOW_FIXTURES = {"command", "postgres_url", "labelled"}
# These wait out real delays, or try every value in every field.
_SLOW_FILES = {"test_mornings.py", "test_politeness.py", "test_faults.py", "test_reddit_fallback.py"}
_SLOW_FILES |= {"test_satire_runs.py", "test_trend_runs.py", "test_fault_injection.py"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        on_postgres = "postgres" in getattr(getattr(item, "callspec", None), "id", "")
        starts_processes = hasattr(item.module, "subprocess")
        if (
            on_postgres
            or starts_processes
            or item.path.name in _SLOW_FILES
            or _SLOW_FIXTURES & set(item.fixturenames)
        ):
            item.add_marker(pytest.mark.slow)
    # The installs take minutes, mostly waiting. Begun last, they would run alone.
    items.sort(key=lambda item: item.path.name != "test_install.py")


def _lacking(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def _shared(folder):
    path = SHARED / folder
    if not path.is_dir():
        _lacking(f"needs ../shared/{folder}, which belongs to other people and is not in the repository")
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
    # For speed. Tests of reading, and of the default, set or remove it.
    monkeypatch.setenv("SATIRESCOUT_ENGINE", "builtin")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        _lacking("needs TEST_POSTGRES_URL, a PostgreSQL server on which it may create databases")
    import psycopg

    name = f"satirescout_test_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def library_location(request, tmp_path):
    """Where a library that does not exist yet is to be, on each database in turn."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return str(tmp_path / "library.db")


@pytest.fixture
def library(library_location):
    with Library(library_location, Config(engine="builtin")) as opened:
        yield opened
