"""`make test-llm`: the protocol, against a real llama-server on loopback. It says nothing about quality."""

import json
import os
import socket
import subprocess
import time

import httpx
import pytest

from satirescout.analysis.llm import LlmError, ask_text
from satirescout.config import Config
from tests.crawls.fixtures import read_jsonl
from tests.crawls.test_satire import pieces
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
                "SATIRESCOUT_LLM_TIMEOUT": "110",
            }
        finally:
            server.kill()


def test_a_question_gets_text(endpoint):
    assert "Paris" in ask_text(Config.load(endpoint), "What is the capital of France?")


def test_a_wrong_key_is_named(endpoint):
    with pytest.raises(LlmError, match="HTTP 401; check SATIRESCOUT_LLM_KEY"):
        ask_text(Config.load({**endpoint, "SATIRESCOUT_LLM_KEY": "another-made-up-key"}), "Hello?")


def test_a_crawl_gets_an_answer_that_fits_the_schema_and_then_has_it_cached(
    endpoint, serve, command, tmp_path
):
    site = serve(FakeWordPress("clickhole.com", pieces(1)))
    feed, stats = tmp_path / "feed.jsonl", tmp_path / "stats.json"
    env = {
        **endpoint,
        "SATIRESCOUT_LIBRARY": str(tmp_path / "library.db"),
        "SATIRESCOUT_STATS_FILE": str(stats),
    }
    for calls, cached in ((1, 0), (0, 1)):
        done = command(
            "satirescout", "crawl", "satire", "-a", "site=clickhole", "-O", feed, server=site, env=env
        )
        assert done.returncode == 0, done.stderr
        (record,) = read_jsonl(feed)
        assert record["engine"] == "llm", record["notes"]
        assert record["absurd_premise"]
        assert record["grade"]["dimensions"]["format"] == 10
        counted = json.loads(stats.read_text())
        assert (counted["llm/calls"], counted["llm/cached"], counted["llm/failed"]) == (calls, cached, 0)
