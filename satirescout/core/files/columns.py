"""Column names, matched however a person has spelled them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

_GAP = re.compile(r"[\s_\-\ufeff\u200b]+")


class Columns:
    """With no wanted names, every name stays as it is."""

    def __init__(self, wanted: Sequence[str]) -> None:
        self.wanted = tuple(dict.fromkeys(wanted))
        self._by_letters = {_letters(name): name for name in self.wanted}

    def wants(self, name: str) -> bool:
        return _letters(name) in self._by_letters

    def spell(self, name: str) -> str:
        """A wanted name as it was asked for, and any other in snake case."""
        if not self.wanted:
            return name
        return self._by_letters.get(_letters(name)) or _GAP.sub("_", name.strip().casefold())

    def respell(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """A key that would take another's place keeps its own spelling."""
        respelled: dict[str, Any] = {}
        for key, value in fields.items():
            name = self.spell(key)
            respelled[key if name in fields or name in respelled else name] = value
        return respelled


def _letters(name: str) -> str:
    return _GAP.sub("", name).casefold()
