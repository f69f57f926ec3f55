import json
import os
from collections import Counter

from satirescout.library.library import Library
from tests.support.scenes import NOW, always, pages, posts
from tests.support.story_sites import COMMUNITY, story_sites
from tools.sample.satire_sites import made_up_sites
from tools.sample.trend_platforms import made_up_platforms
from tools.standin.reddit import FakeReddit
from tools.standin.server import Reply


def test_each_source_is_asked_once_and_a_failure_says_what_to_do(command, serve):
    down = always(
        lambda seen: seen.host == "clickhole.com" and seen.path != "/robots.txt", Reply("down", 503)
    )
    server = serve(
        down, FakeReddit(posts(3)), *made_up_sites(NOW), *made_up_platforms(NOW, {}), *story_sites()
    )
    result = command("satirescout", "doctor", "--json", server=server)
    checks = {check["name"]: check for check in json.loads(result.stdout)}
    assert (result.returncode, set(Counter(seen.host for seen in pages(server)).values())) == (3, {1})
    assert {checks[name]["status"] for name in ("install", "reddit", "onion", "x", "google")} == {"ok"}
    assert {checks[name]["status"] for name in ("workplace", COMMUNITY, "askamanager", "captainawkward")} == {
        "ok"
    }
    assert (checks["tiktok"]["status"], "opt_in" in checks["tiktok"]["detail"]) == ("skipped", True)
    assert (checks["clickhole"]["status"], "Try again later" in checks["clickhole"]["detail"]) == (
        "failed",
        True,
    )
    assert (checks["youtube"]["status"], "YOUTUBE_API_KEY" in checks["youtube"]["detail"]) == (
        "skipped",
        True,
    )


def test_a_corrupt_library_is_named_and_no_key_is_shown(command, tmp_path):
    (tmp_path / "library.db").write_text("not a database " * 50)
    env = {"SATIRESCOUT_LIBRARY": "library.db", "YOUTUBE_API_KEY": "made-up-youtube-key"}
    result = command("satirescout", "doctor", "--offline", env=env)
    assert (result.returncode, "is corrupt" in result.stdout) == (1, True)
    assert ("YOUTUBE_API_KEY" in result.stdout, "made-up-youtube-key" in result.stdout) == (True, False)


def test_damage_deep_in_the_library_a_bad_config_and_half_a_pair_of_keys(command, tmp_path):
    path = tmp_path / "library.db"
    with Library(str(path)) as library:
        library.kv.set("long", "made up " * 5000)
    with path.open("r+b") as file:
        file.seek(-3 * 4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    (tmp_path / "satirescout.toml").write_text("[reddit]\nlimt = 5\n")
    env = {"SATIRESCOUT_LIBRARY": "library.db", "REDDIT_CLIENT_ID": "made-up-client-id"}
    result = command("satirescout", "doctor", "--offline", "--json", env=env)
    failed = {
        check["name"]: check["detail"] for check in json.loads(result.stdout) if check["status"] == "failed"
    }
    assert (result.returncode, list(failed)) == (1, ["library", "config", "keys"])
    advice = ("is corrupt", "did you mean limit?", "set REDDIT_CLIENT_SECRET")
    assert all(words in detail for words, detail in zip(advice, failed.values(), strict=True))
