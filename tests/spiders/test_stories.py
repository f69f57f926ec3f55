import json
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from pytest_twisted import ensureDeferred

from satirescout.analysis.privacy import mask_story
from satirescout.core.files import InputFileError
from satirescout.rubrics.story import STORY
from satirescout.sources.stories.read import read_row, read_stories
from tests.support.scenes import NOW, always
from tests.support.story_sites import COMMUNITY, story_sites
from tools.standin.server import Reply

TEXT = "It bit me, and my sister says that I provoked it."


def saved(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding)
    return tmp_path / name


def test_a_table_reads_alike_in_every_format_and_language(tmp_path):
    link = "https://www.pond.test/t/812"
    book = openpyxl.Workbook()
    book.active.append(["Story Title", "Full Text", "URL", "Likes", "Date (UTC)"])
    book.active.append(["Goose", TEXT, link, 12000, datetime(2026, 12, 1)])  # noqa: DTZ001
    book.save(tmp_path / "a.xlsx")
    row = {"headline": "Goose", "body": [TEXT], "link": link, "votes": "12k", "createdAt": 1796083200}
    paths = (
        tmp_path / "a.xlsx",
        saved(
            tmp_path, "b.csv", f'标题,正文,链接,点赞数,发布时间\nGoose,"{TEXT}",{link},1.2万,2026年12月1日\n'
        ),
        saved(tmp_path, "c.json", json.dumps({"stories": [row], "count": 1})),
    )
    (first,), *others = (list(read_stories(path, NOW)) for path in paths)
    assert others == [[first], [first]]
    assert (first.platform, first.engagement.score, first.published_at) == (
        "pond.test",
        12000,
        "2026-12-01T00:00:00Z",
    )


@ensureDeferred
async def test_row_numbers_are_no_ids_and_a_bad_row_is_counted(crawl, tmp_path):
    header = "id,title,text,link,date\n"
    first = saved(
        tmp_path, "a.csv", f"{header}1,Goose,It bit me.,pond.test/goose,01/02/2026\n2,Swan,It won.,,\n"
    )
    second = saved(
        tmp_path,
        "b.csv",
        f"{header}1,Coot,It left.,pond.test/coot,13.02.2026\n7,Duck,It sank.,pond.test/t/7,\n",
    )
    result = await crawl(None, "stories", file=f"{first},{second}", platform="The Pond")
    ids = [record["story_id"] for record in result.records]
    assert (result.status, len(set(ids)), ids[-1]) == (3, 3, "the-pond:7")
    assert "row 3 has no web link" in result.stats["source/a.csv/reason"]
    assert "either way round" in result.stats["source/a.csv/reason"]
    assert [record["source"]["created_at"] for record in result.records] == [
        None,
        "2026-02-13T00:00:00Z",
        None,
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title,text\nGoose,It won.\n", "no column named url or link"),
        ("a,b\n1,2\n", "named title, text or link: its"),
    ],
)
def test_a_missing_column_is_named(tmp_path, text, cause):
    with pytest.raises(InputFileError, match=cause):
        list(read_stories(saved(tmp_path, "a.csv", text), NOW))


def story_of(**cells):
    return read_row({"title": "Goose", "text": TEXT, "link": "https://pond.test/goose"} | cells, NOW, None, 2)


@pytest.mark.parametrize("given", ["S-0001", "story_12", "000123"])
def test_two_tables_that_number_their_rows_alike_do_not_collide(given):
    assert story_of(id=given).id != story_of(id=given, link="https://pond.test/swan").id
    assert story_of(id=given, link=f"https://pond.test/t/{given}/").id == f"pond.test:{given}"


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("It&#39;s &quot;Tom &amp; Jo&quot;, at a.test/?b&copy=1", 'It\'s "Tom & Jo", at a.test/?b&copy=1'),
        ("It <b>bit</b> me.\n\nSee <a href='/x'>this</a>.", "It bit me.\n\nSee this."),
        ("<b>Update</b>\n\nIt left.", "Update\n\nIt left."),
        ("I typed <b> and 1 < 2.", "I typed <b> and 1 < 2."),
    ],
)
def test_inline_markup_goes_and_paragraphs_stay(given, text):
    assert story_of(text=given).text == text


def test_a_login_is_left_out_of_the_link():
    assert story_of(link="https://jo:p@ss@pond.test/t/@1").url == "https://pond.test/t/@1"


@pytest.mark.parametrize(
    ("link", "is_masked"),
    [
        ("https://pond.world/u/jo", True),
        ("https://ponds.stackexchange.com/users/123/jo-bloggs", True),
        ("https://forum.pond.test/members/jo.812/", True),
        ("https://pond.test/members/benefits", False),
        ("https://pond.world/post/812", False),
    ],
)
def test_a_members_page_on_any_forum_is_masked(link, is_masked):
    mask_story(story := story_of(text=f"Thanks to [Jo]({link})."))
    assert story.text == f"Thanks to [Jo]({'[profile]' if is_masked else link})."


def test_the_default_scout_gives_a_shortlist_when_reddit_is_down(command, serve):
    down = always(lambda seen: "reddit" in seen.host or "arctic" in seen.host, Reply("down", 503))
    env = {"SATIRESCOUT_LIBRARY": "library.db"}
    result = command("satirescout", "scout", "--json", server=serve(down, *story_sites()), env=env)
    answer = json.loads(result.stdout)
    rights = {entry["id"].partition(":")[0]: entry["card"]["rights"] for entry in answer["shortlist"]}
    assert (result.returncode, set(rights)) == (
        3,
        {"stackexchange", "lemmy", "askamanager", "captainawkward"},
    )
    assert "ShareAlike" in rights["stackexchange"]
    folder = Path(answer["folder"])
    stats = json.loads((folder / "stats.json").read_bytes())
    assert stats["benchmark/story/target"] == STORY.target
    failed = {source["name"] for source in answer["failed"]}
    assert ("AITA" in failed, failed & {"workplace", COMMUNITY, "askamanager"}) == (True, set())
