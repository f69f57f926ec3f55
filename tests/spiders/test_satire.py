import json
from dataclasses import replace
from datetime import timedelta

import pytest
from pytest_twisted import ensureDeferred

from tests.support.scenes import NOW, always, gaps, pages, redirect
from tools.standin.server import Reply
from tools.standin.wordpress import FakePost, FakeWordPress

ATOM = "http://www.w3.org/2005/Atom"
CHALLENGE = "<html><head><title>Just a moment...</title></head><body></body></html>"
BODY = (
    "DAYTON, OH—Local man Glen Madeup, 41, declared himself mayor of the office kitchen on Tuesday, sources said. "
    + "He then banned the spoons, and appointed the kettle to the council. " * 8
    + "At press time he had been impeached."
)


def pieces(count, prefix="story", section="News", newest=1, apart=3, body=BODY):
    return [
        FakePost(
            f"{prefix}-{n}",
            f"Man Declares Himself Mayor Of Made-Up Kitchen {prefix} {n}",
            body,
            NOW - timedelta(hours=newest + n * apart),
            section,
        )
        for n in range(count)
    ]


def slugs(crawled):
    return [record["source"]["url"].rstrip("/").rpartition("/")[2] for record in crawled.records]


def three_sites():
    return (
        FakeWordPress("theonion.com", pieces(40) + pieces(4, "local", "Local", newest=30)),
        FakeWordPress("clickhole.com", pieces(30, "click")),
        FakeWordPress("babylonbee.com", pieces(30, "bee"), paged=False, api=False),
    )


@ensureDeferred
async def test_the_three_sites_by_default_with_local_first(serve, crawl):
    server = serve(*three_sites())
    crawled = await crawl(server, "satire")
    kept = {name: crawled.stats[f"source/{name}/kept"] for name in ("onion", "clickhole", "babylonbee")}
    assert (crawled.status, kept) == (0, {"onion": 25, "clickhole": 25, "babylonbee": 10})
    onion = [record for record in crawled.records if record["source"]["site"] == "The Onion"]
    assert [record["source"]["section"] for record in onion[:5]] == ["Local"] * 4 + ["News"]
    assert onion[0]["grade"]["dimensions"]["source_quality"] == 10
    assert all(record["is_satire"] and record["absurd_premise"] for record in crawled.records)
    assert not [seen for seen in server.seen if seen.host == "babylonbee.com" and "paged" in seen.query]
    assert "only the newest" in crawled.stats["source/babylonbee/reason"]
    assert crawled.stats["benchmark/satire/total"] > 5


@ensureDeferred
async def test_sites_run_side_by_side_each_at_its_own_pace(serve, crawl):
    sites = [
        FakeWordPress(host, pieces(15), robots=f"User-agent: *\nCrawl-delay: {delay}\n")
        for host, delay in (("clickhole.com", 1.5), ("reductress.com", 0.2))
    ]
    server = serve(*sites)
    await crawl(server, "satire", site="ClickHole, reductress.com")
    slow = [seen for seen in server.seen if seen.host == "clickhole.com"]
    assert min(gaps(slow)) >= 1.5
    assert server.seen[-1] is slow[-1]
    assert len({seen.agent for seen in slow}) > 1


@ensureDeferred
async def test_a_challenge_is_a_block_and_spares_the_other_sites(serve, crawl):
    block = always(lambda seen: seen.host == "clickhole.com" and seen.path != "/robots.txt", Reply(CHALLENGE))
    server = serve(block, *three_sites())
    crawled = await crawl(server, "satire")
    assert (crawled.status, len(crawled.records)) == (3, 35)
    assert crawled.stats["source/clickhole/reason"].startswith("challenge")
    assert sum(seen.host == "clickhole.com" for seen in pages(server)) == 1


