"""Find an author's own username where a text or a comment spells it with no `u/` before it."""

from collections.abc import Iterator

from satirescout.analysis.privacy.detail import Detail
from satirescout.analysis.privacy.lexicon import lexicon
from satirescout.analysis.privacy.masking import Detector

_SHORTEST = 5


def username_detector(author: str | None) -> Detector | None:
    """Return None for a name that could be an ordinary word or a given name."""
    name, known = (author or "").lower(), lexicon()
    if len(name) < _SHORTEST or not name.isascii() or " " in name or name.isdigit():
        return None
    if known.is_word(name) or name in known.given_names or name in known.proper_nouns:
        return None

    def find(text: str) -> Iterator[Detail]:
        # One byte a character, so that offsets hold.
        lowered = text.encode("ascii", "replace").lower()
        for spelling in {name, name.replace("_", r"\_")}:
            start = -1
            while (start := lowered.find(spelling.encode(), start + 1)) >= 0:
                end = start + len(spelling)
                if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                    yield Detail(start, end, "handle")

    return find
