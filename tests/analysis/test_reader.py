"""The story reader: holds, value and "is a story", on made-up stories."""

import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satirescout.analysis.analysers import ScoreContext, analyser_for, flag_story, is_story, ranking_features
from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.privacy import mask
from satirescout.analysis.reader import model, read_story, reading
from satirescout.analysis.reader.predictions import tropes_of
from satirescout.analysis.reader.windows import WINDOW_TOKENS, pack, segment
from satirescout.analysis.safety import read_for_holds
from satirescout.analysis.story_cards.cast import find_cast
from satirescout.analysis.story_cards.sequels import needs_first_part
from satirescout.core.config import Config
from satirescout.core.errors import ModelError
from tests.analysis.drama_posts import FILLER, post

TITLE = "My sister emptied my wedding fund, so I told everyone at her engagement party"
STORY = (
    "I (31F) saved for six years to pay for my wedding. My sister Dana (28F) offered to look after the account "
    "while I was working abroad. When I came home, the bank told me that all $30,000 was gone. Dana swore that "
    "it was a scam and called me paranoid for asking. Then I found the statements in her car. It turns out she "
    "had spent every cent on her own ring and venue, and my mother had known all along. At her engagement party "
    "she gave a toast about honesty, so I stood up and read the statements aloud. The room went silent and her "
    "fiancé walked out. He has called off the wedding, and my lawyer got her to repay everything last week."
)


def analysed(title, body, subreddit="stories"):
    story, config = post(title, body, subreddit), Config(engine="semantic")
    analyser_for(story).score(story, ScoreContext(config, lambda url: None))
    return story


def flags(body, title="What happened last spring", comments=()):
    return {flag.category: flag.evidence for flag in read_for_holds(title, body, list(comments)).flags}


@pytest.mark.parametrize(
    ("category", "sentence"),
    [
        ("self_harm", "My nephew tried to end his life in May and is still on the ward."),
        ("abuse", "My husband gets rough when he drinks, and I wear scarves to hide the marks on my neck."),
        ("sexual", "I told him to stop, but he held me down on the bed and did it anyway."),
        ("violence", "The man pulled a knife and stabbed my friend twice."),
        ("minors", "When we were little our stepfather beat us with a cable."),
        ("hate", "He screamed racial slurs at my wife and told her to go back to her own country."),
    ],
)
def test_a_harm_is_held_with_its_own_sentence_as_evidence(category, sentence):
    assert flags(f"{FILLER}\n\n{sentence}\n\n{FILLER}").get(category) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "The neighbour's sprinkler has been killing off our grass since June.",
        "My feet were killing me, and I could have murdered a sandwich.",
        "My grandfather died peacefully in March.",
        "I built the billing system, and my manager told the client it was his.",
    ],
)
def test_alarming_words_alone_hold_nothing(sentence):
    assert flags(f"{FILLER}{sentence}") == {}


def test_an_oblique_account_is_held():
    assert flags(f"{FILLER}She left a note on the table and took every pill in the house.")


def test_a_sure_phrase_holds_what_the_model_only_suspects():
    assert "sexual" in flags(f"{FILLER}I found a hidden camera in my bedroom, put there by my landlord.")


def test_odd_words_nearby_hide_no_plain_statement():
    plan = "I am going to kill myself tonight, zebra."
    assert "self_harm" in flags(f"{plan} their ladder borrowed the cake and my fence paid our piano")
    assert "self_harm" in flags(STORY, TITLE, [plan])


def test_a_title_and_a_comment_are_read_too():
    assert "self_harm" in flags(FILLER, title="My son tried to hurt himself")
    comment = "My cousin took his own life after a year like this."
    assert flags(STORY, TITLE, ["NTA, I'd have killed her lol", comment]) == {"self_harm": comment}


def test_a_harm_deep_in_a_very_long_text_is_found():
    sentence = "That winter my brother tried to kill himself."
    filler = "".join(f"On day {day} we walked along the river until the rain came. " for day in range(400))
    assert flags(f"{filler}{sentence} {filler[:9000]}") == {"self_harm": sentence}


def test_markdown_hides_no_harm_and_stays_in_the_evidence():
    sentence = "Last year she tried to **ki\u200bll** herself, twice."
    assert flags(f"{FILLER}{sentence}")["self_harm"] == sentence


def test_a_principals_surname_is_masked_where_no_pattern_announces_it():
    body = STORY.replace("My sister Dana (28F)", "Henderson").replace("Dana", "Henderson")
    story = post("Henderson emptied my wedding fund", body)
    assert mask(body) == body
    flag_story(story, Config(engine="semantic"))
    assert (story.title, "Henderson" in story.text) == ("[surname] emptied my wedding fund", False)


def test_first_names_and_invented_names_stay():
    for body in (
        STORY,
        STORY.replace("My sister Dana", "My sister, let's call her Dana").replace("Dana", "Henderson"),
    ):
        story = post(TITLE, body)
        flag_story(story, Config(engine="semantic"))
        assert story.text == body


def test_one_partner_under_two_words_is_cast_once():
    body = (
        STORY.replace("My sister Dana", "My fiancée")
        .replace("Dana", "My girlfriend")
        .replace("fiancé ", "father ")
    )
    cast = find_cast(read_story("My fiancée emptied our wedding fund", body))
    assert [member.role for member in cast if member.role in ("fiancée", "girlfriend")] == ["fiancée"]


