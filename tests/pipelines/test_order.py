"""Records leave the pipelines in the order in which they came."""

import json

from pytest_twisted import ensureDeferred

from satirescout.pipelines import PIPELINES
from satirescout.pipelines.base import BasePipeline
from tests.support.scenes import posts


class BreaksOnOne(BasePipeline):
    def process_item(self, item):
        if item.content.title == "breaks":
            raise RuntimeError
        return item


def dump(tmp_path, rows):
    path = tmp_path / "dump.ndjson"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


@ensureDeferred
async def test_a_crawl_keeps_the_order_the_drops_and_the_limit(crawl, tmp_path):
    rows = posts(150)
    file = dump(tmp_path, rows[:30] + rows[20:])
    crawled = await crawl(None, file=file, limit="110")
    assert [record["post_id"] for record in crawled.records] == [row["id"] for row in rows[:110]]
    assert (crawled.outcome.kept, crawled.stats["dropped/duplicate"]) == (110, 10)


@ensureDeferred
async def test_an_error_in_a_step_costs_only_its_own_record(crawl, tmp_path):
    rows = posts(20)
    rows[7]["title"] = "breaks"
    settings = {"ITEM_PIPELINES": {**PIPELINES, BreaksOnOne: 450}}
    crawled = await crawl(None, settings=settings, file=dump(tmp_path, rows))
    assert [record["post_id"] for record in crawled.records] == [row["id"] for row in rows[:7] + rows[8:]]
    assert "pipeline_error" in crawled.outcome.sources[0].reason
