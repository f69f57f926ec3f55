import pytest

from satirescout.analysis.llm import connection


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(connection, "RETRY_WAITS", (0.01, 0.01))
