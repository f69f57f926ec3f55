"""Serve made-up trends on all six platforms, as they stood on any day of the sample's two weeks."""

import math
from datetime import datetime, timedelta

from tools.standin.google import FakeGoogle, Search
from tools.standin.instagram import FakeInstagram, Post
from tools.standin.pinterest import FakePinterest, PinKeyword
from tools.standin.server import Service
from tools.standin.tiktok import FakeTikTok, TikTokTag, TikTokVideo
from tools.standin.x import FakeX, XTopic
from tools.standin.youtube import FakeYouTube, Video

KEYS = {
    "YOUTUBE_API_KEY": "made-up-youtube-key",
    "INSTAGRAM_ACCESS_TOKEN": "made-up-instagram-token",
    "INSTAGRAM_USER_ID": "17840000000000000",
}

# Name, size today, and growth each week.
_HASHTAGS = [
    ("weddingrevengestory", 48_200, 2.6),
    ("secretsantafail", 91_500, 1.7),
    ("inlawsforchristmas", 30_400, 1.4),
    ("werewolfmate", 22_900, 1.1),
    ("billionairehusband", 35_100, 0.7),
    ("officepartyskit", 12_600, 0.9),
]
_VIDEOS = [
    ("She came back for revenge on her ex at his wedding | revenge drama #shorts", 310_000, 2.2),
    ("Rejected by her alpha, chosen by the king | werewolf mate drama #shorts", 180_000, 1.3),
    ("My contract husband is a secret billionaire | billionaire romance drama #shorts", 240_000, 0.75),
    ("The intern they mocked owns the company | strong female lead drama #shorts", 150_000, 1.6),
    ("When your mother-in-law reorganises the fridge #shorts #inlawsforchristmas", 420_000, 1.0),
    ("Vampire prank on my brother goes wrong #shorts", 90_000, 0.4),
]
_SEARCHES = [
    ("secret santa fail", 200_000),
    ("last posting day for parcels", 500_000),
    ("made-up cup final", 1_000_000),
    ("gravy shortage", 50_000),
    ("in laws for christmas", 20_000),
]
_THEME_GROWTH = {
    "revenge": 1.8,
    "strong_female_lead": 1.35,
    "werewolf_mate": 1.15,
    "mafia_romance": 1.0,
    "billionaire_romance": 0.75,
    "vampire_love": 0.9,
}
_PINS = [
    ("paper star garland", 120),
    ("secret santa fail", 60),
    ("mafia romance aesthetic", 10),
    ("soup table", -25),
]


def made_up_platforms(today: datetime, phrases: dict[str, str], days_ago: int = 0) -> list[Service]:
    """`phrases` are the themes' search phrases."""

    def then(size: float, growth: float, days: int = days_ago) -> int:
        return round(size / math.pow(growth, days / 7))

    def lifetime(daily: int, growth: float) -> int:
        return sum(then(daily, growth, day) for day in range(days_ago, 25))

    day = (today - timedelta(days=days_ago)).date()
    interest = {
        phrase: [min(100, then(55, _THEME_GROWTH[theme], ago)) for ago in range(21, 0, -1)]
        for theme, phrase in phrases.items()
    }
    return [
        FakeTikTok(
            [
                TikTokTag(name, then(size, growth) * 2_300, then(size, growth), entertainment=place >= 3)
                for place, (name, size, growth) in enumerate(_HASHTAGS)
            ],
            [
                TikTokVideo(
                    "1000000000000000001", "POV: the seating plan is a weapon #weddingrevengestory", 8_400_000
                )
            ],
        ),
        FakeYouTube(
            [
                Video(f"madeup{place:05}", title, lifetime(daily, growth))
                for place, (title, daily, growth) in enumerate(_VIDEOS)
            ]
        ),
        FakeInstagram(
            [
                Post("MadeUp00001", "He forgot who signed the lease #revengedrama #shortdrama"),
                Post("MadeUp00002", "The pack never saw her coming #werewolfmate #fatedmates"),
            ]
        ),
        FakeX(
            [XTopic(name, []) for name in ("#SecretSantaFail", "Made-Up Cup Final", "Gravy", "#MondayMood")]
        ),
        FakePinterest([PinKeyword(term, change) for term, change in _PINS], week_end=day),
        FakeGoogle([Search(term, volume) for term, volume in _SEARCHES], interest, today=day),
    ]
