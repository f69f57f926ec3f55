"""Turn a feed's or WordPress's articles into stories: one for each letter, cut to an excerpt where terms ask."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from satirescout.core.files import FilePath
from satirescout.records.story_item import StoryItem
from satirescout.sources.articles import Article
from satirescout.sources.column.blocks import blocks_of
from satirescout.sources.column.letters import Letter, letters_in
from satirescout.sources.column.sites import Column, column_for
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.feeds import read_feed
from satirescout.sources.satire.entries import EXCERPT_NOTE
from satirescout.sources.satire.urls import story_key
from satirescout.sources.saved import SavedReader
from satirescout.sources.story_rows import StoryRow, hashed_id, refuser, story_row
from satirescout.sources.wordpress import read_post

EXCERPT_WORDS = 100
TERMS_NOTE = "Only an excerpt is kept, as the site's terms ask. The rest is at the link, and was not checked."
UNPARTED_NOTE = "The letter's end was not found, so the text may run into the answer."

_SENTENCE_END = re.compile(r"[.!?…][\"”’)]?(?=\s|$)")
_WORD = re.compile(r"[^\s\u3000-\u9fff]{1,40}|\S")
_OPEN_THREAD = re.compile(r"^(?:\w+ ){0,2}(?:open thread|free-for-all)\b", re.IGNORECASE)
_TITLE_WORDS = 18


def stories_of(
    articles: Iterable[Article | ParseFailure], crawl_time: datetime, route: str, *, excerpts: bool = False
) -> Iterator[StoryRow]:
    """Build each article's stories. With `excerpts`, every site is treated as one whose terms allow no more."""
    for article in articles:
        if isinstance(article, ParseFailure):
            yield article
            continue
        column = column_for(article.link)
        try:
            yield from _stories(article, column, column.excerpts_only or excerpts, crawl_time, route)
        except Refusal as refusal:
            yield ParseFailure(refusal.cause)


def read_saved(path: FilePath, crawl_time: datetime, *, excerpts: bool = False) -> Iterator[StoryRow]:
    def stories(articles: Iterable[Article | ParseFailure]) -> Iterator[StoryRow]:
        return stories_of(articles, crawl_time, "file", excerpts=excerpts)

    def posts_in(value: Any) -> Iterator[StoryRow]:
        return stories(map(read_post, value if isinstance(value, list) else [value]))

    page = refuser(_not_a_feed, "a web page")
    return SavedReader(posts_in, lambda feed: stories(read_feed(feed).entries), page, _not_a_feed).read(path)


def excerpt_of(paragraphs: Sequence[str], most_words: int = EXCERPT_WORDS) -> str:
    """Cut a text to so many words, at the end of a sentence if there is one in the later half."""
    text = "\n\n".join(paragraphs)
    ends = [word.end() for word, _ in zip(_WORD.finditer(text), range(most_words + 1), strict=False)]
    if len(ends) <= most_words:
        return text
    last = ends[most_words - 1]
    sentences = [end.end() for end in _SENTENCE_END.finditer(text, last // 2, last + 1) if end.end() <= last]
    return f"{text[: sentences[-1] if sentences else last]} […]"


def _not_a_feed(what: str) -> Refusal:
    return Refusal("wrong_format", f"the file {what}", "Give a saved feed, or a reply of the WordPress API")


def _stories(
    article: Article, column: Column, excerpts: bool, crawl_time: datetime, route: str
) -> Iterator[StoryRow]:
    blocks, cut = blocks_of(article.content or article.summary, article.title, summary=not article.content)
    found = letters_in(blocks)
    letters = found or [Letter([block.text for block in blocks])]
    if not found and excerpts and article.content and article.summary:
        summary = blocks_of(article.summary, article.title, summary=True).blocks
        letters = [Letter([block.text for block in summary])] if summary else letters
    for number, letter in enumerate(letters, 1):
        is_cut = (cut or article.partial) and number == len(letters) and not letter.answer
        unparted = bool(found) and not (letter.answer or letter.stands_alone or is_cut)
        # With no end in sight, only the first paragraph is surely the letter's.
        kept = letter.paragraphs[:1] if unparted and excerpts else letter.paragraphs
        item = StoryItem(
            platform=column.key,
            id=hashed_id(story_key(article.link)) + f"-{number}" * (number > 1),
            title=_title(article, letter, number, len(letters)),
            text=excerpt_of(kept) if excerpts else "\n\n".join(kept),
            url=article.link,
            published_at=article.published,
            # Of several letters, none can claim the post's comments.
            num_comments=article.comment_count if len(letters) == 1 else None,
            comments=[{"id": "answer", "text": letter.answer}] if letter.answer and not excerpts else [],
            credit=f"{column.name}, {article.link}",
        )
        row = story_row(item, crawl_time, route)
        if not isinstance(row, ParseFailure):
            if not found and _OPEN_THREAD.match(article.title):
                row.set_status("open_thread")
            notes = {
                "selftext is missing: the entry has only a title.": row.text is None,
                TERMS_NOTE: excerpts,
                EXCERPT_NOTE: is_cut and not excerpts,
                UNPARTED_NOTE: unparted and not excerpts,
            }
            row.notes += [note for note, applies in notes.items() if applies]
        yield row


def _title(article: Article, letter: Letter, number: int, count: int) -> str:
    """A post's title names its first letter, so a later one goes by its heading or its first sentence."""
    if letter.heading and count > 1:
        return letter.heading
    if number == 1:
        return article.title
    opening = letter.paragraphs[0]
    end = _SENTENCE_END.search(opening, 20)
    return excerpt_of([opening[: end.end()] if end else opening], _TITLE_WORDS)
