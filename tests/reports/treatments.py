"""A made-up story in two parts, and a config with a mock language model."""

import io

from docx import Document

from satirescout.records.post import Comment
from tests.reports.libraries import CONFIG, post, store, tale
from tools.standin.llm import MODEL

REVEAL = "At last Priya admitted that the deed was forged."
ENDING = "In the end the ladder went to the lighthouse."


def stock_serial(library, first_added="", update_added=""):
    text = "\n\n".join(tale(f"first{number}") for number in range(4))
    first = post(
        "first", 90, title="AITA for lending my ladder?", selftext=f"{text}\n\n{REVEAL}{first_added}"
    )
    first.comments = [
        Comment(
            comment_id=f"c{score}",
            parent_id="t3_first",
            author="reader",
            body=f"Remark {score}.",
            score=score,
        )
        for score in range(12)
    ] + [Comment(comment_id="op", author="sample_first", body="She has a spare <b>ladder</b>.", score=50)]
    update = post(
        "second",
        30,
        title="UPDATE: AITA for lending my ladder?",
        author="sample_first",
        selftext=f"{tale('second')} {ENDING}{update_added}",
    )
    store(library, first, update)
    return library


def with_model(server, **changes):
    return CONFIG.model_copy(
        update={"llm_url": f"http://127.0.0.1:{server.port}/v1", "llm_model": MODEL, **changes}
    )


def word_text(content):
    return "\n".join(Document(io.BytesIO(content)).element.xpath("//w:t/text()"))
