"""Instagram, through the Graph API's hashtag search. It has no trending list, counts or regions."""

from satirescout.sources.trends.instagram.api import HASHTAGS, TOKEN, USER_ID
from satirescout.sources.trends.instagram.hashtag_search import gather
from satirescout.sources.trends.instagram.refusals import detect_refusal
from satirescout.sources.trends.model import Allowance, Platform, Route

PLATFORM = Platform(
    "instagram",
    chains=((Route("hashtag_search", gather, detect_refusal, keys=(TOKEN, USER_ID)),),),
    allowances={HASHTAGS: Allowance(30, days=7)},
    regional=False,
)
