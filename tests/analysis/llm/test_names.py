import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.llm.names import names_among, names_in, replace_names
from tests.reports.libraries import post


@pytest.mark.parametrize(
    ("title", "text", "candidates", "names"),
    [
        ("AITA?", "Amy rang. I told **Tom** and my aunt, Rose, in June.", [], {"Amy", "Tom", "Rose"}),
        ("I Will Mark Her Card", "Will I go? Hope is gone, said Mom at Christmas in Paris.", [], set()),
        (
            "AITA for leaving Emily?",
            "Hope wept. Zyx did not.",
            ["Hope", "Aunt Zyx", "Nobody Qwil"],
            {"Emily", "Hope", "Zyx"},
        ),
        ("AITA?", "My Sister and the Manager left.", ["my sister", "The Manager", "Sister"], set()),
        ("AITA?", "On Sunday, Don't ask, we met April at an Irish bar.", ["April"], {"April"}),
        ("婆婆的房子", "王丽把钥匙给了我。", ["王丽", "张强"], {"王丽"}),
    ],
)
def test_a_storys_names_are_found_and_its_ordinary_words_are_not(title, text, candidates, names):
    assert names_in([post("a", title=title, selftext=text)], candidates) == names


@pytest.mark.parametrize(
    ("text", "renamed"),
    [
        ("Amy's Amyl, AMY and amy", "Io's Amyl, Io and amy"),
        ("姐姐Amy和王丽来了", "姐姐Io和林晚来了"),
        ("Will she tell Will? Will knows, or does he?", "Will she tell Ed? Ed knows, or does he?"),
    ],
)
def test_only_whole_names_are_replaced(text, renamed):
    assert replace_names(text, {"Amy": "Io", "Will": "Ed", "王丽": "林晚"}) == renamed


@given(st.lists(st.sampled_from(["Amy", "TOM", "Tom", " ", "'s", "的", "王丽", ".", "x", "-"])).map("".join))
def test_no_name_outlives_its_replacement(text):
    names = dict.fromkeys(("Amy", "Tom", "王丽"), "[name]")
    assert not names_among(replace_names(text, names), names)
