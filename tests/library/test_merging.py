"""The merge rule, on made-up observations of one story."""

import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.library.library import Library
from satirescout.library.rows import row_of
from satirescout.library.transfer.dump import dump
from satirescout.library.transfer.load import load
from satirescout.library.withdrawals import Withdrawal, withdrawal_of
from satirescout.records import Comment, Safety, SatirePiece, Trend
from satirescout.records.fields import format_time
from satirescout.records.story_record import StoryRecord
from satirescout.reports.trend_report import latest_report
from satirescout.sources.satire.entries import EXCERPT_NOTE
from tests.reports.libraries import CONFIG, post, store, tale
from tests.support.scenes import NOW, hours_ago
from tools.standin.reddit import post_row

FLAGGED = " Later he told me he wanted to kill himself."


def seen(day, *comments, loaded=None, **fields):
    """The post as it was on a day. With `loaded`, an archive's copy that was crawled on that later day."""
    story = post("a", **fields)
    story.source.crawl_time = format_time(NOW + timedelta(days=loaded or day))
    story.source.retrieved_at = format_time(NOW + timedelta(days=day)) if loaded else None
    story.comments = [
        Comment(comment_id=name, parent_id=parent, body=body) for name, parent, body in comments
    ]
    story.drop_deleted_comments()
    return story


def gone(day, reason="deleted"):
    return withdrawal_of(seen(day, over_18=reason == "nsfw"), reason)


def stored(library):
    found = library.stories.find("a")
    return found and found.story


def test_a_listing_after_a_thread_keeps_the_comments_and_the_scores_follow_the_mix(library):
    store(library, seen(0, ("c1", "t3_a", "NTA." + FLAGGED), link_flair_text="Not the A-hole", score=900))
    store(library, seen(1, selftext=tale("edited"), score=None))
    story = stored(library)
    assert (story.text, story.content.flair, story.engagement.score) == (
        tale("edited"),
        "Not the A-hole",
        900,
    )
    assert (len(story.comments), story.notes, story.drama.base_drama > 0) == (1, [], True)


def test_an_old_dump_fills_gaps_and_replaces_nothing(library):
    store(library, seen(5, score=24_000), seen(1, loaded=9, score=310, link_flair_text="Asshole"))
    assert (stored(library).engagement.score, stored(library).content.flair) == (24_000, "Asshole")


@pytest.mark.parametrize("reason", ["deleted", "nsfw"])
def test_a_withdrawal_removes_the_text_until_the_post_is_seen_again(library, reason):
    store(library, seen(0))
    library.records.withdraw([gone(2, reason)])
    store(library, seen(1, loaded=3))
    assert (stored(library), library.records.withdrawn_among(["a"])) == (None, {"a"})
    store(library, seen(4))
    assert (stored(library).text, library.records.withdrawn_among(["a"])) == (tale("a"), set())


def test_a_story_that_was_collected_as_adult_stays_until_it_is_deleted(library):
    store(library, seen(0, over_18=True))
    library.records.withdraw([gone(1, "nsfw")])
    assert stored(library)
    library.records.withdraw([gone(2)])
    assert not stored(library)


def test_a_deleted_comment_goes_and_its_replies_stay(library):
    first = seen(0, ("c1", "t3_a", "YTA."), ("c2", "t1_c1", "Agreed."))
    store(library, first, seen(1, ("c1", "t3_a", "[deleted]")), first)
    assert [comment.comment_id for comment in stored(library).comments] == ["c2"]


def test_an_edit_that_removes_the_evidence_releases_nothing(library):
    store(library, seen(0, selftext=tale("a") + FLAGGED), seen(1))
    assert (library.stories.find("a").is_held, stored(library).text) == (True, tale("a"))