@pytest.mark.parametrize(
    ("options", "path", "route"),
    [({}, "/feed/", "feed"), ({}, "/wp-json/wp/v2/posts", "api"), ({"feed": False}, "/feed/", "api")],
)
@ensureDeferred
async def test_a_wordpress_site_is_crawled_to_its_last_page(serve, crawl, options, path, route):
    server = serve(FakeWordPress("blog.example", pieces(113), **options))
    crawled = await crawl(server, "satire", feed=f"https://blog.example{path}", limit="0")
    assert (crawled.status, slugs(crawled)) == (0, [f"story-{n}" for n in range(113)])
    assert crawled.stats["source/blog.example/route"] == route
    assert crawled.records[0]["source"]["site"] == "blog.example"
    assert not [seen for seen in server.seen if "story" in seen.path]


@ensureDeferred
async def test_paging_stops_at_since(serve, crawl):
    server = serve(FakeWordPress("clickhole.com", pieces(100, apart=24)))
    crawled = await crawl(server, "satire", site="clickhole", since="14d", limit="0")
    assert (len(crawled.records), len(pages(server))) == (14, 2)


@pytest.mark.parametrize("options", [{}, {"section_feeds": False}, {"section_feeds": False, "api": False}])
@ensureDeferred
async def test_a_section_by_its_feed_else_the_api_else_the_main_feed(serve, crawl, options):
    server = serve(
        FakeWordPress("theonion.com", pieces(20) + pieces(3, "local", "Local", newest=30), **options)
    )
    crawled = await crawl(server, "satire", site="The Onion", section="Local")
    assert (crawled.status, slugs(crawled)) == (0, ["local-0", "local-1", "local-2"])


@ensureDeferred
async def test_only_kept_excerpts_cost_an_article_request(serve, crawl):
    posts = pieces(1, "bare", body=None, newest=0.5) + pieces(9)
    server = serve(FakeWordPress("clickhole.com", posts, excerpts=True))
    crawled = await crawl(server, "satire", site="clickhole", limit="3")
    assert [record["body"] for record in crawled.records] == [None, BODY, BODY]
    assert [seen.path for seen in pages(server)] == ["/feed/", "/story-0/", "/story-1/"]


@ensureDeferred
async def test_a_blocked_article_leaves_the_excerpt_and_ends_the_asking(serve, crawl):
    block = always(lambda seen: "story" in seen.path, Reply(CHALLENGE, 403))
    server = serve(block, FakeWordPress("clickhole.com", pieces(5), excerpts=True))
    crawled = await crawl(server, "satire", site="clickhole")
    assert all(record["body"].startswith("DAYTON") and record["body"] != BODY for record in crawled.records)
    assert (len(crawled.records), sum("story" in seen.path for seen in server.seen)) == (5, 1)


@ensureDeferred
async def test_explicit_pieces_are_dropped_unless_allowed(serve, crawl):
    server = serve(
        FakeWordPress("clickhole.com", [FakePost("x", "Man Reviews Hardcore Porn At Work", None, NOW)])
    )
    assert (await crawl(server, "satire", site="clickhole")).stats["dropped/nsfw"] == 1
    assert len((await crawl(server, "satire", site="clickhole", exclude_nsfw="false")).records) == 1


@ensureDeferred
async def test_a_robots_ban_is_obeyed(serve, crawl):
    server = serve(FakeWordPress("clickhole.com", pieces(5), robots="User-agent: *\nDisallow: /\n"))
    crawled = await crawl(server, "satire", site="clickhole")
    assert (crawled.status, pages(server)) == (1, [])


@ensureDeferred
async def test_a_team_adds_a_site_in_its_config_file(serve, crawl, tmp_path):
    config = tmp_path / "team.toml"
    config.write_text('[[sites]]\nkey = "mop"\nname = "The Daily Mop"\nfeed = "https://mop.example/feed/"\n')
    server = serve(FakeWordPress("mop.example", pieces(2)))
    crawled = await crawl(server, "satire", settings={"SATIRESCOUT_CONFIG": config}, site="mop")
    assert [(record["source"]["site"], record["is_satire"]) for record in crawled.records] == [
        ("The Daily Mop", True)
    ] * 2


