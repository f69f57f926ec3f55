"""An -O feed replaces the earlier file only once it is whole."""

import gzip
import json

import pytest
from pytest_twisted import ensureDeferred

from satirescout.extensions.exporters import JsonLinesExporter
from tests.support.fixtures import read_jsonl
from tests.support.scenes import posts

EARLIER = '{"post_id": "yesterday"}\n'


class FillsTheDisk(JsonLinesExporter):
    written = 0

    def export_item(self, item):
        self.written += 1
        if self.written > 3:
            raise OSError(28, "No space left on device")
        super().export_item(item)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dump.jsonl").write_text("\n".join(map(json.dumps, posts(8))))
    (tmp_path / "out.jsonl").write_text(EARLIER)
    return tmp_path


def replacing(folder, **options):
    return {"FEEDS": {str(folder / "out.jsonl"): {"format": "jsonl", "overwrite": True, **options}}}


@ensureDeferred
async def test_a_failed_write_leaves_the_earlier_file(crawl, folder):
    settings = replacing(folder) | {"FEED_EXPORTERS": {"jsonl": FillsTheDisk}}
    crawled = await crawl(None, settings=settings, file=str(folder / "dump.jsonl"))
    assert (crawled.status, (folder / "out.jsonl").read_text()) == (1, EARLIER)
    assert "no space left" in crawled.outcome.errors[0]
    assert list(folder.glob(".*")) == []


@ensureDeferred
async def test_a_compressed_feed_is_whole_when_it_takes_its_place(crawl, folder):
    settings = replacing(folder, postprocessing=["scrapy.extensions.postprocessing.GzipPlugin"])
    await crawl(None, settings=settings, file=str(folder / "dump.jsonl"))
    assert len(gzip.decompress((folder / "out.jsonl").read_bytes()).splitlines()) == 8


def test_a_killed_run_leaves_the_earlier_file_and_the_next_clears_up(command, folder):
    (folder / "dying.py").write_text(
        "import os\n"
        "class Die:\n"
        "    def process_item(self, item):\n"
        "        return os._exit(9) if item.post_id == 'p6' else item\n"
        "from satirescout.pipelines import PIPELINES\n"
        "ITEM_PIPELINES = PIPELINES | {Die: 900}\n"
        "CONCURRENT_ITEMS = 1\n"
    )
    words = ("satirescout", "crawl", "reddit", "-afile=dump.jsonl", "-Oout.jsonl")
    killed = command(*words, env={"SCRAPY_SETTINGS_MODULE": "dying", "PYTHONPATH": str(folder)})
    assert (killed.returncode, (folder / "out.jsonl").read_text()) == (9, EARLIER)
    assert command(*words).returncode == 0
    assert (len(read_jsonl(folder / "out.jsonl")), list(folder.glob(".*"))) == (8, [])
