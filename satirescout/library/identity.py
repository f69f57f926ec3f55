"""When two records are the same one."""

from satirescout.records import Record, RedditPost, SatirePiece
from satirescout.sources.reddit.names import post_id
from satirescout.sources.satire.urls import story_key


def public_id(record: Record) -> str:
    if isinstance(record, RedditPost):
        return record.post_id
    return record.source.url if isinstance(record, SatirePiece) else record.trend_id


def key_of_id(record_id: str) -> str:
    """The same for every spelling of a story's URL. Ids of the three kinds cannot collide."""
    return story_key(record_id) if "://" in record_id else record_id


def key_of(record: Record) -> str:
    return key_of_id(public_id(record))


def key_of_spelling(spelled: str) -> str:
    """For an id that a person typed, which for a post may be `t3_...` or a pasted link."""
    spelled = spelled.strip()
    try:
        return post_id(spelled)
    except ValueError:
        return key_of_id(spelled)
