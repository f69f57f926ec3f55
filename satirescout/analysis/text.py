"""The one tokeniser. Every analysis of a text shares one `TokenizedText` of it."""

import re
from functools import cached_property, lru_cache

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
    """A text, folded and split once."""

    def __init__(self, text: str) -> None:
        self.text = text
        # "İ" is the one letter that grows when lowered; offsets in `folded` must hold in `text`.
        self.folded = text.replace("İ", "I").replace("’", "'").lower()
        self.words = _split(self.folded)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)


@lru_cache(maxsize=64)
def read(text: str) -> TokenizedText:
    """Cached, because flagging, scoring and grading meet the same text one after another."""
    return TokenizedText(text)


def story_text(title: str, body: str | None) -> str:
    """The text of a story as every analysis sees it. The title is its first line."""
    return f"{title}\n\n{body}" if body else title
