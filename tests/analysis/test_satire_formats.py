"""Every headline here is made up."""

import pytest

from satirescout.analysis.satire.formats import recognise_form


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    ("headline", "form"),
    [
        ("7 Ways To Apologize To A Ladder", "list"),
        ("5 Lighthouses That Have Given Up", "list"),
        ("Which Damp Towel Are You?", "quiz"),
        ("What To Know About The Spoon Shortage", "explainer"),
        ("Pros And Cons Of Owning A Moat", "explainer"),
        ("I Refuse To Learn Where The Forks Go", "opinion"),
        ("Podcast: The Gravel Hour", "media"),
        ("American Voices: Senate Passes Ferry Bill", "vox_pop"),
        ("Life: 6 Mild Ladder Moves You Can Use At Home", "list"),
        ("Missed The Goose Parade? Here Are 12 Posts That Sum It Up", "list"),
        ("The Best Towns To Live In For Fans Of Gravel", "list"),
        ("Your Horoscopes For The Week Of The Flood", "list"),
        ("‘I Have Never Seen A Spoon’: 5 Questions With Ned Plum", "interview"),
        ("Who Is The Mayor’s Ladder Adviser Ada Plum?", "explainer"),
        ("When You Want To Discuss Gravel, You Have My Number", "opinion"),
        ("4 Ned Plum Disguises He Wore To The Dentist", "list"),
        ("Things Bakers Are Tired Of Hearing At Parties", "list"),
        ("Here’s Our Guide To Owning A Moat", "explainer"),
        ("Could This Be The Mayor’s Ladder?", "explainer"),
        ("Geese Sitting Down Compilation 2019", "media"),
        ("Fiction: “The Ladder” By Ada Plum", "caption"),
        ("We Asked 6 Bakers About Gravel", "explainer"),
        ("Grate Expectations", "caption"),
        ("9-Year-Old Retires From Soup", "story"),
        ("3 Dentists Trapped In Revolving Door", "story"),
        ("40 Years Of Tips Spent On One Hat", "story"),
        ("2 Million Geese Demand Answers", "story"),
    ],
)
def test_the_headline_tells_the_form_in_any_case(headline, form, case):
    assert recognise_form(case(headline)) == form


def test_a_vox_pop_is_known_by_its_section_or_its_question():
    headline = "Senate Passes Ferry Bill"
    assert recognise_form(headline, section="american-voices") == "vox_pop"
    assert recognise_form(headline, "The bill funds six ferries. What do you think?") == "vox_pop"
    assert recognise_form(headline, "DOVER, DE—He turned and asked, “What do you think?”") == "story"


def test_two_names_are_a_notice_only_over_a_wedding():
    assert recognise_form("Ada Plum and Rex Orr", "The bride arrived by forklift.") == "notice"
    assert recognise_form("Ada Plum and Rex Orr", "They opened a shop.") == "story"
