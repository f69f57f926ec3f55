import gzip
import random
import time
from datetime import timedelta
from pathlib import Path
from typing import get_args

import pytest

from satirescout.analysis.drama import DRAMA_TAGS
from satirescout.analysis.reader.outputs import TROPES
from satirescout.analysis.search.excerpts import excerpt
from satirescout.analysis.search.labels import label_term, labels_by_term
from satirescout.analysis.search.query import parse_query
from satirescout.library.library import Library
from satirescout.library.rows import row_of
from satirescout.library.search import searcher
from satirescout.library.search.filters import Search
from satirescout.library.withdrawals import Withdrawal
from satirescout.records.post import ConflictType
from tests.board.stock import flagged
from tests.library.stories import STORIES, keys, stories
from tests.reports.libraries import post, store
from tests.support.scenes import NOW

LATER = int(NOW.timestamp()) + 60


@pytest.fixture
def stocked(library):
    store(library, *stories())
    return library


def with_every_word(library, words):
    found = library.search.find(Search(words)).with_every_word
    return sorted(each.key for each in library.stories.with_numbers(list(found)))


def edited(key, text):
    story = post(key, title=STORIES[key][0], selftext=text)
    story.source.crawl_time = f"{NOW + timedelta(hours=1):%Y-%m-%dT%H:%M:%SZ}"
    return story


def test_words_are_whole_and_folded(stocked):
    store(stocked, post("han", title="Élodie", selftext="婆婆在婚礼上大闹。"))
    store(stocked, post("short", title="We’d go", selftext="I'll ask, and she'd come. We'd see."))
    expected = {
        "wedding": ["veil"],
        "ill": [],
        "shed": [],
        "MIL wedding": ["veil"],
        "mother-in-law": ["veil"],
        "mil": ["veil"],
        "FIANCEE dresses": ["veil"],
        "husband, autism": ["autism"],
        "husband，ａｕｔｉｓｍ！": ["autism"],
        "ELODIE": ["han"],
        "婚礼": ["han", "veil"],
        "婚禮 婆婆": ["veil"],
        "selftext": [],
        "hus": [],
    }
    assert {words: with_every_word(stocked, words) for words in expected} == expected
    assert "family" not in keys(stocked, Search("MIL wedding"))


def test_meaning_finds_a_story_that_has_none_of_the_words(stocked):
    expected = {
        "rescuing a neglected dog": "beagle",
        "revenge on the bride": "toast",
        "supervisor steals an employee's work": "invoice",
        "上司抢了员工的功劳": "invoice",
        "伴娘在婚礼上报复表姐": "toast",
    }
    assert {words: keys(stocked, Search(words))[0] for words in expected} == expected
    assert "toast" in keys(stocked, Search("revenge at a wedding"))[:2]
    assert keys(stocked, Search(like=stocked.stories.find("veil").number))[0] == "toast"


def test_a_story_of_revenge_need_not_say_so(library):
    text = "At my sister's wedding the bride was rude to me all day, so I let the cake stand in the sun."
    for key, subreddit in (("got_even", "ProRevenge"), ("slipped", "tifu")):
        store(library, post(key, subreddit=subreddit, title="The cake", selftext=text))
    for words in ("revenge at a wedding", "婚礼上的复仇"):
        results = library.search.find(Search(words))
        got_even, slipped = (
            results.relevance.get(library.stories.find(key).number, 0) for key in ("got_even", "slipped")
        )
        assert got_even > slipped + 0.1
        assert not results.with_every_word


def test_a_word_stands_only_for_labels_that_exist():
    known = {"tag": DRAMA_TAGS, "trope": TROPES, "conflict": get_args(ConflictType)}
    spelt = {label_term(name, value) for name, values in known.items() for value in values}
    assert {label for labels in labels_by_term().values() for label in labels} <= spelt


def test_a_phrase_must_occur_and_nonsense_finds_nothing(stocked):
    assert (
        keys(stocked, Search('"billing system"'))
        == keys(stocked, Search("“billing systems” dog"))
        == ["invoice"]
    )
    for words in ('"system billing"', "zzzqqq", "%", "\0", "' OR 1=1 --", 'NEAR(" * :', "\\ & | ! <->"):
        assert keys(stocked, Search(words)) == []


