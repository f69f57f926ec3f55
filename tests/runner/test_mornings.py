"""Scouts on many mornings, in this process, against a loopback archive that changes between them."""

import json
import random
import zipfile
from datetime import timedelta

import pytest
from pytest_twisted import ensureDeferred

from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.withdrawals import Withdrawal
from satirescout.reports.shortlist.folder import out_folders
from satirescout.reports.shortlist.ranking import build_shortlist
from satirescout.reports.shortlist.revision import revise_days
from satirescout.runner.recheck import ShortlistRecheck
from satirescout.runner.scout import finish_scout, note_scout, planned_crawls
from tests.reports.libraries import tale
from tests.support.scenes import KEYS, NOW, always, hours_ago, only
from tools.standin.reddit import FakeReddit, comment_row, post_row
from tools.standin.server import Reply, json_reply

PIANO = "AITA for hiding the made-up piano from my cousin?"


@pytest.fixture
def library(tmp_path):
    with Library(str(tmp_path / "library.db"), Config(engine="builtin")) as opened:
        yield opened


@pytest.fixture
def scout(crawl, library, tmp_path, monkeypatch):
    """The steps of `satirescout scout`, whose own reactor can start only once in a process."""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "team.toml"
    reddit = '[reddit]\nsubreddit = ["AITA", "tifu"]\nlimit = 3\n'
    path.write_text(reddit + only("reddit"))

    async def run(server, day=0, top=3, keys=None):
        config = Config(fixed_now=NOW + timedelta(days=day), config_path=path, engine="builtin")
        settings = {"SATIRESCOUT_LIBRARY": library.database.name, "SATIRESCOUT_NOW": config.now().isoformat()}
        settings["SATIRESCOUT_ENGINE"] = config.engine
        folder, results = tmp_path / "out" / f"{config.now():%Y-%m-%d}", []
        (planned,), follow_up = planned_crawls(config, folder), ShortlistRecheck(library, config, top)
        while planned:
            crawled = await crawl(
                server, planned.spider, settings | (keys or {}) | dict(planned.settings), **planned.arguments
            )
            results.append(crawled.outcome)
            planned = follow_up(results)
        note_scout(library, config.now())
        shortlist = build_shortlist(library, config, top, follow_up.checked)
        finish_scout(library, shortlist, folder, config)
        return shortlist

    return run


def row(name, day=0, subreddit="AmItheAsshole", hours=55, **fields):
    fields = {"title": f"AITA about the matter of {name}x?", "selftext": tale(name), **fields}
    return post_row(name, hours_ago(hours - 24 * day), subreddit, **fields)


def all_text(folder):
    def text_of(path):
        if path.suffix != ".xlsx":
            return path.read_text("utf-8")
        with zipfile.ZipFile(path) as workbook:
            return workbook.read("xl/sharedStrings.xml").decode()

    return "".join(map(text_of, folder.rglob("[!.]*.*")))


def ids(shortlist):
    return [entry.id for entry in shortlist.entries]


