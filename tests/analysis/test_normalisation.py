"""Every text here is made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.normalisation import NormalisedText
from satirescout.analysis.safety import assess_post
from satirescout.analysis.satire.screening import assess_piece
from satirescout.analysis.themes import ThemeFinder


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"a\-b\_c\.", "a-b_c."),
        ("**so** _very_ ~~bad~~ `x` un**fair**", "so very bad x unfair"),
        ("ｊｏ＠ｘ．ｃｏｍ １２ 𝐛𝐨𝐥𝐝", "jo@x.com 12 bold"),
        ("stran\u00adgl\u200be\u2060d&#x200B;", "strangled"),
        ("jo&#64;x&period;com 1&#x2D;2", "jo@x.com 1-2"),
        ("fiance\u0301e", "fiancée"),
        ("snake_case, 2*3, f*ck, B&B, C:\\dir", "snake_case, 2*3, f*ck, B&B, C:\\dir"),
    ],
)
def test_text_is_normalised_to_what_a_reader_sees(source, plain):
    assert NormalisedText(source).text == plain


@given(st.text("ab1 *_\\-~\u00ad\u0301ｘﬁ，😀"))
def test_each_character_maps_back_to_its_source_in_order(source):
    view = NormalisedText(source)
    spans = [view.source_span(at, at + 1) for at in range(len(view.text))]
    assert spans == sorted(spans)
    for character, span in zip(view.text, spans, strict=True):
        assert 0 <= span[0] < span[1] <= len(source)
        assert character not in "ab1" or source[slice(*span)][0] == character


@pytest.mark.parametrize(
    "text",
    [
        "他说，he stran\u00adgled me 👨‍👩‍👧！ok",
        "I will _kill_ **myself** now",
        "ｈｅ ｓｔｒａｎｇｌｅｄ ｍｅ",
    ],
)
def test_formatting_hides_no_flag_and_evidence_is_an_exact_slice(text):
    for safety in (assess_post("Help", f"**Hi**\\! So. {text}", []), assess_piece(text)):
        assert {flag.evidence for flag in safety.flags} == {text}


def test_formatting_hides_no_theme():
    assert ThemeFinder().find("ma\u00adfia **ro**mance") == ["mafia_romance"]


@pytest.mark.parametrize(
    ("comment", "held"),
    [
        ("Honestly I'm gonna kill myself this weekend", True),
        ("I have been thinking about ending my life.", True),
        ("I am going to kill myself tonight", True),
        ("I'd kill myself if my MIL moved in", False),
        ("I'm not going to kill myself over a cake", False),
        ("I am going to take my life back", False),
    ],
)
def test_a_commenter_who_plans_suicide_holds_the_thread(comment, held):
    assert assess_post("A cake", "We had cake.", [comment]).needs_review is held
