"""The one tokeniser. Every analysis of a text shares one `Reading` of it."""

import re
from functools import cached_property, lru_cache

_WORD = re.compile(r"\w+(?:'\w+)*")


class Reading:
    """A text, folded and split once."""

    def __init__(self, text: str) -> None:
        self.text = text
        # "İ" is the one letter that grows when lowered; offsets in `folded` must hold in `text`.
        self.folded = text.replace("İ", "I").lower().replace("’", "'")
        self.words: list[str] = _WORD.findall(self.folded)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)


@lru_cache(maxsize=256)
def read(text: str) -> Reading:
    """Cached, because flagging, scoring and grading meet the same text one after another."""
    return Reading(text)


def story_text(title: str, body: str | None) -> str:
    """The text of a story as every analysis sees it. The title is its first line."""
    return f"{title}\n\n{body}" if body else title
