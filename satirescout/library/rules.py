"""Name the version of the rules and models that mask, flag and score a story."""

import json
from functools import cache
from hashlib import sha256
from importlib.resources import files

from satirescout import __version__
from satirescout.core.config import Config


@cache
def release_hash() -> str:
    """It changes with the release and with any model card."""
    cards = [
        each
        for each in files("satirescout.analysis").joinpath("models").iterdir()
        if each.name.endswith(".card.json")
    ]
    hashes = sorted(json.loads(card.read_bytes())["engine_hash"] for card in cards)
    return sha256(" ".join([__version__, *hashes]).encode()).hexdigest()[:12]


def rules_version(config: Config) -> str:
    """It changes with the release, with any model card, and with the engine."""
    return f"{release_hash()}/{config.classifier_name}"


def versions_to_list(config: Config) -> set[str]:
    """A reading by the fast engine is enough only for someone who chose that engine."""
    return {rules_version(config), f"{release_hash()}/semantic"}


def versions_to_export() -> set[str]:
    return {f"{release_hash()}/{engine}" for engine in ("builtin", "semantic")}
