"""Find surnames that no pattern announces, among the people whom the story model takes for principals."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from satirescout.analysis.privacy.lexicon import lexicon
from satirescout.analysis.privacy.surnames import NAME_WORD, WORD, is_rare

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Reading

_SURE = 0.3
_NEXT_WORD = re.compile(rf" ({WORD})(?! [A-Z][a-z])")
_WORD_BEFORE = re.compile(r"\b[A-Z][\w'’.-]{1,24} \Z")
# "Let's call him Baxter" and "we'll say Mr. Nasty" invent a name.
_INVENTED = re.compile(
    r"\b(?:call|refer\w* to|dub|nicknam|known as|henceforth|fake name|real name|cat|dog|puppy|kitten)", re.I
)
_NEARBY = 50
_MOST_PRINCIPALS = 20


def principals_surnames(reading: "Reading") -> list[str]:
    """A principal in someone's own story is a private person, so their surname identifies them."""
    text = reading.sentences.text
    marked = (NAME_WORD.match(text, mark.start) for mark in reading.people if mark.principal >= _SURE)
    words = list(dict.fromkeys(word[0] for word in marked if word))[:_MOST_PRINCIPALS]
    return list(dict.fromkeys(name for word in words for name in _surnames_by(word, text)))


def _surnames_by(word: str, text: str) -> Iterator[str]:
    known = lexicon()
    places = [match.span() for match in re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text)]
    if any(_INVENTED.search(text, max(0, start - _NEARBY), end + _NEARBY // 2) for start, end in places[:1]):
        return
    if word.lower() in known.given_names or is_rare(word):
        for _, end in places:
            following = _NEXT_WORD.match(text, end)
            if (
                following
                and _is_surname(following[1])
                and f"{word} {following[1]}".lower() not in known.public_names
            ):
                yield following[1]
    stands_alone = not any(_WORD_BEFORE.search(text, max(0, start - 26), start) for start, _ in places)
    if stands_alone and word.lower() in known.common_surnames and _is_surname(word):
        yield word


def _is_surname(word: str) -> bool:
    return (
        is_rare(word) and not word.isupper() and len(word) > 3 and word.lower() not in lexicon().given_names
    )