@ensureDeferred
async def test_the_real_onion_feed(crawl, corpus):
    crawled = await crawl(None, "satire", file=str(corpus / "satire/republished_onion_2026.xml"))
    records = {record["headline"][:12]: record for record in crawled.records}
    assert len(records) == 10
    assert [flag["category"] for flag in records["‘Yo! Taylor!"]["safety"]["flags"]] == ["sexual"]
    assert records["U.S. Gains A"]["is_satire"] is False
    assert (records["Kid Rock Sel"]["is_satire"], records["Kid Rock Sel"]["body"]) == (True, None)


@ensureDeferred
async def test_another_language_gets_a_note_and_no_guess(crawl, corpus):
    crawled = await crawl(None, "satire", file=str(corpus / "satire/postillon_article_2024.html.gz"))
    (record,) = crawled.records
    assert (record["is_satire"], record["satire_probability"], record["satire_type"]) == (True, None, None)
    assert any("language" in note for note in record["notes"])


def test_analyze_gives_one_line_for_each_line(command, tmp_path):
    rows = [
        {"text": "Area Man Declares Himself Mayor Of Burger Restaurant"},
        {"text": ""},
        {"Text": "Hund wird zum Bürgermeister gewählt und tritt nicht zurück"},
    ]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    result = command("satirescout", "analyze", "satire", "in.jsonl")
    joke, blank, german = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, joke["is_satire"], blank["is_satire"], german["satire_type"]) == (
        3,
        True,
        None,
        None,
    )
    assert "Burger Restaurant".lower() in joke["absurd_premise"].lower()
    assert "row 2" in result.stderr


@pytest.mark.parametrize(
    ("status", "section", "outcome", "cause"),
    [
        (500, None, "failed", "500"),
        (500, "News", "failed", "500"),
        (404, None, "failed", "names no sections"),
        (404, "News", "ok", "include none"),
    ],
)
@ensureDeferred
async def test_an_unreadable_section_is_not_an_empty_one(serve, crawl, status, section, outcome, cause):
    refusal = always(lambda seen: "local" in seen.path, Reply("no", status))
    server = serve(refusal, FakeWordPress("theonion.com", pieces(3, section=section), api=False))
    crawled = await crawl(server, "satire", site="onion", section="local")
    assert (crawled.stats["source/onion/status"], crawled.records) == (outcome, [])
    assert cause in crawled.stats["source/onion/reason"]


@ensureDeferred
async def test_an_api_address_keeps_its_folder_and_its_query(serve, crawl):
    site = FakeWordPress("blog.example", pieces(5) + pieces(2, "local", "Local"))

    def in_folder(seen):
        return site(replace(seen, path=seen.path[5:])) if seen.path.startswith("/blog/") else None

    feed = "https://blog.example/blog/wp-json/wp/v2/posts?categories=2"
    crawled = await crawl(serve(in_folder), "satire", feed=feed)
    assert (crawled.status, slugs(crawled)) == (0, ["local-0", "local-1"])


def main_feed_for_local(site):
    """What a server does that ignores the section: its main feed, which gives its own address."""

    def service(seen):
        if seen.path == "/local/feed/":
            own = f'<channel><atom:link xmlns:atom="{ATOM}" rel="self" href="{site.feed_url}"/>'
            return Reply(site(replace(seen, path="/feed/")).body.replace("<channel>", own))
        return None

    return service


@pytest.mark.parametrize("fault", ["redirect", "main feed", "unfiltered api"])
@ensureDeferred
async def test_a_site_that_ignores_the_section_adds_no_other_pieces(serve, crawl, fault):
    posts = pieces(3) + pieces(2, "local", "Local", newest=30)
    site = FakeWordPress("theonion.com", posts, section_feeds=False)
    faults = {
        "redirect": always(lambda seen: seen.path == "/local/feed/", redirect("/feed/")),
        "main feed": main_feed_for_local(site),
        "unfiltered api": lambda seen: (
            "categories" in seen.query and site(replace(seen, query={"_embed": "1"}))
        ),
    }
    crawled = await crawl(serve(faults[fault], site), "satire", site="onion", section="local")
    assert (crawled.status, slugs(crawled)) == (0, ["local-0", "local-1"])


