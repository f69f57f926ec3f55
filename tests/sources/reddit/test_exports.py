"""Made-up rows in the forms that PRAW and pandas scripts, BDFR and Apify save."""

import csv
import io
import json

import openpyxl
import pytest

from satirescout.sources.exchange import Refusal
from satirescout.sources.reddit.saved import read_saved
from tests.sources.reddit.made_up import NOW

LINK = "https://www.reddit.com/r/AITAH/comments/1goose1/the_goose/"
STORY = 'It bit me.\n\nThen it said "honk", twice.'
SCRIPT = {"Post Title": "Goose", "Post Text": STORY, "Up-votes": "1,204", "comments": 7, "Post URL": LINK}
SCRIPT |= {"created": "2026-01-02 03:04:05", "is_video": "False", "removed_by_category": "nan"}
APIFY = [
    {"dataType": "community", "id": "t5_x", "title": "AITAH", "url": "https://www.reddit.com/r/AITAH/"},
    {"dataType": "post", "id": "t3_1goose1", "url": LINK, "title": "It&#39;s a goose", "body": STORY}
    | {"communityName": "r/AITAH", "username": "made_up", "upVotes": 9, "over18": True},
    {"dataType": "comment", "id": "t1_c1", "postId": "t3_1goose1", "parentId": "t3_1goose1", "body": "NTA"}
    | {"url": f"{LINK}c1/", "username": "other", "upVotes": 2},
]


def as_csv(rows):
    writer = csv.DictWriter(text := io.StringIO(), list({name: 0 for row in rows for name in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    book = openpyxl.Workbook()
    for cells in (rows[0], *(row.values() for row in rows)):
        book.active.append(list(cells))
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def from_content(content):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (path := tmp_path / "saved").write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_saved(path, NOW))

    return from_content


@pytest.mark.parametrize(
    "save",
    [
        list,
        as_csv,
        as_workbook,
        lambda rows: [{"id": 0} | rows[0]],
        lambda rows: {"subreddit": "AITAH", "posts": rows},
        lambda rows: {name: {"0": value} for name, value in rows[0].items()},
    ],
    ids=["json", "csv", "xlsx", "numbered", "wrapped", "pandas columns"],
)
def test_a_scripts_row_takes_its_id_and_subreddit_from_the_link(read, save):
    (post,) = read(save([SCRIPT]))
    assert (post.post_id, post.origin, post.url, post.status) == ("1goose1", "AITAH", LINK, "live")
    assert (post.title, post.text, post.content.post_type) == ("Goose", STORY, "text")
    assert (post.engagement.score, post.engagement.num_comments) == (1204, 7)
    assert post.published_at == "2026-01-02T03:04:05Z"


@pytest.mark.parametrize("save", [list, as_csv])
def test_apifys_comments_join_their_post(read, save):
    (post,) = read(save(APIFY))
    assert (post.post_id, post.title, post.text, post.author) == ("1goose1", "It's a goose", STORY, "made_up")
    assert (post.origin, post.engagement.score, post.content.is_nsfw) == ("AITAH", 9, True)
    assert [(each.comment_id, each.author, each.body, each.score) for each in post.comments] == [
        ("c1", "other", "NTA", 2)
    ]


def test_bdfrs_comments_and_deleted_authors(read):
    reply = {"id": "c2", "author": "other", "body": "Agreed", "replies": []}
    comments = [{"id": "c1", "author": "DELETED", "body": "NTA", "replies": [reply]}, {"body": "No id"}]
    (post,) = read(
        {"id": "1goose1", "title": "G", "permalink": LINK, "author": "DELETED", "comments": comments}
    )
    assert post.author == "[deleted]"
    assert [(each.parent_id, each.is_live()) for each in post.comments] == [
        ("t3_1goose1", False),
        ("t1_c1", True),
    ]
    assert "comments are incomplete: 1 could not be read" in post.notes


def test_comments_without_ids_are_named_in_a_note(read):
    (post,) = read(as_csv([SCRIPT | {"comments": ["NTA", "YTA"]}]))
    assert (post.comments, post.engagement.num_comments) == ([], None)
    assert "comments are left out: the file gives them no ids" in post.notes


def test_a_link_to_another_post_does_not_replace_the_id(read):
    (post,) = read([{"id": "1heron1", "subreddit": "bestof", "title": "See this", "url": LINK}])
    assert (post.url, post.content.url) == ("https://www.reddit.com/r/bestof/comments/1heron1/", LINK)


def test_a_table_of_other_links_is_refused(read):
    with pytest.raises(Refusal, match="no Reddit"):
        read(as_csv([{"title": "Goose", "url": "https://forum.test/r/x/comments/1goose1/"}]))


@pytest.mark.parametrize(
    ("score", "created", "expected"),
    [
        ("26.734", "46024.5", (26734, "2026-01-02T12:00:00Z")),
        ("26 734", "1767355200.0", (26734, "2026-01-02T12:00:00Z")),
        ("5", "14/01/2026 12:00", (5, "2026-01-14T12:00:00Z")),
        ("12.000", "02/01/2026", (None, None)),
    ],
)
def test_a_spreadsheets_numbers_and_dates_are_right_or_named(read, score, created, expected):
    (post,) = read(as_csv([SCRIPT | {"Up-votes": score, "created": created, "Upvote Ratio": "0,93"}]))
    assert (post.engagement.score, post.published_at, post.engagement.upvote_ratio) == (*expected, 0.93)
    assert sum("ambiguous" in note for note in post.notes) == expected.count(None)


@pytest.mark.parametrize(
    ("cell", "is_nsfw"),
    [
        ("WAHR", True),
        ("yes", True),
        ("1.0", True),
        ("FALSCH", False),
        ("0.0", False),
        ("", None),
        ("n/a", None),
    ],
)
def test_an_adult_mark_is_read_however_a_spreadsheet_spells_it(read, cell, is_nsfw):
    (post,) = read(as_csv([SCRIPT | {"over_18": cell}]))
    assert post.content.is_nsfw is is_nsfw
