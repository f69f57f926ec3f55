"""Mocks of the story sources that the default scout reads."""

from tests.reports.libraries import tale
from tests.support.scenes import NOW
from tools.standin.column import letter_post
from tools.standin.lemmy import FakeLemmy, post_view
from tools.standin.stackexchange import FakeStackExchange, question_row
from tools.standin.wordpress import FakeWordPress

COMMUNITY = "relationship_advice@lemmy.world"


def story_sites():
    sites = ("workplace", "interpersonal", "parenting")
    return (
        FakeStackExchange(
            {site: [question_row(1, site, title=f"My {site} row", body=tale(site))] for site in sites}
        ),
        FakeLemmy([post_view(1, body=tale("lemmy"))]),
        FakeWordPress("www.askamanager.org", [letter_post("my-boss-keeps-a-goose", NOW, tale("manager"))]),
        FakeWordPress("captainawkward.com", [letter_post("my-aunt-will-not-leave", NOW, tale("captain"))]),
    )
