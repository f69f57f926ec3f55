"""Fills the sentence frames of one language with a story's own words."""

import re
from collections.abc import Mapping

from satirescout.analysis.satire.notes.lexicon import data

_SLOT = re.compile(r"\{(\w+)\}")
_SENTENCES = frozenset({"premise", "form_premise", "shape", "angle", "twist", "dialogue"})


class Phrasebook:
    def __init__(self, lang: str, slots: Mapping[str, str], plural: bool = False) -> None:
        self._book = data(f"phrasebook_{lang}")
        self._lang = lang
        self.slots = {name: forms[plural] for name, forms in self._book["agreeing"].items()} | dict(slots)

    def say(self, table: str, *keys: str, **extra: str) -> str | None:
        """The first frame under any of `keys` that has no unknown slot."""
        slots = self.slots | extra
        for frame in (frame for key in keys for frame in self._book[table].get(key, ())):
            if all(slots.get(name) for name in _SLOT.findall(frame)):
                text = _SLOT.sub(lambda slot: slots[slot[1]], frame)
                text = re.sub(r"(?<=[A-Z])\.\.$", ".", text)
                opens = table in _SENTENCES and self._lang == "en" and not text[1:2].isupper()
                return text[0].upper() + text[1:] if opens else text
        return None

    def term(self, table: str, key: str) -> str:
        return str(self._book[table].get(key, ""))
