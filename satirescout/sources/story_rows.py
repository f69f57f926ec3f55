"""Build the bundled story sources' records from their rows, and refuse a saved file of another kind."""

from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import datetime
from hashlib import sha256
from typing import NoReturn

from pydantic import ValidationError

from satirescout.records import StoryRecord
from satirescout.records.story_item import StoryItem
from satirescout.sources.articles import host_of
from satirescout.sources.block_detection import detect_block_page
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.story_items import describe_invalid, story_from

StoryRow = StoryRecord | ParseFailure


def story_row(item: StoryItem, crawl_time: datetime, route: str) -> StoryRow:
    """Build an item's record, or name its bad field. Unlike a user's item, a post may have no text."""
    try:
        record = story_from(asdict(replace(item, text=item.text or item.title)), crawl_time, route)
    except ValidationError as error:
        return ParseFailure(describe_invalid(error))
    except Refusal as refusal:
        return ParseFailure(refusal.cause)
    if not item.text:
        record.content.selftext = None
    return record


def platform_of(link: str) -> str:
    """Name a platform after a link's host."""
    return (host_of(link) or "").removeprefix("www.").strip("[").replace("]", "").replace(":", "-")


def hashed_id(identity: str) -> str:
    """Make a short id for a story that has none. A link would repeat its title, unmasked."""
    return sha256(identity.encode(errors="replace")).hexdigest()[:12]


def refuser(refusal: Callable[[str], Refusal], what: str) -> Callable[[SourceResponse], NoReturn]:
    """Make the reader for a kind of saved file that a source does not have."""

    def refuse(response: SourceResponse) -> NoReturn:
        raise detect_block_page(response) or refusal(f"is {what}")

    return refuse
