"""Split text into words. Every analysis of a text shares one `TokenizedText` of it."""

import re
from functools import cached_property, lru_cache

from satirescout.analysis.normalisation import normalised

_WORD = re.compile(r"\w+(?:'\w+)*")
_BREAKS_TO_SPACES = bytes(code if re.match(r"[\w']", chr(code)) else ord(" ") for code in range(256))
_COMMON_MARKS = "“”‘—–…\u00a0"


def _split(folded: str) -> list[str]:
    """The matches of `_WORD`. Most texts can do without the pattern, which takes three times as long."""
    if not folded.isascii():
        for mark in _COMMON_MARKS:
            folded = folded.replace(mark, " ")
        if not folded.isascii():
            return _WORD.findall(folded)
    spaced = f" {folded} ".encode().translate(_BREAKS_TO_SPACES).decode()
    # An apostrophe stays only between two letters.
    return spaced.replace("''", "  ").replace(" '", "  ").replace("' ", "  ").split()


class TokenizedText:
    """A text, normalised, lower-cased and split once. `keep_markup` leaves out the normalisation."""

    def __init__(self, text: str, *, keep_markup: bool = False) -> None:
        self.text = text
        self._normalised = None if keep_markup else normalised(text)
        plain = self._normalised.text if self._normalised else text
        # "İ" is the one letter that grows when lowered, which would shift the offsets.
        self.folded = plain.replace("İ", "I").replace("’", "'").lower()
        self.words = _split(self.folded)

    def quote(self, start: int, end: int) -> str:
        """Return the exact slice of `text` behind a span of `folded`."""
        return self._normalised.quote(start, end) if self._normalised else self.text[start:end]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)


def read(text: str, *, keep_markup: bool = False) -> TokenizedText:
    """Tokenise a text once for flagging, scoring and grading, which meet it one after another."""
    return _tokenized(text, keep_markup and normalised(text).text != text)


@lru_cache(maxsize=96)
def _tokenized(text: str, keep_markup: bool) -> TokenizedText:
    return TokenizedText(text, keep_markup=keep_markup)


def story_text(title: str, body: str | None) -> str:
    """Join a story's text as every analysis sees it, with the title as its first line."""
    return f"{title}\n\n{body}" if body else title
