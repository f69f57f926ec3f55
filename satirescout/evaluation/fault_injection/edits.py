"""Edit the first record that has a value at a path such as `comments.0.body`."""

import random
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from satirescout.evaluation.fault_injection.fault import Change
from satirescout.evaluation.output import Output


def _locate(output: Output, path: str) -> tuple[Any, str]:
    *steps, key = path.split(".")
    for holder in output.records:
        with suppress(LookupError):
            for step in steps:
                holder = holder[int(step) if step.isdigit() else step]
            if holder[key] not in (None, []):
                return holder, key
    raise LookupError(f"no record has a value at `{path}`")


def alter(path: str, change: Callable[[Any], object]) -> Change:
    def plant(output: Output) -> None:
        holder, key = _locate(output, path)
        holder[key] = change(holder[key])

    return plant


def put(path: str, value: object) -> Change:
    return alter(path, lambda _: deepcopy(value))


def append(path: str, text: str) -> Change:
    return alter(path, lambda value: value + text)


def drop(path: str) -> Change:
    def plant(output: Output) -> None:
        holder, key = _locate(output, path)
        del holder[key]

    return plant


def rename(path: str, name: str) -> Change:
    def plant(output: Output) -> None:
        holder, key = _locate(output, path)
        holder[name] = holder.pop(key)

    return plant


def only(**fields: object) -> Callable[[Change], Change]:
    """Aim an edit at the records with these top-level values."""

    def aimed(plant: Change) -> Change:
        return lambda output: plant(
            replace(output, records=[each for each in output.records if fields.items() <= each.items()])
        )

    return aimed


def shuffled(text: str) -> str:
    return " ".join(random.Random(0).sample(text.split(), len(text.split())))


def random_letters(text: str) -> str:
    draw = random.Random(0)
    return "".join(draw.choice(ascii_lowercase) if each.isalpha() else each for each in text)


def repeat_record(output: Output) -> None:
    output.records.append(deepcopy(output.records[0]))


def agree_with_references(output: Output) -> None:
    """Make each record its own reference, so that any later change to a label is a known miss."""
    output.references = deepcopy(output.records)
