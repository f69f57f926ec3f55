"""Whatever arrives, a parser gives records that can be written, or says why not."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.files import InputFileError
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.reddit.read import read_listing, read_more, read_thread, read_token
from satirescout.sources.reddit.saved import read_saved
from tests.sources.reddit.made_up import FEED, NOW, SEARCH_PAGE, answer, comment, envelope, listing, row

FIELDS = st.sampled_from(
    [
        *row(),
        *comment()["data"],
        *(
            "kind",
            "data",
            "children",
            "error",
            "reason",
            "json",
            "_meta",
            "retrieved_on",
            "name",
            "post_hint",
        ),
        *("crosspost_parent_list", "selftext_html", "total_awards_received", "link_flair_text"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=3),
    max_leaves=6,
)
CHANGES = st.dictionaries(FIELDS, VALUES, max_size=4)


def check(body, folder):
    posts = []
    path = folder / "any"
    path.write_bytes(body)
    with suppress(Refusal, InputFileError):
        posts.extend(read_saved(path, NOW))
    for route in ("api", "html", "rss", "archive"):
        with suppress(Refusal):
            posts += read_listing(answer(body), route, NOW).posts
        with suppress(Refusal):
            posts.append(read_thread(answer(body), route, NOW).post)
    for read in (read_more, read_token):
        with suppress(Refusal):
            read(answer(body))
    for post in posts:
        if post and not isinstance(post, ParseFailure):
            content = json.loads(post.model_dump_json())["content"]
            assert "" not in content.values()
            assert not content["link_post"] or (content["url"] and content["selftext"] is None)


@given(body=st.binary() | VALUES.map(lambda value: json.dumps(value).encode()))
def test_any_bytes_or_json(tmp_path_factory, body):
    check(body, tmp_path_factory.getbasetemp())


@given(changes=CHANGES)
def test_any_values_in_a_real_shape(tmp_path_factory, changes):
    post, reply = row() | changes, comment(**changes)
    for document in (listing(post), {"data": [post]}, {"data": [reply]}, [listing(post), envelope([reply])]):
        check(json.dumps(document).encode(), tmp_path_factory.getbasetemp())


@given(
    page=st.sampled_from([FEED, SEARCH_PAGE]),
    start=st.integers(0, 1100),
    cut=st.integers(0, 40),
    junk=st.binary(),
)
def test_damaged_markup(tmp_path_factory, page, start, cut, junk):
    check(page[:start] + junk + page[start + cut :], tmp_path_factory.getbasetemp())
