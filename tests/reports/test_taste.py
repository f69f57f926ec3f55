import random

import pytest

from satirescout.board.app import create_app
from satirescout.library.activity import Event
from satirescout.library.library import Library
from satirescout.reports.shortlist.ranking import best_clusters, build_shortlist, entry_for
from satirescout.reports.shortlist.taste import marks_to_learn_from
from tests.board.stock import HARM, ids, press, read
from tests.reports.libraries import CONFIG, post, store
from tests.reports.test_briefs import configured
from tests.support.scenes import NOW

SUBJECTS = {
    "bride": "wedding bride groom veil bridesmaid ceremony reception bouquet vows ring aisle florist",
    "boss": "office manager salary deadline meeting coworker promotion spreadsheet client overtime desk memo",
}
DEEDS = ("forgot", "mentioned", "praised", "ignored", "questioned", "missed", "defended", "mocked")
KINDS = ("new", "old", "first", "last", "lovely", "awful", "small", "big", "usual", "strange")


def story(key, added="", **fields):
    """Whole sentences, so that it reads as a story, and too few runs of words in common to be a copy."""
    chance, nouns = random.Random(key), SUBJECTS[key.rstrip("0123456789")].split()

    def clause():
        did, kind, noun = chance.choice(DEEDS), chance.choice(KINDS), chance.choice(nouns)
        return f"{did} {chance.choice(('my', 'her', 'our', 'the'))} {kind} {noun}"

    def sentence():
        return f"I {clause()}, {chance.choice(('so', 'but', 'and'))} she {clause()}."

    text = " ".join(sentence() for _ in range(4))
    return post(key, title=sentence(), selftext=text + added, **fields)


@pytest.fixture
def library():
    with Library() as library:
        store(library, *(story(f"{subject}{n}") for subject in SUBJECTS for n in range(18)))
        yield library


def mark(library, subject, verdict, numbers=range(10)):
    for number in numbers:
        library.marks.set(library.stories.find(f"{subject}{number}"), verdict, NOW)


def entry(library, key, config=CONFIG):
    return entry_for(library, config, library.stories.find(key))


def test_the_twentieth_mark_moves_scores_says_why_and_can_be_turned_off(library, tmp_path):
    before = entry(library, "bride15")
    mark(library, "bride", "starred")
    mark(library, "boss", "rejected", range(9))
    assert entry(library, "bride15").score == before.score
    mark(library, "boss", "rejected", [9])
    liked, disliked = entry(library, "bride15"), entry(library, "boss15")
    assert liked.score == pytest.approx(before.score + liked.taste)
    assert disliked.taste < -5 < 5 < liked.taste
    assert "that you starred" in liked.reasons[-1]
    assert "that you rejected" in disliked.reasons[-1]
    off = entry(library, "bride15", configured(tmp_path, "[ranking]\ntaste = 0"))
    assert (off.score, off.reasons) == (before.score, before.reasons)
    assert not any(each.taste for each in build_shortlist(library, CONFIG, 3, with_taste=False).entries)


def test_taste_lifts_no_hold_and_leaves_every_fifth_place_open(library, tmp_path):
    # Which of these made-up texts the story model prefers is chance.
    config = configured(tmp_path, "[ranking]\nstory_value = 0\nhook = 0")
    store(library, story("bride99", HARM))
    store(library, story("boss99", hours=0, score=30_000, num_comments=9_000))
    mark(library, "bride", "used")
    mark(library, "boss", "rejected")
    listed = [each.lead.key for each in best_clusters(library, config, 30)]
    assert "bride99" not in listed
    assert [key[:4] for key in listed[:4]] + listed[4:5] == ["brid"] * 4 + ["boss99"]


def test_results_teach_what_verdicts_alone_do_not(library):
    for subject, views in (("bride", "900"), ("boss", "2000000")):
        mark(library, subject, "used")
        library.activity.add(*(Event(f"{subject}{n}", "views", views, 0) for n in range(10)))
    assert entry(library, "bride15").taste < 0 < entry(library, "boss15").taste
    assert "drew many views" in entry(library, "boss15").reasons[-1]


def test_a_story_marked_with_its_copies_counts_once(library):
    first, *others = library.stories.find_all(f"bride{n}" for n in range(18))
    library.marks.set(first, "starred", NOW, along=others)
    mark(library, "boss", "rejected")
    assert marks_to_learn_from(library) == {}


def test_a_mark_does_not_reorder_the_open_page(library):
    mark(library, "bride", "used")
    mark(library, "boss", "rejected", range(9))
    client = create_app(library, CONFIG, top=4).test_client()
    page = read(client, "/")
    after = press(client, page, f"[data-id={ids(page)[0]}] .starred")
    assert (ids(after), "Your marks" in after.get()) == (ids(page), False)
    assert "Your marks raised it" in read(client, "/").get()
