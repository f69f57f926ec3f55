"""The records that SatireScout writes, as pydantic models."""

from satirescout.records.grade import Finding, Grade
from satirescout.records.reddit import Comment, Drama, Engagement, RedditContent, RedditPost, RedditSource
from satirescout.records.safety import Safety, SafetyFlag
from satirescout.records.satire import AdaptationNotes, SatireAnalysis, SatirePiece, SatireSource
from satirescout.records.trend import Trend

Record = RedditPost | SatirePiece | Trend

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
    "Trend",
]
