"""Fill the sentence frames of one language."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from satirescout.core.config import Language

_LONGEST_QUOTATION = 400
# A quotation that ends a sentence by itself needs no second full stop.
_DOUBLE_STOP = re.compile(r"(?<=[.!?…])([’'\"”]?”)\.")


@cache
def frames(lang: Language) -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath(f"phrasebook_{lang}.toml").read_text("utf-8"))


class Phrasebook:
    def __init__(self, lang: Language) -> None:
        self._frames = frames(lang)
        self._space = " " if lang == "en" else ""

    def has(self, table: str, key: str | None) -> bool:
        return key in self._frames[table]

    def say(self, table: str, *keys: str | None, **slots: str) -> str:
        """Fill the frame of the first key that the table holds."""
        frame = next(self._frames[table][key] for key in keys if key in self._frames[table])
        text = frame.format_map({name: _shortened(value) for name, value in slots.items()})
        return _DOUBLE_STOP.sub(r"\1", text) if self._space else text.replace(".”。", "”。")

    def listed(self, quotations: list[str]) -> str:
        return (", " if self._space else "、").join(f"“{each}”" for each in quotations)

    def join(self, *sentences: str | None) -> str:
        return self._space.join(filter(None, sentences))


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTATION else text[:_LONGEST_QUOTATION].rsplit(" ", 1)[0] + "…"
