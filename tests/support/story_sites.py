"""Mocks of the story sources that the default scout reads."""

from tests.support.scenes import NOW
from tools.standin.column import letter_post
from tools.standin.lemmy import FakeLemmy, post_view
from tools.standin.stackexchange import FakeStackExchange, question_row
from tools.standin.wordpress import FakeWordPress

COMMUNITY = "relationship_advice@lemmy.world"
STORIES = {
    "workplace": "My manager presented my report as her own. When I objected, she gave my desk to an intern. "
    "Yesterday the director asked her a question about it, and she could not answer. Should I speak up?",
    "lemmy": "My sister borrowed my car for a weekend and sold it. She says that she needed the money for her "
    "wedding. I refused to be her bridesmaid, and now my parents say that I am the selfish one.",
    "manager": "A coworker eats my lunch every day and leaves a review of it in the fridge. I told our boss, "
    "who laughed. Last week I found out that the handwriting is his. What do I do?",
    "captain": "My aunt entered my cake in the county fair under her own name, and it won. The paper has asked "
    "her for the recipe, so she wants me to write it down by Friday. Do I tell them the truth?",
}


def story_sites():
    sites = ("workplace", "interpersonal", "parenting")
    return (
        FakeStackExchange(
            {
                site: [question_row(1, site, title=f"My {site} row", body=STORIES["workplace"])]
                for site in sites
            }
        ),
        FakeLemmy([post_view(1, body=STORIES["lemmy"])]),
        FakeWordPress("www.askamanager.org", [letter_post("my-boss-keeps-a-goose", NOW, STORIES["manager"])]),
        FakeWordPress(
            "captainawkward.com", [letter_post("my-aunt-won-with-my-cake", NOW, STORIES["captain"])]
        ),
    )
