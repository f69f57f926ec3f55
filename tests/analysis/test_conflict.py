"""Every story here is made up."""

import pytest

from satirescout.analysis.drama import possible_conflicts
from tests.analysis.drama_posts import FILLER, drama_of


@pytest.mark.parametrize(
    ("subreddit", "types"),
    [
        ("AITA", {"moral_dilemma"}),
        ("r/amitheASSHOLE", {"moral_dilemma"}),
        ("AITAH", {"moral_dilemma"}),
        ("Relationship_Advice", {"betrayal", "trust_issue"}),
        ("funny", {"absurdist", "observational_humor"}),
        ("MaliciousCompliance", {"revenge"}),
        ("tifu", {"self_sabotage"}),
    ],
)
def test_the_subreddit_sets_what_is_possible(subreddit, types):
    assert possible_conflicts(subreddit) == types
    assert possible_conflicts("offmychest") > types


@pytest.mark.parametrize(
    ("subreddit", "title", "body", "expected"),
    [
        ("AITAH", "My wife cheated on me", FILLER, "moral_dilemma"),
        ("relationships", "My wife cheated on me", f"I found out she lied for a year. {FILLER}", "betrayal"),
        ("relationships", "My husband hid his debt", f"He lied, then confessed. {FILLER}", "betrayal"),
        ("relationships", "We never talk any more", FILLER, "trust_issue"),
        ("relationships", "Why am I so insecure?", f"He has never cheated or lied. {FILLER}", "trust_issue"),
        ("funny", "My toaster is haunted", None, "absurdist"),
        ("funny", "Every Monday meeting", None, "observational_humor"),
        ("offmychest", "AITA for leaving?", FILLER, "moral_dilemma"),
        ("offmychest", "TIFU by leaving", FILLER, "self_sabotage"),
        ("offmychest", "I got my revenge at last", FILLER, "revenge"),
        ("offmychest", "My wife cheated on me", f"I found out about the affair. {FILLER}", "betrayal"),
        ("JUSTNOMIL", "My MIL changed our locks", FILLER, "family_conflict"),
        ("antiwork", "My boss cancelled my leave", None, "workplace_conflict"),
        ("pics", "Sunrise over the bay", None, "other"),
    ],
)
def test_the_text_picks_among_them(subreddit, title, body, expected):
    assert drama_of(title, body, subreddit).conflict_type == expected


def test_an_update_can_turn_suspicion_into_betrayal():
    title, update = "She comes home late", "\n\nUpdate: she confessed to an affair. She lied for a year."
    assert drama_of(title, FILLER, "relationships").conflict_type == "trust_issue"
    assert drama_of(title, FILLER + update, "relationships").conflict_type == "betrayal"
