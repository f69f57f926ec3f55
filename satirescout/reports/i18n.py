"""Translate the words of every report and page (i18n), from the files in `wording`."""

import tomllib
from functools import cache
from importlib.resources import files

from satirescout.core.config import Language
from satirescout.records.run import SourceReport

_SCALES = {"en": ((10**9, "B"), (10**6, "M"), (10**3, "K")), "zh": ((10**8, "亿"), (10**4, "万"))}


@cache
def phrasebook(lang: Language) -> dict[str, str]:
    book: dict[str, str] = {}
    for file in files("satirescout.reports").joinpath("wording").iterdir():
        if file.name.endswith(f".{lang}.toml"):
            for table, phrases in tomllib.loads(file.read_text(encoding="utf-8")).items():
                book |= {f"{table}.{name}": phrase for name, phrase in phrases.items()}
    return book


class Phrases:
    def __init__(self, lang: Language) -> None:
        self.lang = lang
        self._book = phrasebook(lang)

    def __call__(self, key: str, /, **values: object) -> str:
        """Translate a phrase. It may give its singular and plural as `one|many`, chosen by `count`."""
        one, _, many = self._book[key].partition("|")
        return (many if many and values.get("count") != 1 else one).format(**values)

    def term(self, vocabulary: str, value: str) -> str:
        """Translate a vocabulary word. One that a team has added is shown as it is."""
        return self._book.get(f"{vocabulary}.{value}", value.replace("_", " "))

    def terms(self, vocabulary: str, values: list[str]) -> str:
        return self.listed([self.term(vocabulary, value) for value in values])

    def listed(self, words: list[str]) -> str:
        return self("common.comma").join(words)

    def source_state(self, source: SourceReport) -> str:
        """Name a source's state with its count or lag, as in "partly read, 200 of 202 unreadable"."""
        words = [self(f"state.{source.state}")]
        if source.state == "partly_read" and source.unreadable:
            total = source.read + source.unreadable
            words.append(self("state.unreadable", count=f"{source.unreadable:,}", total=f"{total:,}"))
        elif source.lag_hours is not None:
            words.append(self("state.lag", hours=source.lag_hours))
        elif source.is_cut:
            words.append(self("state.cut"))
        elif source.state == "read" and source.partial:
            words.append(self("state.less_a_part"))
        return self.listed(words)

    def amount(self, number: int) -> str:
        scale, suffix = next((each for each in _SCALES[self.lang] if abs(number) >= each[0]), (1, ""))
        return f"{number / scale:.1f}".removesuffix(".0") + suffix
