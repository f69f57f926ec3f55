"""Generate strings that match a package's patterns, or almost do, to make a weak pattern backtrack."""

import pkgutil
import re
from collections.abc import Iterator
from importlib import import_module
from random import Random
from typing import Any

# The standard library has no public parser of patterns.
_PARSER = import_module("re._parser")
_OF_CATEGORY = {"CATEGORY_DIGIT": "1", "CATEGORY_SPACE": " ", "CATEGORY_NOT_WORD": "."}


def near_matches(package: str, samples: int) -> list[str]:
    """For each pattern, `samples` matches: whole, less their last character, and cut at random."""
    random, found = Random(0), []
    for pattern in patterns_in(package):
        for _ in range(samples):
            match = _spell(_PARSER.parse(pattern.pattern, pattern.flags), random)
            found += [f"{match} ", match[:-1], match[: random.randint(0, len(match))]]
    return list(dict.fromkeys(filter(None, found)))


def patterns_in(package: str) -> list[re.Pattern[str]]:
    """Those compiled at the top of the module, or of any module below it."""
    root = import_module(package)
    below = pkgutil.walk_packages(getattr(root, "__path__", []), f"{package}.")
    modules = [root, *(import_module(module.name) for module in below)]
    return list(dict.fromkeys(pattern for module in modules for pattern in _among(vars(module))))


def _among(named: dict[str, Any]) -> Iterator[re.Pattern[str]]:
    for value in named.values():
        for each in value.values() if isinstance(value, dict) else [value]:
            if isinstance(each, re.Pattern) and isinstance(each.pattern, str):
                yield each


def _spell(parts: Any, random: Random) -> str:
    return "".join(_spell_part(str(operator), value, random) for operator, value in parts)


def _spell_part(operator: str, value: Any, random: Random) -> str:
    match operator:
        case "LITERAL":
            return chr(value)
        case "RANGE":
            return chr(random.randint(*value))
        case "CATEGORY":
            return _OF_CATEGORY.get(str(value), "a")
        case "ANY" | "NOT_LITERAL":
            return "a"
        case "IN":
            return "a" if str(value[0][0]) == "NEGATE" else _spell([random.choice(value)], random)
        case "BRANCH":
            return _spell(random.choice(value[1]), random)
        case "SUBPATTERN":
            return _spell(value[-1], random)
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            fewest, most, repeated = value
            times = random.randint(fewest, min(most, fewest + 2))
            return "".join(_spell(repeated, random) for _ in range(times))
        case _:
            return ""
