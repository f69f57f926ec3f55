"""Derive the key by which the library identifies a record."""

import re
from hashlib import sha256

from satirescout.records.kinds import AnyRecord
from satirescout.sources.reddit.names import post_id
from satirescout.sources.satire.urls import story_key

_LONGEST_INDEXED = 2000
_LINK = re.compile(r"[^:]*://")


def indexable(text: str) -> str:
    """Return the text, or its hash if PostgreSQL cannot index it: a NUL, or over about 2,700 bytes."""
    encoded = text.encode(errors="replace")
    return sha256(encoded).hexdigest() if len(encoded) > _LONGEST_INDEXED or "\0" in text else text


def key_of_id(record_id: str) -> str:
    """Derive one key for every spelling of a story's URL. Ids of different kinds cannot collide."""
    return indexable(story_key(record_id) if _LINK.match(record_id) else record_id)


def key_of(record: AnyRecord) -> str:
    return key_of_id(record.id)


def key_of_spelling(spelled: str) -> str:
    """Derive the key of an id that a person typed, which for a post may be `t3_...` or a pasted link."""
    spelled = spelled.strip()
    try:
        return post_id(spelled)
    except ValueError:
        return key_of_id(spelled)
