"""Last step: make `extra` plain JSON and mask its text, whichever pipeline wrote it."""

import json
import logging
from typing import Any

from pydantic_core import to_json

from satirescout.analysis.privacy import mask_story
from satirescout.pipelines.base import BasePipeline
from satirescout.records.fields import MAX_TEXT_CHARACTERS
from satirescout.records.story import Story

logger = logging.getLogger(__name__)


class ExtraPipeline(BasePipeline):
    def process_item(self, item: Any) -> Any:
        if isinstance(item, Story) and item.extra:
            try:
                written = to_json(item.extra, inf_nan_mode="null")
                if len(written) > MAX_TEXT_CHARACTERS:
                    raise ValueError(f"it is over the limit of {MAX_TEXT_CHARACTERS:,} bytes")
            except ValueError as error:
                cause = f"extra: it cannot be written as JSON ({error})"
                logger.warning("Dropped %s: %s", item.id[:200], cause)
                self.drop("invalid", cause)
            item.extra = json.loads(written)
            mask_story(item)
        return item
