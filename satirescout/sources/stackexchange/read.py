"""Read Stack Exchange questions as stories, each with its licence and credit, and answers as comments."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from satirescout.core.files import FilePath
from satirescout.core.json_values import as_array, as_integer, as_object, as_text, dig
from satirescout.records.story_item import StoryItem
from satirescout.sources.articles import web_link
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse, readable, unrecognised
from satirescout.sources.html import plain_line
from satirescout.sources.saved import SavedReader
from satirescout.sources.stackexchange.endpoints import site_name, site_title
from satirescout.sources.stackexchange.refusals import error_in
from satirescout.sources.story_rows import StoryRow, refuser, story_row

# Every post is under some version of it. Old replies and some filters do not say which.
_ANY_VERSION = "CC BY-SA"
_LATEST_DATE = 2**33


class Answer(NamedTuple):
    question_id: int
    comment: dict[str, Any]
    credit: str


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    item: StoryItem

    def story(self, crawl_time: datetime, route: str, answers: Sequence[Answer] = ()) -> StoryRow:
        """Build the record. The licence demands credit for each answer too."""
        item = replace(self.item, comments=[answer.comment for answer in answers])
        if answers:
            authors = ", ".join(dict.fromkeys(answer.credit for answer in answers))
            item.credit = f"Answers by {authors}. Question by {item.credit}"
        row = story_row(item, crawl_time, route)
        if not isinstance(row, ParseFailure) and row.text is None:
            row.notes.append("selftext is missing: the reply was asked for without the withbody filter.")
        return row


class Questions(NamedTuple):
    rows: list[Question | ParseFailure]
    has_more: bool


class Answers(NamedTuple):
    rows: list[Answer]
    has_more: bool


def read_questions(answer: SourceResponse) -> Questions:
    items, has_more = _wrapper(answer.json)
    return Questions(readable(list(map(_question, items)), "the list of questions"), has_more)


def read_answers(answer: SourceResponse) -> Answers:
    items, has_more = _wrapper(answer.json)
    rows = _answers(items)
    if items and not rows:
        raise unrecognised("no answer in the list has an id and a body")
    return Answers(rows, has_more)


def read_saved(path: FilePath, crawl_time: datetime) -> Iterator[StoryRow]:
    """Read saved replies, or questions one to a line. Answers that a filter nested in them are kept."""

    def stories_in(value: Any) -> Iterator[StoryRow]:
        if refusal := error_in(value):
            raise refusal
        for row in as_array(value["items"] if "items" in as_object(value) else value) or _bare(value):
            if "answer_id" in as_object(row):
                raise _not_questions("holds answers, without their questions")
            question = _question(row)
            if isinstance(question, ParseFailure):
                yield question
            else:
                yield question.story(crawl_time, "file", _answers(as_array(dig(row, "answers"))))

    feed, page = refuser(_not_questions, "a feed"), refuser(_not_questions, "a web page")
    return SavedReader(stories_in, feed, page, _not_questions).read(path)


def _bare(value: object) -> list[object]:
    return [] if value == [] or dig(value, "items") == [] else [value]


def _not_questions(what: str) -> Refusal:
    return Refusal("wrong_format", f"the file {what}", "Give a saved reply of the API's /questions")


def _wrapper(document: object) -> tuple[list[Any], bool]:
    items, has_more = dig(document, "items"), dig(document, "has_more")
    if not isinstance(items, list) or not isinstance(has_more, bool):
        raise unrecognised("the reply has no `items` and `has_more`")
    return items, has_more


def _question(row: object) -> Question | ParseFailure:
    number, link = as_integer(dig(row, "question_id")), web_link(dig(row, "link"))
    site = None
    with suppress(ValueError):
        site = link and site_name(link)
    if number is None or not site or not plain_line(dig(row, "title")):
        return ParseFailure("a question has no id, link or title")
    created = as_integer(dig(row, "creation_date"))
    extra = {
        "tags": list(filter(None, map(as_text, as_array(dig(row, "tags"))))),
        "view_count": as_integer(dig(row, "view_count")),
        "closed_reason": as_text(dig(row, "closed_reason")),
    }
    item = StoryItem(
        platform="stackexchange",
        # Each site numbers its own questions.
        id=f"{site}-{number}",
        title=as_text(dig(row, "title")),
        text=_body(row),
        url=link,
        community=site,
        author=_author(row),
        published_at=datetime.fromtimestamp(created, UTC) if created and 0 < created < _LATEST_DATE else None,
        score=as_integer(dig(row, "score")),
        num_comments=as_integer(dig(row, "answer_count")),
        licence=as_text(dig(row, "content_license")) or _ANY_VERSION,
        credit=f"{_credit(row)} on {site_title(site)}, {link}",
        extra=extra,
    )
    return Question(number, item)


def _answers(rows: list[Any]) -> list[Answer]:
    answers = []
    for row in rows:
        number, question = as_integer(dig(row, "answer_id")), as_integer(dig(row, "question_id"))
        if number is not None and question is not None and (text := _body(row)):
            score = as_integer(dig(row, "score"))
            comment = {"id": number, "text": text, "author": _author(row), "score": score}
            answers.append(Answer(question, comment, _credit(row)))
    return answers


def _body(row: object) -> str | None:
    return as_text(dig(row, "body")) or as_text(dig(row, "body_markdown"))


def _author(row: object) -> str | None:
    """Name an author by the id, where there is one: many share a display name."""
    owner = dig(row, "owner")
    account = as_integer(dig(owner, "account_id")) or as_text(dig(owner, "link"))
    return f"stackexchange/{account}" if account else as_text(dig(owner, "display_name"))


def _credit(row: object) -> str:
    name = plain_line(dig(row, "owner", "display_name")) or "A former user"
    profile = web_link(dig(row, "owner", "link"))
    return f"{name} ({profile})" if profile else name
