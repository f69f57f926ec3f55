"""Declare Instagram's routes: hashtag search and trending audio. Neither has counts or regions."""

from satirescout.sources.trends.instagram import audio
from satirescout.sources.trends.instagram.api import HASHTAGS, TOKEN, USER_ID
from satirescout.sources.trends.instagram.hashtag_search import gather
from satirescout.sources.trends.instagram.refusals import detect_audio_refusal, detect_refusal
from satirescout.sources.trends.model import Allowance, Platform, Route

PLATFORM = Platform(
    "instagram",
    chains=(
        (Route("hashtag_search", gather, detect_refusal, keys=(TOKEN, USER_ID)),),
        (Route("audio", audio.gather, detect_audio_refusal, keys=(TOKEN, USER_ID)),),
    ),
    allowances={HASHTAGS: Allowance(30, days=7)},
    regional=False,
)
