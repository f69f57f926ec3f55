"""Name the version of the rules and models that mask, flag and score a story."""

import json
from functools import cache
from hashlib import sha256
from importlib.resources import files

from satirescout import __version__
from satirescout.core.config import Config


@cache
def release_hash() -> str:
    """Hash the release and every model card."""
    cards = [
        each
        for each in files("satirescout.analysis").joinpath("models").iterdir()
        if each.name.endswith(".card.json")
    ]
    hashes = sorted(json.loads(card.read_bytes())["engine_hash"] for card in cards)
    return sha256(" ".join([__version__, *hashes]).encode()).hexdigest()[:12]


def rules_version(config: Config) -> str:
    """Name the rules version, which changes with the release, any model card and the engine."""
    return f"{release_hash()}/{config.classifier_name}"


def versions_to_list(config: Config) -> set[str]:
    """List the rules versions that need no refresh. The fast engine's does only for someone who chose it."""
    return {rules_version(config), f"{release_hash()}/semantic"}


def versions_to_export() -> set[str]:
    return {f"{release_hash()}/{engine}" for engine in ("builtin", "semantic")}
