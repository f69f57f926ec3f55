"""Model the records that SatireScout writes, with pydantic."""

from satirescout.records.grade import Finding, Grade
from satirescout.records.post import Comment, Drama, Engagement, RedditContent
from satirescout.records.reddit import RedditPost, RedditSource
from satirescout.records.safety import Safety, SafetyFlag
from satirescout.records.satire import AdaptationNotes, SatireAnalysis, SatirePiece, SatireSource
from satirescout.records.story_record import StoryRecord, StorySource
from satirescout.records.trend import Trend

Record = RedditPost | StoryRecord | SatirePiece | Trend

__all__ = [
    "AdaptationNotes",
    "Comment",
    "Drama",
    "Engagement",
    "Finding",
    "Grade",
    "Record",
    "RedditContent",
    "RedditPost",
    "RedditSource",
    "Safety",
    "SafetyFlag",
    "SatireAnalysis",
    "SatirePiece",
    "SatireSource",
    "StoryRecord",
    "StorySource",
    "Trend",
]