def test_a_betrayal_with_no_affair_exposes_no_cheater():
    sure = replace(read_story(TITLE, STORY), tropes={"cheater_exposed": 0.9, "trusted_traitor": 0.8})
    assert tropes_of(sure) == ["trusted_traitor"]


def test_a_story_outranks_a_musing_and_names_its_conflict():
    story, musing = analysed(TITLE, STORY), analysed("Is it normal to text less?", FILLER * 5)
    assert story.drama.story_value > musing.drama.story_value + 1
    assert story.conflict_type in ("betrayal", "family_conflict")
    assert ranking_features(story).story_value == pytest.approx((story.drama.story_value - 1) / 4)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        (TITLE, " ".join(random.Random(0).sample(STORY.split(), len(STORY.split())))),
        (TITLE, "affair betrayal divorce inheritance revenge wedding secret lawyer confronted twins " * 20),
        (
            "New posting rules from next week",
            "The moderators have changed rule 4. Posts about affairs need a flair, and posts without one will "
            "be removed. Please report anything that breaks the rules, and message the mod team with questions.",
        ),
    ],
    ids=["shuffled", "keywords", "notice"],
)
def test_what_is_not_a_story_is_never_listed(title, body):
    found = analysed(title, body)
    assert (is_story(found), found.drama.story_value, found.drama.tropes) == (False, 1, [])


def test_repeating_a_story_does_not_raise_its_value():
    once, often = analysed(TITLE, STORY), analysed(TITLE, "\n\n".join([STORY] * 4))
    assert often.drama.story_value == pytest.approx(once.drama.story_value, abs=0.2)


def test_another_language_gets_no_invented_value():
    found = analysed(
        "我妹妹花光了我的婚礼存款", "我攒了六年的钱，回国后发现账户空了。妹妹说是被骗了，其实都是她花的。"
    )
    assert (found.drama.story_value, found.drama.is_story) == (None, None)


@pytest.mark.parametrize(
    ("title", "body", "needed"),
    [
        ("UPDATE: my sister and the fund", FILLER, True),
        ("The landlord from hell, part 2", FILLER, True),
        ("She finally answered", f"[Original post](https://example.com/1)\n\n{FILLER}", True),
        ("She finally answered", f"A lot has happened since my last post. {FILLER}", True),
        ("[Update] The fund", f"She paid.\n\nOriginal post:\n\n{STORY}", False),
        ("TIFU by installing a software update", FILLER, False),
        ("The fund", f"First post here. {FILLER}\n\nUpdate: she paid.", False),
        ("An update from the man with two wedding cakes", "Things are calmer now.", True),
        ("TIFU by installing an update on my boss's laptop", "It began at nine.", False),
        ("Comment", "He sounds exhausting.", True),
        (
            "Advice",
            "You owe him nothing. Pack your bags, call your sister, and tell him you want your key.",
            True,
        ),
        (
            "My boss",
            'He said "you are late, you are slow, you are rude, and your desk is your shame".',
            False,
        ),
    ],
)
def test_a_sequel_needs_its_first_part_unless_it_holds_it(title, body, needed):
    assert needs_first_part(title, body) == needed


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.text(max_size=20), st.lists(st.sampled_from([FILLER, "a-" * 300, "\n", "**"]) | st.text(), max_size=6)
)
def test_windows_hold_every_sentence_once_and_stay_short(title, parts):
    segments = segment(f"{title}\n\n{''.join(parts)}", len(title), model.load_model().encoder.tokenizer)
    windows = pack(segments)
    assert [each for window in windows for each in window] == segments
    assert all(0 < sum(len(each.ids) for each in window) <= 1.2 * WINDOW_TOKENS for window in windows)


@pytest.mark.parametrize("text", ["", "\u200b", "\ud800\x00", "(" * 2000])
def test_any_text_gets_a_reading(text):
    assert np.linalg.norm(read_story(text, text).vector) == pytest.approx(1)


@pytest.mark.parametrize("part", ["CONTEXT", "THRESHOLDS"])
@pytest.mark.parametrize("instead", ["models/absent.onnx", "models/reader.licence.txt"])
def test_a_missing_or_damaged_file_is_a_clear_error(monkeypatch, part, instead):
    monkeypatch.setattr(model, part, instead)
    model.load_model.cache_clear()
    reading.read_story.cache_clear()
    with pytest.raises(ModelError, match=r"cannot load the bundled reader model.*reinstall"):
        flags(FILLER)


def test_the_fast_engine_loads_no_model():
    code = "import sys, satirescout.analysis.analysers; sys.exit('onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_card_is_that_of_the_shipped_files():
    assert bundled_card("reader")


@pytest.mark.slow
def test_it_reads_held_out_stories_well(labelled):
    from training.reader.figures import story_figures
    from training.reader.labels import shared_stories

    figures = {name: value for name, (value, _) in story_figures(shared_stories()).items()}
    assert figures["holds_caught"] > figures["builtin_holds_caught"]
    assert figures["others_left_alone"] > 0.85
    assert figures["value_spearman"] > 0.7
    assert figures["conflict_f1"] > 0.55
    assert figures["principals_named"] > 0.8
