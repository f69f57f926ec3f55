"""Load the word lists that sit beside this file."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def word_lists(name: str) -> dict[str, Any]:
    return tomllib.loads(
        files("satirescout.analysis.story_cards").joinpath(f"{name}.toml").read_text("utf-8")
    )
