import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.hashtags import hashtags_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Her turn #Revenge, #revenge #mini_drama!", ["#Revenge", "#mini_drama"]),
        ("part two#shorts#fyp", ["#shorts", "#fyp"]),
        ("她回来了#霸道总裁\uff0c\uff03短剧。", ["#霸道总裁", "#短剧"]),
        ("#venganzaYPasión #कहानी #ละครสั้น", ["#venganzaYPasión", "#कहानी", "#ละครสั้น"]),
        ("#love\u2764\ufe0f #\ufe0f\u20e3 #90s", ["#love", "#90s"]),
        ("#1 in C# # it&#x27;s https://example.com/a#part", []),
    ],
)
def test_finds_tags(text, expected):
    assert hashtags_in(text) == expected


@given(st.text(st.sampled_from("## aA1_剧") | st.characters()))
def test_tags_are_unique_and_read_back_the_same(text):
    tags = hashtags_in(text)
    assert len({tag.casefold() for tag in tags}) == len(tags)
    assert hashtags_in(" ".join(tags)) == tags
