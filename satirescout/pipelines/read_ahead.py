"""Analyse the texts of a file's next few posts before the pipelines ask, which then find the results cached."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from satirescout.analysis.drama import analyse_text
from satirescout.analysis.english import is_english
from satirescout.analysis.gibberish import why_story_not_language
from satirescout.analysis.privacy import find_personal_details
from satirescout.analysis.safety import assess_post
from satirescout.records.fields import MAX_TEXT_CHARACTERS
from satirescout.records.post import Post

_Row = TypeVar("_Row")

# The caches of `text.read`, `story_evidence` and the functions called below must each hold this many.
_ROWS = 16


def read_ahead(rows: Iterator[_Row], is_wanted: Callable[[_Row], bool]) -> Iterator[_Row]:
    """Yield the rows unchanged. An error in reading them comes after every row that was read before it."""
    while True:
        chunk: list[_Row] = []
        try:
            chunk.extend(islice(rows, _ROWS))
        except Exception:
            yield from chunk
            raise
        if not chunk:
            return
        _analyse([row for row in chunk if isinstance(row, Post) and is_wanted(row)])
        yield from chunk


def _analyse(posts: list[Post]) -> None:
    """Run one analysis at a time, so that its tables stay in the processor's cache. That is the whole gain."""
    stories = [
        (post.title, post.text)
        for post in posts
        if len(post.title) + len(post.text or "") <= MAX_TEXT_CHARACTERS
        # The later steps would see another text, once it is masked.
        and not any(find_personal_details(text) for text in (post.title, post.text) if text)
    ]
    for title, text in stories:
        assess_post(title, text, ())
        is_english(title, text)
    for title, text in stories:
        analyse_text(title, text)
    for title, text in stories:
        why_story_not_language(title, text)
