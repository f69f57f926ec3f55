"""`make test-llm`: the protocol, against a real llama-server on loopback. It says nothing about quality."""

import os
import socket
import subprocess
import time

import httpx
import pytest
from pytest_twisted import ensureDeferred

from satirescout.analysis.llm import LlmError, answer_question
from satirescout.core.config import Config
from tests.spiders.test_satire import pieces
from tools.standin.wordpress import FakeWordPress

KEY = "made-up-key-for-loopback"


def is_ready(origin):
    try:
        return httpx.get(f"{origin}/health", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


@pytest.fixture(scope="module")
def endpoint(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    origin, log = f"http://127.0.0.1:{port}", tmp_path_factory.mktemp("llama") / "server.log"
    line = [os.environ["LLAMA_SERVER"], "--model", os.environ["LLAMA_GGUF"], "--api-key", KEY]
    line += ["--host", "127.0.0.1", "--port", str(port), "--ctx-size", "4096", "--threads", "1"]
    with log.open("wb") as file, subprocess.Popen(line, stdout=file, stderr=file) as server:
        try:
            give_up = time.monotonic() + 120
            while not is_ready(origin):
                if server.poll() is not None or time.monotonic() > give_up:
                    pytest.fail(f"llama-server did not start:\n{log.read_text(errors='replace')[-2000:]}")
                time.sleep(0.2)
            yield {
                "SATIRESCOUT_ENGINE": "llm",
                "SATIRESCOUT_LLM_URL": f"{origin}/v1",
                "SATIRESCOUT_LLM_MODEL": "SmolLM2-135M-Instruct",
                "SATIRESCOUT_LLM_KEY": KEY,
                "SATIRESCOUT_LLM_TIMEOUT": "600",
            }
        finally:
            server.kill()


def test_a_question_gets_text(endpoint):
    assert "Paris" in answer_question(Config.load(endpoint), "What is the capital of France?")


def test_a_wrong_key_is_named(endpoint):
    with pytest.raises(LlmError, match="HTTP 401; check SATIRESCOUT_LLM_KEY"):
        answer_question(Config.load({**endpoint, "SATIRESCOUT_LLM_KEY": "another-made-up-key"}), "Hello?")


@ensureDeferred
async def test_a_crawl_gets_an_answer_that_fits_the_schema_and_then_has_it_cached(
    endpoint, serve, crawl, tmp_path
):
    # A short story, as the server may manage only a few tokens a second.
    site = serve(FakeWordPress("clickhole.com", pieces(1, body="He then banned the spoons.")))
    settings = {**endpoint, "SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}
    for expected in ([1, 0, 0], [0, 1, 0]):
        crawled = await crawl(site, "satire", settings, site="clickhole")
        (record,) = crawled.records
        assert record["engine"] == "llm", record["notes"]
        assert record["absurd_premise"]
        assert record["grade"]["dimensions"]["format"] == 10
        assert [crawled.stats[f"llm/{name}"] for name in ("calls", "cached", "failed")] == expected