def test_an_excerpt_never_replaces_a_whole_article(library):
    def piece(day, body, *notes):
        source = {
            "site": "The Onion",
            "url": "https://theonion.com/nap/",
            "crawl_time": NOW + timedelta(days=day),
        }
        return SatirePiece(headline=f"Man Naps {day} Days", body=body, source=source, notes=list(notes))

    store(library, piece(0, "He slept. The parade went by."), piece(1, "He slept…", EXCERPT_NOTE))
    story = library.stories.find(*library.records.keys()).story
    assert (story.title, story.text) == ("Man Naps 1 Days", "He slept. The parade went by.")
    assert EXCERPT_NOTE not in story.notes


@st.composite
def events(draw):
    found = []
    for day in range(draw(st.integers(2, 5))):
        if draw(st.integers(0, 4)) == 0:
            found.append(gone(day, draw(st.sampled_from(["deleted", "nsfw"]))))
            continue
        bodies = st.sampled_from(["NTA.", "YTA.", "[deleted]"])
        comments = [(name, "t3_a", draw(bodies)) for name in sorted(draw(st.sets(st.sampled_from("xyz"))))]
        story = seen(
            day,
            *comments,
            loaded=draw(st.sampled_from([None, 9])),
            selftext=draw(st.sampled_from([None, "One text.", "Another text."])),
            link_flair_text=draw(st.sampled_from([None, "Asshole", "Everyone Sucks"])),
            score=draw(st.sampled_from([None, 1, 500])),
        )
        flags = [
            {"category": "abuse", "evidence": each}
            for each in draw(st.sets(st.sampled_from("pq"), max_size=1))
        ]
        story.safety, story.notes = Safety(needs_review=bool(flags), flags=flags), []
        found.append(row_of(story, "run"))
    return found


def loaded_in_turn(library, some):
    for event in some:
        if isinstance(event, Withdrawal):
            library.records.withdraw([event])
        else:
            library.records.save([event])
    return [(json.loads(row.document), row.field_times) for row in library.records.rows("field_times")]


@given(events(), st.data())
def test_any_order_of_loading_gives_the_same_library(some, data):
    shuffled = data.draw(st.permutations(some + some[:2]))
    with Library() as first, Library() as second:
        assert loaded_in_turn(first, some) == loaded_in_turn(second, shuffled)


def test_field_times_withdrawals_and_purges_survive_a_full_export(library, tmp_path):
    with Library() as source:
        store(source, seen(0, score=7), seen(4, score=None), post("b"), post("c"))
        source.records.withdraw([Withdrawal("b", "purged", 1, 1), withdrawal_of(post("c"), "deleted")])
        (tmp_path / "all.jsonl").write_bytes(whole := b"".join(line for _, line in dump(source)))
    load(library, tmp_path / "all.jsonl")
    assert b"".join(line for _, line in dump(library)) == whole
    store(library, seen(2, score=99), post("b"), post("c"))
    assert (library.records.keys(), stored(library).engagement.score) == (["a"], 99)


def test_a_backfill_merges_every_dump_by_when_it_was_retrieved(command, tmp_path):
    def row(name, days=None, **fields):
        times = {"retrieved_on": hours_ago(24 * days)} if days else {}
        return json.dumps(post_row(name, hours_ago(900), _meta={}, **times, **fields)) + "\n"

    with Library(str(tmp_path / "library.db")) as library:
        store(library, post("undated", 900, score=24_000), post("removed", 900))
    (tmp_path / "1.ndjson").write_text(row("twice", 20, score=5) + row("undated", score=310))
    (tmp_path / "2.ndjson").write_text(row("twice", 10, score=80) + row("removed", 1, selftext="[removed]"))
    words = ("backfill", "1.ndjson", "2.ndjson", "--subreddit", "AITA", "--workers", "1")
    assert command("satirescout", *words, env={"SATIRESCOUT_LIBRARY": "library.db"}).returncode == 0
    with Library(str(tmp_path / "library.db")) as library:
        scores = {
            each["post_id"]: each["engagement"]["score"]
            for each in map(json.loads, library.records.documents())
        }
    assert scores == {"undated": 24_000, "twice": 80}


