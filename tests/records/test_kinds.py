"""A new kind of story needs its model and two registry entries. Without them it stops the pipeline."""

import json
from collections.abc import Callable
from typing import Any, Literal

import pytest
from pydantic import Field
from pytest_twisted import ensureDeferred
from scrapy import Spider

from satirescout.analysis.analysers import ANALYSERS, Analyser, UnknownKindError
from satirescout.analysis.ranking import RankingFeatures
from satirescout.analysis.safety import assess_post
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.transfer.dump import dump
from satirescout.library.transfer.load import load
from satirescout.pipelines.base import PipelineContext
from satirescout.pipelines.deidentify import DeidentifyPipeline
from satirescout.pipelines.flag import FlagPipeline
from satirescout.records import Grade, Safety
from satirescout.records.kinds import KINDS
from satirescout.records.schema import schema_of
from satirescout.records.story import Story
from satirescout.records.story_card import StoryCard
from satirescout.reports.shortlist.documents import FORMATS, render_shortlist
from satirescout.reports.shortlist.ranking import build_shortlist


class Postcard(Story):
    schema_version: Literal[1] = 1
    kind: Literal["postcard"] = "postcard"
    postcard_id: str
    greeting: str
    message: str
    safety: Safety | None = None
    extra: dict[str, Any] = Field(default_factory=dict)
    notes: list[str] = Field(default_factory=list)
    grade: Grade | None = None

    id = property(lambda self: f"postcard-{self.postcard_id}")
    title = property(lambda self: self.greeting)
    text = property(lambda self: self.message)
    url = property(lambda self: f"https://postcards.example/{self.postcard_id}")
    origin = property(lambda self: "Postcards")
    published_at = crawl_time = property(lambda self: "2026-12-20T08:00:00Z")

    def map_text(self, function: Callable[[str], str]) -> None:
        self.greeting, self.message = function(self.greeting), function(self.message)


def postcards():
    return [
        Postcard(
            postcard_id="1", greeting="Hello from the coast", message="It rains. Ring me on 415-555-0134."
        ),
        Postcard(
            postcard_id="2", greeting="Goodbye to all of you", message="I am going to kill myself tonight."
        ),
    ]


class Postbox(Spider):
    name = "postbox"

    async def start(self):
        for postcard in postcards():
            yield postcard


@pytest.fixture
def registered(monkeypatch):
    """The only two existing files that a new kind touches: records/kinds.py and analysis/analysers.py."""
    monkeypatch.setitem(KINDS, "postcard", Postcard)
    analyser = Analyser(
        flag=lambda story, config: assess_post(story.title, story.text, ()),
        score=lambda story, context: None,
        rank=lambda story: RankingFeatures(story_value=0.5),
        card=lambda story, updates: StoryCard(hook=story.title),
    )
    monkeypatch.setitem(ANALYSERS, "postcard", analyser)


@ensureDeferred
async def test_a_registered_kind_is_masked_flagged_stored_listed_and_exported(registered, crawl, tmp_path):
    location = str(tmp_path / "library.db")
    crawled = await crawl(None, Postbox, {"SATIRESCOUT_LIBRARY": location})
    rainy, grim = crawled.records
    assert (crawled.status, rainy["message"], grim["safety"]["needs_review"]) == (
        0,
        "It rains. Ring me on [phone].",
        True,
    )
    assert (rainy["grade"], crawled.outcome.grade) == (None, None)  # It has no rubric.
    assert "greeting" in schema_of("postcard")["properties"]
    with Library(location) as library, Library() as copy:
        (tmp_path / "all.jsonl").write_bytes(b"".join(line for _, line in dump(library)))
        load(copy, tmp_path / "all.jsonl")
        shortlist = build_shortlist(copy, Config())
    assert ([entry.id for entry in shortlist.entries], shortlist.held) == (["postcard-1"], 1)
    pages = {form: render_shortlist(shortlist, form, "en") for form in FORMATS}
    assert json.loads(pages["json"])[0]["kind"] == "postcard"
    assert b"Hello from the coast" in pages["html"]


@ensureDeferred
async def test_an_unregistered_kind_fails_the_crawl_and_reaches_no_feed(crawl, caplog):
    crawled = await crawl(None, Postbox)
    assert (crawled.status, crawled.records) == (1, [])
    assert "Postcard is not a registered kind" in caplog.text


@pytest.mark.parametrize("pipeline", [DeidentifyPipeline, FlagPipeline])
@pytest.mark.parametrize("item", [postcards()[0], {"message": "Ring me on 415-555-0134."}])
def test_no_safety_step_lets_an_unknown_item_through(pipeline, item):
    with pytest.raises(UnknownKindError):
        pipeline(PipelineContext(Config(), count=lambda name, count: None)).process_item(item)
