"""Tell whether a story is in English, cheaply enough for a bulk crawl."""

import re
from functools import lru_cache

from satirescout.analysis.satire.screening import foreign_language
from satirescout.analysis.text import TokenizedText, read, story_text

# Common in English stories, and rare as words of other languages.
_FUNCTION_WORDS = frozenset(
    "the and my that with she her he his him they them have had because this but you when it not for "  # noqa: SIM905
    "about would what out just been were our from said told".split()
)
_LEAST_SHARE = 0.12
_FEWEST_WORDS = 25
_MOST_EXTRA_BYTES = 0.1
# A long sentence's worth of words with no function word among them.
_UNUSUAL_RUN = re.compile(b"\0{20,}")
# A sentence of Chinese, Japanese, Korean or Thai, or of any other script but Latin.
_DENSE, _ALPHABETS = "\u0e00-\u0e7f\u3041-\u9fff\uac00-\ud7af", "\u0370-\u0dff\u0e80-\u1cff"
_OTHER_SCRIPT = re.compile(
    rf"(?:[{_DENSE}][^a-zA-Z{_DENSE}]{{0,4}}+){{10,150}}|(?:[{_ALPHABETS}][^a-zA-Z{_ALPHABETS}]{{0,4}}+){{25,150}}"
)
_LONGEST_PASSAGE = 60
_LINK_PARTS = frozenset({"http", "https", "www"})


@lru_cache(maxsize=64)
def _function_words(tokens: TokenizedText) -> bytes:
    """One byte a word: 1 for a function word, else 0."""
    return bytes(map(_FUNCTION_WORDS.__contains__, tokens.words))


@lru_cache(maxsize=64)
def is_english(title: str, text: str | None) -> bool:
    """Nearly every story is settled by its share of function words. The rest go to the full language detector."""
    tokens = read(story_text(title, text))
    words, characters = tokens.words, tokens.folded
    # A script without spaces makes few words of much text, so it is weighed by its bytes.
    is_latin = characters.isascii() or len(characters.encode()) < (1 + _MOST_EXTRA_BYTES) * len(characters)
    enough = _LEAST_SHARE * max(len(words), _FEWEST_WORDS)
    if is_latin and _function_words(tokens).count(1) >= enough:
        return True
    return foreign_language(title, text) is None


def foreign_passage(title: str, text: str | None) -> str | None:
    """Quote a passage in another language from a story that is English on the whole."""
    tokens = read(story_text(title, text))
    is_plain = tokens.folded.isascii() or "".join(tokens.words).isascii()
    if not is_plain and (found := _OTHER_SCRIPT.search(tokens.folded)):
        return tokens.quote(*found.span()).strip()
    for run in _UNUSUAL_RUN.finditer(_function_words(tokens)):
        words = tokens.words[run.start() : run.end()][:_LONGEST_PASSAGE]
        # Links fall apart into words of no language.
        if _LINK_PARTS.isdisjoint(words) and foreign_language(" ".join(words)):
            found = re.search(r"[\W_]+".join(map(re.escape, words)), tokens.folded)
            return tokens.quote(*found.span()) if found else title
    return None