def test_a_story_of_older_rules_is_masked_and_flagged_when_loaded_and_only_then(library):
    stories = [post(name, selftext=f"Ring 415-555-0134. {tale(name)}{FLAGGED}") for name in "ab"]
    stories.append(post("profile", subreddit="u_made_up_name"))
    for story in stories:
        story.safety = Safety(needs_review=False, flags=[])
    library.records.save([row_of(story, "run", rules="older") for story in stories])
    assert (library.stories.find("a").is_held, stored(library).text[:13]) == (True, "Ring [phone].")
    assert ["0134" in each for each in library.records.documents()] == [False, True, False]
    progress = []
    library.refresher.on_progress = lambda *counts: progress.append(counts)
    for _ in "12":
        library.refresher.for_export()
    assert (["0134" in each for each in library.records.documents()], progress) == ([False, False], [(2, 2)])


def test_a_story_that_the_fast_engine_stored_is_read_by_the_default_one_for_listing_alone(tmp_path):
    location, progress = str(tmp_path / "library.db"), []
    with Library(location) as library:
        store(library, post("a"), config=CONFIG.model_copy(update={"engine": "builtin"}))
    with Library(location, CONFIG.model_copy(update={"engine": "semantic"})) as library:
        library.refresher.on_progress = lambda *counts: progress.append(counts)
        library.refresher.for_export()
        assert progress == []
        assert stored(library) == stored(library)
        assert progress == [(1, 1)]


def test_the_report_has_each_platform_and_regions_latest_day_and_a_retry_only_adds(library):
    def trend(name, platform, hours, growth=None):
        fields = {
            "trend_id": name,
            "name": name,
            "platform": platform,
            "region": "US",
            "content_type": "keyword",
        }
        time = NOW + timedelta(hours=hours)
        return row_of(Trend(**fields, rank=1, source_url="-", crawl_time=time, growth_7d=growth), "run")

    library.records.save(
        [trend("faded", "x", -24), trend("kept", "tiktok", -24, 3), trend("old", "youtube", -999)]
    )
    library.records.save([trend("a", "x", 0, 2), trend("b", "x", 0, 1)])
    library.records.save([trend("a", "x", 1), trend("c", "pinterest", 1)])
    figures = {each.name: each.growth_7d for each in latest_report(library, "en").trends}
    assert figures == {"kept": 3, "a": 2, "b": 1, "c": None}


def test_a_flag_that_older_rules_left_unmasked_does_not_outlive_the_next_crawl(library):
    sentence = "My uncle Tobias Wrenfield told me that he wanted to kill himself."
    old = seen(0, selftext=f"{tale('a')} {sentence}")
    old.safety = Safety(needs_review=True, flags=[{"category": "self_harm", "evidence": sentence}])
    library.records.save([row_of(old, "run")])
    store(library, seen(1, selftext=old.text))
    assert (library.stories.find("a").is_held, "Wrenfield" in stored(library).model_dump_json()) == (
        True,
        False,
    )


def test_a_story_from_any_platform_gets_the_same_rule(library):
    def thread(day, **fields):
        source = {"platform": "myforum", "source_url": "-", "crawl_time": NOW + timedelta(days=day)}
        content = {"title": "The borrowed ladder", "selftext": tale(day)}
        return StoryRecord(
            story_id="myforum:8", source=source, content=content, **{"engagement": {}, **fields}
        )

    first = thread(
        0, engagement={"score": 7}, comments=[{"comment_id": "a/1", "body": "Ha."}], extra={"tag": "x"}
    )
    store(library, thread(1, extra={"views": 3}), first)
    story = library.stories.find("myforum:8").story
    assert (story.text, story.engagement.score, story.comment_texts) == (tale(1), 7, ["Ha."])
    assert story.extra == {"tag": "x", "views": 3}
    library.records.withdraw([withdrawal_of(thread(2), "deleted")])
    assert library.records.keys() == []
