"""Clean the fields of a `StoryItem`, and build its record. The bundled story sources go through this too."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from satirescout.records import StoryRecord
from satirescout.records.story_item import ValidStoryItem
from satirescout.sources.html import parse_html, plain_line, repair_characters, text_of

# A story may mention a tag, as in "I typed <b>". HTML opens with one, or closes a block or breaks a line with one.
_HTML = re.compile(r"\A<[a-z][a-z0-9]*(?:\s[^<>]*)?>.*</[a-z]|</(?:p|div|li)>|<br ?/?>", re.I | re.DOTALL)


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
    return text_of(parse_html(text).root, "- ") if _HTML.search(text) else repair_characters(text)