@ensureDeferred
async def test_the_main_feed_at_locals_address_earns_no_local_section(serve, crawl):
    site = FakeWordPress("theonion.com", pieces(2, section=None))
    crawled = await crawl(serve(main_feed_for_local(site), site), "satire", site="onion")
    assert [record["source"]["section"] for record in crawled.records] == [None, None]


@pytest.mark.parametrize("url", ["https://blog.example/saved.xml", "https://clickhole.com/tag/geese/feed/"])
@ensureDeferred
async def test_a_named_feed_that_does_not_page_is_whole_and_gets_nothing_from_the_api(serve, crawl, url):
    host = url.split("/")[2]
    named = FakeWordPress(host, pieces(2, "goose"))

    def static(seen):
        return named(replace(seen, path="/feed/", query={})) if url.endswith(seen.path) else None

    crawled = await crawl(serve(static, FakeWordPress(host, pieces(5))), "satire", feed=url)
    assert (crawled.status, slugs(crawled)) == (0, ["goose-0", "goose-1"])
    assert "only the newest" in crawled.outcome.sources[0].reason


@pytest.mark.parametrize(("target", "is_whole"), [("other-0", False), ("renamed", True)])
@ensureDeferred
async def test_a_redirected_article_fills_the_body_only_if_it_is_the_same_story(
    serve, crawl, target, is_whole
):
    (post,) = pieces(1)
    elsewhere = FakeWordPress(
        "clickhole.com", [replace(post, slug="renamed"), *pieces(1, "other")], feed=False
    )
    server = serve(
        always(lambda seen: seen.path == "/story-0/", redirect(f"/{target}/")),
        lambda seen: elsewhere(seen) if target in seen.path else None,
        FakeWordPress("clickhole.com", [post], excerpts=True),
    )
    (record,) = (await crawl(server, "satire", site="clickhole")).records
    assert (record["body"] == BODY, "another story" in " ".join(record["notes"])) == (is_whole, not is_whole)


@pytest.mark.parametrize("argument", [{"site": "mop"}, {"feed": "https://burner.example/mop"}])
@ensureDeferred
async def test_a_site_whose_feed_is_on_another_host(serve, crawl, tmp_path, argument):
    config = tmp_path / "team.toml"
    config.write_text(
        '[[sites]]\nkey = "mop"\nname = "The Daily Mop"\n'
        'feed = "https://burner.example/mop"\nhome = "https://mop.example"\n'
    )
    site = FakeWordPress("mop.example", pieces(1), paged=False)
    server = serve(lambda seen: seen.path == "/mop" and site(replace(seen, host=site.host, path="/feed")))
    crawled = await crawl(server, "satire", settings={"SATIRESCOUT_CONFIG": config}, **argument)
    assert [record["source"]["site"] for record in crawled.records] == ["The Daily Mop"]
    assert crawled.stats["source/mop/status"] == "ok"


@ensureDeferred
async def test_american_voices_named_in_the_title_is_real_news(crawl, corpus):
    crawled = await crawl(None, "satire", file=str(corpus / "satire/onion_feed_2013.xml"))
    news = [record["headline"][:16] for record in crawled.records if not record["is_satire"]]
    assert news == ["American Voices:"] * 5


@ensureDeferred
async def test_limit_holds_for_each_site_in_saved_files(crawl, corpus):
    names = ("onion_feed_2013.xml", "republished_onion_2026.xml", "babylonbee_feed_2020.xml")
    files = ",".join(str(corpus / "satire" / name) for name in names)
    crawled = await crawl(None, "satire", file=files, limit=2)
    assert [source.kept for source in crawled.outcome.sources] == [2, 0, 2]
