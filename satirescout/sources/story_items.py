"""Clean the fields of a `StoryItem`, and build its record. The bundled story sources go through this too."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from satirescout.records import StoryRecord
from satirescout.records.story_item import ValidStoryItem
from satirescout.sources.html import KNOWN_TAG, parse_html, plain_line, text_of, without_entities

# A story may mention a tag, as in "I typed <b>". HTML opens with one, or closes a block or breaks a line with one.
_OPENS_WITH_A_TAG = re.compile(r"<[a-z][a-z0-9]*(?:\s[^<>]*)?>.*</[a-z]", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</(?:p|div|li)>|<br ?/?>", re.IGNORECASE)
_INLINE_END = re.compile(r"</(?:[abisu]|em|strong|span|font)>|<img\s[^<>]{0,200}src=", re.IGNORECASE)


def story_from(fields: Mapping[str, Any], crawl_time: datetime, route: str) -> StoryRecord:
    """Build a record. Raises ValidationError for a bad field, and Refusal for HTML past the parser's limits."""
    given = {name: value for name, value in fields.items() if value is not None and name != "kind"}
    item = ValidStoryItem.model_validate(given)
    for comment in item.comments:
        comment.text = comment.text and _plain_text(comment.text)
    # Checked again, as markup may have been all there was.
    cleaned = {"title": plain_line(item.title), "text": _plain_text(item.text), "comments": item.comments}
    return ValidStoryItem.model_validate(given | cleaned).as_record(crawl_time, route)


def describe_invalid(error: ValidationError) -> str:
    """Name each bad field and why, but never its value, which is not yet masked."""
    causes = []
    for each in error.errors():
        is_blank = each["type"] == "missing" or each["input"] is None
        cause = "it is missing or blank" if is_blank else each["msg"].removeprefix("Value error, ")
        causes.append(f"{'.'.join(map(str, each['loc']))}: {cause}")
    return "; ".join(causes)


def _plain_text(text: str) -> str | None:
    if _BREAK.search(text):
        return text_of(parse_html(text).root, "- ")
    # With inline tags alone, as in a forum's or a blog's export, blank lines part the paragraphs.
    if _OPENS_WITH_A_TAG.match(text):
        return text_of(parse_html(re.sub(r"\n\s*\n", "<p>", text)).root, "- ")
    return without_entities(KNOWN_TAG.sub("", text) if _INLINE_END.search(text) else text)
