"""Made-up stories on distinct subjects, for the tests of search, briefs and taste."""

from tests.reports.libraries import post

STORIES = {
    "veil": (
        "AITA for uninviting my MIL?",
        "She wore white to our wedding and then tore the veil. My fiancé says that the dress can be mended.",
    ),
    "family": ("AITA for skipping a family dinner?", "The whole family met for a similar meal a mile away."),
    "toast": (
        "I got even at the reception",
        "My cousin stole my savings. When she married, I took the microphone as maid of honor and read out "
        "her messages to the groom and all the guests. It was sweet payback.",
    ),
    "autism": (
        "My husband won't accept it",
        "Our son has autism, and my husband's brother mocks him at every visit.",
    ),
    "beagle": (
        "AITA for keeping him?",
        "The beagle next door was left outside all winter, so I took the puppy in.",
    ),
    "invoice": (
        "My boss took the credit",
        "I spent a year building the billing system at our office. At the meeting my manager told the client "
        "that it was all his own work, and he got the promotion.",
    ),
}


def stories():
    return [post(key, title=title, selftext=text) for key, (title, text) in STORIES.items()]


def keys(library, search):
    return [each.key for each in library.search.stories(search)]