def test_filters(stocked):
    old = post(
        "old", hours=24 * 40, subreddit="tifu", title="TIFU at my wedding", selftext="The wedding cake fell."
    )
    store(stocked, old, flagged("held", title="My wedding"))
    tagged = stocked.stories.find("toast")
    tagged.story.drama.tropes = ["planned_revenge"]
    tagged.story.source.crawl_time = f"{NOW + timedelta(hours=1):%Y-%m-%dT%H:%M:%SZ}"
    stocked.records.forget(["toast"])
    [rules] = {row.rules for row in stocked.records.rows("rules")}
    stocked.records.save([row_of(tagged.story, "run", rules=rules)])
    stocked.marks.set(stocked.stories.find("veil"), "used", NOW)
    day = (NOW - timedelta(days=40)).date()
    assert keys(stocked, Search("wedding", source="tifu")) == ["old"]
    assert (
        keys(stocked, Search("wedding", since=day, until=day)) == keys(stocked, Search(until=day)) == ["old"]
    )
    assert "old" not in keys(stocked, Search("wedding", since=day + timedelta(days=1)))
    assert keys(stocked, Search("wedding", state="held")) == ["held"]
    assert keys(stocked, Search("wedding", state="used")) == ["veil"]
    assert "veil" not in keys(stocked, Search("wedding", state="open"))
    assert keys(stocked, Search("wedding", kind="satire")) == []
    revenges = stocked.search.stories(Search(trope="planned_revenge"))
    assert "toast" in [each.key for each in revenges]
    assert all("planned_revenge" in each.story.drama.tropes for each in revenges)
    assert keys(stocked, Search(tag="in_laws")) == ["autism", "veil"]
    assert not {"held", "veil"} & set(keys(stocked, Search("wedding", only_listable=True)))


def test_the_index_follows_another_programs_edits_and_withdrawals(stocked, library_location):
    assert keys(stocked, Search("beagle")) == ["beagle"]
    with Library(library_location) as other:
        store(other, edited("beagle", "The parrot screams at the postman."))
        other.records.withdraw([Withdrawal("invoice", "deleted", LATER, LATER)])
        assert len(stocked.search.vectors.current().numbers) == len(STORIES) - 1
    assert keys(stocked, Search("a noisy bird")) == ["beagle"]
    assert keys(stocked, Search("puppy in winter")) == keys(stocked, Search("billing client")) == []
    assert len(stocked.search.vectors.current().numbers) == len(STORIES) - 1


def test_a_purged_storys_words_are_not_left_in_the_file(tmp_path):
    with Library(str(tmp_path / "library.db")) as library:
        store(library, *stories(), post("gone", selftext="The xylophonqz was hers."))
        assert keys(library, Search("xylophonqz"))[0] == "gone"
        library.records.withdraw([Withdrawal("gone", "purged", LATER, LATER)])
        assert not any(b"ylophonqz" in path.read_bytes() for path in tmp_path.glob("library.db*"))


def test_text_is_masked_before_it_is_indexed(library):
    library.records.save(
        [row_of(post("raw", selftext="Write to quillfeather@example.com about the ladder."), "")]
    )
    library.search.indexer.index_words()
    assert library.search.indexer.backlog() == (0, 1)
    with library.database.reading() as connection:
        [terms] = connection.exec_driver_sql("SELECT terms FROM search_terms").scalars()
    assert "ladder" in terms
    assert "quill" not in terms


def test_indexing_goes_on_where_it_stopped_and_keeps_unchanged_vectors(stocked, monkeypatch):
    monkeypatch.setattr(searcher, "_MOST_EMBEDDED_FIRST", 2)
    results, indexer = stocked.search.find(Search("beagle")), stocked.search.indexer
    assert (len(results.numbers), results.backlog) == (1, (0, len(STORIES)))
    assert (indexer.index_meaning(most=4), indexer.index_meaning()) == (4, len(STORIES) - 4)
    voted = edited("veil", STORIES["veil"][1])
    voted.engagement.score = 9000
    store(stocked, voted)
    assert (indexer.index_words(), indexer.index_meaning()) == (1, 0)


def test_a_server_indexes_in_the_background(stocked):
    with stocked.search.indexing_in_background():
        deadline = time.monotonic() + 120
        while any(stocked.search.indexer.backlog()) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert keys(stocked, Search("rescuing a neglected dog"))[0] == "beagle"


def test_the_first_releases_library_is_queued_and_found(tmp_path):
    packed = Path(__file__).parents[1] / "releases" / "0.1.0" / "library.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(packed.read_bytes()))
    with Library(str(tmp_path / "old.db")) as library, pytest.MonkeyPatch.context() as patch:
        patch.setattr(searcher, "_MOST_EMBEDDED_FIRST", 0)
        every = library.search.find(Search()).numbers
        assert library.search.indexer.backlog() == (len(every), len(every))
        [oldest] = library.stories.with_numbers(every[-1:])
        assert keys(library, Search(oldest.story.title))[0] == oldest.key


def test_an_excerpt_is_an_exact_slice_around_the_match():
    query, choices = parse_query("fiance dress 婚礼"), random.Random(4)
    filler = ["ladder", "**piano**", "\\_", "é", "\u200b", "家庭", "\n\n", "x" * 300]
    for _ in range(200):
        words = choices.choices(filler, k=choices.randrange(80))
        words.insert(choices.randint(0, len(words)), choices.choice(["**Fiancée’s** dress", "婚礼"]))
        found = excerpt(text := " ".join(words), query)
        assert found.text in text
        assert len(found.text) <= 240
        assert {"dress", "婚礼"} & {piece for piece, matches in found.pieces if matches}