@ensureDeferred
async def test_thirty_mornings_leak_nothing_and_lose_nothing(scout, serve, library, tmp_path):
    chance, archive, down = random.Random(11), FakeReddit([]), []
    server = serve(lambda seen: Reply("down", 500) if seen.query.get("subreddit") in down else None, archive)
    rows, gone, purged, marks, commented, restored, listed_before = {}, {}, set(), {}, set(), set(), set()
    for day in range(30):
        for n, subreddit in enumerate(["AmItheAsshole", "tifu", "AmItheAsshole"]):
            name = f"d{day:02}n{n}"
            rows[name] = row(name, day, subreddit, score=chance.randrange(50, 5000))
            archive.comments[name] = [comment_row(f"c{name}", f"t3_{name}")]
        # Yesterday's posts are the ones that a scout meets again.
        recent = [
            name
            for name in library.records.keys("reddit")
            if name.startswith(f"d{day - 1:02}") and name not in marks
        ]
        if recent:
            changed = max((rows[name] for name in recent), key=lambda each: each["score"])
            if day % 5 == 1:
                changed["selftext"] += " Edit: thank you all."
            elif day % 5 == 2:
                changed["score"] += 1000
            elif day % 5 == 3:
                rows[f"r{day}"] = row(f"r{day}", day, "tifu", selftext=changed["selftext"])
            else:
                gone[changed["id"]] = dict(changed)
                changed |= {"over_18": True} if day % 2 else {"selftext": "[deleted]"}
        if day % 10 == 6:
            name, as_it_was = gone.popitem()
            rows[name] = as_it_was
            restored.add(name)
        archive.posts = list(rows.values())
        down[:] = ["tifu"] * (day % 7 == 3)
        shortlist = await scout(server, day)
        assert [source.name for source in shortlist.failed] == down
        feed = tmp_path / "out" / f"{shortlist.made_at:%Y-%m-%d}" / "reddit.jsonl"
        if day % 7 == 5:
            found, down[:] = len(feed.read_bytes().splitlines()), ["tifu"]
            retried = await scout(server, day + 0.01)
            assert len(feed.read_bytes().splitlines()) >= found > 3
            assert [(each.id, each.is_new) for each in retried.entries] == [
                (each.id, each.is_new) for each in shortlist.entries
            ]
        assert len(shortlist.entries) == 3
        assert all(entry.card.verdict == "NTA" for entry in shortlist.entries if "AmI" in entry.source)
        if day > 3 and not down:
            assert not {entry.id for entry in shortlist.entries if not entry.starred} & (
                listed_before - restored
            )
        listed_before |= set(ids(shortlist))
        commented |= set(ids(shortlist)) & set(archive.comments)
        last = ids(shortlist)[-1]
        if day % 9 == 4 and last not in marks:
            library.records.withdraw([Withdrawal(last, "purged", 1, 1)])
            revise_days(*out_folders(library), library, "en")
            purged.add(last)
        elif day % 6 == 2:
            marks[last] = ["starred", "used", "rejected", "used", "rejected"][day // 6]
            library.marks.set(library.stories.find(last), marks[last], NOW)

        written = all_text(tmp_path / "out") + "".join(library.records.documents())
        assert [name for name in {*gone, *purged} if name in written] == []

    assert min(len(gone), len(purged), len(restored), len(marks)) >= 2
    stored = {key: library.stories.find(key) for key in library.records.keys("reddit")}
    assert restored - purged <= set(stored)
    assert {key: stored[key].verdict for key in marks} == marks
    assert [key for key in commented - restored if key in stored and not stored[key].story.comments] == []
    for key, each in stored.items():
        assert (each.story.text, each.story.engagement.score) == (rows[key]["selftext"], rows[key]["score"])


@pytest.mark.parametrize("keys", [None, KEYS])
@ensureDeferred
async def test_a_starred_post_that_no_listing_shows_is_checked_and_leaves_a_line(
    scout, serve, library, tmp_path, keys
):
    archive = FakeReddit([row("star"), row("other", subreddit="tifu")])
    unlisted = always(lambda seen: later and seen.path.endswith(("/search", "/hot")), Reply("down", 500))
    later, server = False, serve(unlisted, archive)
    await scout(server, keys=keys)
    library.marks.set(library.stories.find("star"), "starred", NOW)
    later, archive.posts[0]["removed_by_category"] = True, "moderator"
    server.seen.clear()
    shortlist = await scout(server, 1, keys=keys)
    assert (ids(shortlist), [each.key for each in shortlist.withdrawn]) == (["other"], ["star"])
    assert sum(seen.path in ("/api/posts/ids", "/api/info") for seen in server.seen) == 1
    written = all_text(tmp_path / "out")
    assert ("The starred story star was deleted" in written, "starx" in written) == (True, False)


@ensureDeferred
async def test_a_check_that_fails_heads_the_page(scout, serve):
    down = always(lambda seen: seen.path == "/api/posts/ids", Reply("down", 500))
    shortlist = await scout(serve(down, FakeReddit([row("a"), row("b", subreddit="tifu")])))
    assert (len(shortlist.entries), [each.name for each in shortlist.failed]) == (
        2,
        ["check of the listed posts"],
    )


@pytest.mark.parametrize(
    "update",
    [
        {"title": f"UPDATE: {PIANO}", "author": "sample_first"},
        {"title": "Update: it is over", "selftext": "Before: https://redd.it/first " + tale("later")},
        {
            "title": "My cousin found the piano",
            "author": "sample_first",
            "selftext": "Since my last post, all changed. " + tale("later"),
        },
    ],
)
@ensureDeferred
async def test_an_update_is_listed_with_its_first_part_or_says_that_it_lacks_one(
    scout, serve, library, tmp_path, update, caplog
):
    first = row("first", subreddit="AITAH", hours=4000, title=PIANO)
    orphan = row("orphan", subreddit="tifu", title="UPDATE: TIFU by selling a made-up canoe", score=9000)
    archive = FakeReddit([first, row("later", **update), orphan], {"first": [comment_row("c", "t3_first")]})
    with caplog.at_level("DEBUG", "scrapy.core.engine"):
        whole, incomplete = (await scout(serve(archive))).entries
    assert ("/api/posts/ids" in caplog.text, "sample_first" in caplog.text) == (True, False)
    assert (whole.id, [each.id for each in whole.episodes], whole.card.verdict) == ("first", ["later"], "NTA")
    assert (incomplete.is_incomplete, incomplete.reasons[0][:10]) == (True, "Incomplete")
    assert "sample_" not in all_text(tmp_path / "out") + "".join(library.records.documents())


@ensureDeferred
async def test_the_verdict_comes_from_the_best_comments_of_a_whole_tree(scout, serve):
    comments = [comment_row(f"c{n}", "t3_a", score=1) for n in range(40)]
    comments.append(comment_row("best", "t3_a", body="YTA.", score=900))
    server = serve(FakeReddit([row("a"), row("b", subreddit="tifu", num_comments=0)], {"a": comments}))
    verdicts = {entry.id: entry.card.verdict for entry in (await scout(server)).entries}
    limits = [seen.query["limit"] for seen in server.seen if seen.path.endswith("/tree")]
    assert (verdicts["a"], limits) == ("YTA", ["25000"])


@ensureDeferred
async def test_a_deleted_comment_leaves_earlier_days_with_its_flag(scout, serve, crawl, library, tmp_path):
    plan = "I am going to kill myself tonight, zebra."
    comments = [comment_row("c1", "t3_a"), comment_row("c2", "t3_a", body=plan)]
    archive = FakeReddit([row("a"), row("b", subreddit="tifu")], {"a": comments})
    server = serve(archive)
    await scout(server)
    assert ("zebra" in all_text(tmp_path / "out"), library.stories.count_held()) == (True, 1)
    comments[1] |= {"body": "[deleted]", "author": "[deleted]"}
    settings = {"SATIRESCOUT_LIBRARY": library.database.name}
    settings["SATIRESCOUT_NOW"] = (NOW + timedelta(hours=20)).isoformat()
    await crawl(server, "reddit", settings, post="a", comments="5", route="archive")
    assert "a" in ids(await scout(server, 1))
    assert "zebra" not in all_text(tmp_path / "out") + "".join(library.records.documents())
    assert '"c1"' in (tmp_path / "out" / f"{NOW:%Y-%m-%d}" / "reddit.jsonl").read_text()


@pytest.mark.parametrize("is_moved", [False, True])
@ensureDeferred
async def test_a_rewritten_day_is_masked_anew_and_keeps_its_held_count(
    scout, serve, library, tmp_path, monkeypatch, is_moved
):
    held = row("held", selftext="I am going to kill myself tonight. " + tale("held"))
    named = row(
        "a", title="AITA for telling Vellacott no?", selftext="My boss Ida Vellacott lied. " + tale("a")
    )
    named["permalink"] = "/r/AmItheAsshole/comments/a/aita_for_telling_vellacott_no/"
    with monkeypatch.context() as earlier_rules:
        earlier_rules.setattr("satirescout.analysis.privacy.masking._details", lambda text, keep_names: ())
        earlier_rules.setattr("satirescout.reports.shortlist.revision.release_hash", lambda: "earlier")
        await scout(serve(FakeReddit([held, named, row("b", subreddit="tifu")])))
    out = (tmp_path / "out").rename(tmp_path / "moved") if is_moved else tmp_path / "out"
    assert "Vellacott" in all_text(out)
    (folder,) = revise_days(out, library, "en")
    assert ("vellacott" in all_text(out).lower(), "telling [surname] no" in all_text(out)) == (False, True)
    assert "1 story is held" in (folder / "shortlist.html").read_text()
    assert revise_days(out, library, "en") == []


@ensureDeferred
async def test_a_check_that_runs_out_of_rounds_says_so(scout, serve, monkeypatch):
    archive = FakeReddit(
        [row(f"p{n}", subreddit=name) for n, name in enumerate(["AmItheAsshole", "tifu"] * 3)]
    )
    await scout(serve(archive), top=1)
    archive.posts = [each | {"selftext": "[deleted]"} for each in archive.posts]
    monkeypatch.setattr("satirescout.runner.recheck._MOST_ROUNDS", 1)
    unlisted = always(lambda seen: seen.path.endswith("/search"), json_reply({"data": []}))
    shortlist = await scout(serve(unlisted, archive), 1, top=1)
    assert f"were not checked: {ids(shortlist)[0]}" in " ".join(each.reason for each in shortlist.failed)


@ensureDeferred
async def test_a_window_that_was_cut_heads_the_page(scout, serve, tmp_path):
    config = tmp_path / "team.toml"
    config.write_text(
        config.read_text().replace(
            "limit = 3", 'limit = 3\nsort = "top"\nmax_requests = 2\nroute = "archive"'
        )
    )
    rows = [row(f"p{n}", hours=55 + n / 100, selftext="Short.") for n in range(150)]
    await scout(serve(FakeReddit([*rows, row("t", subreddit="tifu")])))
    page = (tmp_path / "out" / f"{NOW:%Y-%m-%d}" / "shortlist.html").read_text()
    assert ("<b>AITA</b> (read, up to its limit of requests)" in page, "<b>tifu</b>" in page) == (True, False)


def test_a_purged_post_leaves_every_days_files_and_stays_out_until_undone(command, serve, tmp_path):
    (tmp_path / "satirescout.toml").write_text('[reddit]\nsubreddit = "AITA"\n' + only("reddit"))
    server, env = (
        serve(FakeReddit([row("secret"), row("star"), row("plain")])),
        {"SATIRESCOUT_LIBRARY": "library.db"},
    )

    def scouted(day):
        now = {"SATIRESCOUT_NOW": (NOW + timedelta(days=day)).isoformat()}
        result = command("satirescout", "scout", "--json", "--out", "days", server=server, env=env | now)
        assert result.returncode == 0, result.stderr
        return {entry["id"]: entry["card"]["verdict"] for entry in json.loads(result.stdout)["shortlist"]}

    server.services[0].comments["plain"] = [comment_row("c", "t3_plain")]
    assert scouted(0) == {"secret": None, "star": None, "plain": "NTA"}
    notes = tmp_path / "days" / f"{NOW:%Y-%m-%d}" / "notes.jsonl"
    notes.write_text('{"mine": 1}\n')
    assert "Rewrote the scout's files" in command("satirescout", "purge", "secret", env=env).stderr
    assert ("secret" in all_text(tmp_path / "days"), "starx" in all_text(tmp_path / "days")) == (False, True)
    assert (set(scouted(0.1)), "secret" in all_text(tmp_path / "days")) == ({"star", "plain"}, False)
    assert notes.read_text() == '{"mine": 1}\n'
    command("satirescout", "mark", "star", "starred", env=env)
    said = command("satirescout", "purge", "--older-than", "2030-01-01", env=env).stderr
    assert ("Forgot 1 " in said, "Starred, and so kept: 1" in said) == (True, True)
    assert command("satirescout", "purge", "--undo", "secret", env=env).returncode == 0
    with Library(str(tmp_path / "library.db")) as library:
        assert (library.records.keys(), library.records.purged()) == (["star"], set())
