"""Load the story model's files."""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from satirescout.analysis.encoder import Encoder, encoder_parts, load_encoder, loading, open_session

CONTEXT, THRESHOLDS = "models/reader.context.onnx", "models/reader.thresholds.json"
PARTS = [*encoder_parts("reader"), CONTEXT, THRESHOLDS, "models/reader.words.json.gz"]


class StoryModel(NamedTuple):
    encoder: Encoder
    context: Any
    """The ONNX session that reads a story's sentence vectors in order."""
    thresholds: dict[str, float]
    """The probability from which each output counts, fitted on the dev stories."""


@cache
def load_model() -> StoryModel:
    encoder, package = load_encoder("reader"), files("satirescout.analysis")
    with loading("reader"):
        context = open_session(package.joinpath(CONTEXT).read_bytes())
        return StoryModel(encoder, context, json.loads(package.joinpath(THRESHOLDS).read_bytes()))
