"""Tell whether a story is in English, cheaply enough for a bulk crawl."""

from functools import lru_cache

from satirescout.analysis.satire.screening import foreign_language
from satirescout.analysis.text import read, story_text

# Common in English stories, and rare as words of other languages.
_FUNCTION_WORDS = frozenset(
    "the and my that with she her he his him they them have had because this but you when it not for "  # noqa: SIM905
    "about would what out just been were our from said told".split()
)
_LEAST_SHARE = 0.12
_FEWEST_WORDS = 25
_MOST_EXTRA_BYTES = 0.1


@lru_cache(maxsize=64)
def is_english(title: str, text: str | None) -> bool:
    """Nearly every story is settled by its share of function words. The rest go to the full language detector."""
    tokens = read(story_text(title, text))
    words, characters = tokens.words, tokens.folded
    # A script without spaces makes few words of much text, so it is weighed by its bytes.
    is_latin = characters.isascii() or len(characters.encode()) < (1 + _MOST_EXTRA_BYTES) * len(characters)
    enough = _LEAST_SHARE * max(len(words), _FEWEST_WORDS)
    if is_latin and sum(map(_FUNCTION_WORDS.__contains__, words)) >= enough:
        return True
    return foreign_language(title, text) is None
