"""Detect text that is not language: random letters, shuffled words, keyword heaps and one passage repeated."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import pairwise, repeat
from operator import getitem

from satirescout.analysis.satire.screening import foreign_language

WEIGHTS = "models/gibberish.json.gz"
# The symbols that stand for no word of the vocabulary.
STOP, PAUSE, UNKNOWN = range(3)
# A weight is one character: ZERO, plus STEPS for each unit of log odds.
ZERO, STEPS = 100, 8
_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?%?|[.!?\n]+|[,;:()\"“”]")
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_LINK = re.compile(r"https?://\S+|www\.\S+|&#?\w+;")
_LATIN_WORD = re.compile(r"\b[a-z]+\b")
_HAN = re.compile(r"[\u4e00-\u9fff]")
_NOT_LATIN = re.compile(r"[^\W\d_a-z\u00c0-\u024f\u1e00-\u1eff]")
# Each encoding opens with the characters in everyday use, and this is the last lead byte of those.
_EVERYDAY_HAN = {"gb2312": 0xD7, "big5": 0xC6, "euc_jp": 0xCF}
_SAMPLES, _TITLE, _MOST_CHARACTERS = (40, 120), 300, 4000
# In log odds. `_SHUFFLED` refuses one in 1,000 of Unfun's and Humicroedit's real training headlines.
_PLAINLY_ORDERED, _SHUFFLED, _SHUFFLED_A_WORD, _RANDOM_LETTERS = 7, -7.5, -0.1, -6
_HEAP_WORDS, _LEAST_GLUE = 16, 0.06
_LEAST_DISTINCT = 0.3
# Word pairs cannot tell a slip from a rare phrase, so grammar is held to the few rules that have no exception.
_STRANDED_ARTICLE = re.compile(
    r"(?<![\w'’-])(?:[Tt]he|[Aa]n|a) (?:the|an?|of|to|with|from|and|but|is|are|was|were|he|she|they|his|their"
    r"|[\d.]+ ?(?:%|percent) of)(?= [a-zA-Z])"
)
_AFTER_BEING = re.compile(
    r"(?<![\w-])(?<!human )(?<!time )(?<!well )(?<!reason )(?<!\ba )(?<!the )[Bb]eing (?=([a-z]+) )\1"
)
_AFTER_MODAL = re.compile(r"\b(?:would|should|could|must|(?:did|does|do|wo|ca)n['’]t) ([a-z]+[^s\W]s)(?= )")


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(_NUMBER.sub("0", text.lower().replace("’", "'")))


def punctuation_symbol(token: str) -> int:
    return UNKNOWN if token[0].isalnum() else STOP if token[0] in ".!?\n" else PAUSE


@dataclass(frozen=True)
class LanguageModel:
    """Log odds that two English words, or two letters of any language in Latin script, are neighbours by design."""

    words: list[str]
    """For each symbol, the words that it stands for: one common word, or a class of rarer ones."""
    word_pairs: list[str]
    letter_pairs: dict[str, float]
    glue: list[str]
    """The commonest words, which hold a sentence together and say nothing of its subject."""
    verbs: list[str]
    """Present forms that are never a noun, an adjective or a participle, such as "want" and "wants"."""

    @cached_property
    def symbols(self) -> dict[str, int]:
        return {word: symbol for symbol, words in enumerate(self.words) for word in words.split(" ")}

    @cached_property
    def glue_words(self) -> frozenset[str]:
        return frozenset(self.glue)

    @cached_property
    def _rows(self) -> list[bytes]:
        return [row.encode("latin-1") for row in self.word_pairs]

    def joins(self, tokens: list[str]) -> Iterator[int]:
        symbols = list(map(self.symbols.get, tokens, repeat(UNKNOWN)))
        return map(getitem, map(self._rows.__getitem__, symbols), symbols[1:])

    def order(self, tokens: list[str]) -> float:
        """Log odds that these words were put in order, and not shuffled."""
        return (sum(self.joins(tokens)) - ZERO * max(len(tokens) - 1, 0)) / STEPS

    def spelling(self, word: str) -> float:
        """Log odds that these letters are a word of some language, and not drawn at random."""
        return sum(self.letter_pairs[first + second] for first, second in pairwise(f" {word} "))


@cache
def bundled_model() -> LanguageModel:
    content = files("satirescout.analysis").joinpath(WEIGHTS).read_bytes()
    return LanguageModel(**json.loads(gzip.decompress(content)))


@lru_cache(maxsize=64)  # Scoring asks, and then the grader.
def why_story_not_language(title: str | None, body: str | None) -> str | None:
    return why_not_language(f"{(title or '')[:_TITLE]}\n{body or ''}")


def why_not_language(text: str) -> str | None:
    """Name what a text is instead of language. None for language, and where it is too short to tell."""
    model, middle = bundled_model(), len(text) // 2
    # Most texts are settled by a few words from their middle, which keeps a bulk crawl fast.
    for reach in _SAMPLES:
        sample = text[max(middle - reach, 0) : middle + reach]
        if model.order(sample.lower().split()) > _PLAINLY_ORDERED and text.count(sample[:16]) < 3:
            return None
    start = max(middle - _MOST_CHARACTERS // 2, 0)
    text = _LINK.sub(" ", text[start : start + _MOST_CHARACTERS])
    tokens = tokens_of(text)
    words = [token for token in tokens if token[0].isalpha()]
    if _is_repeated(words if text.count(" ") > len(text) / 20 else list(text)):
        return "one passage repeated"
    if _is_random(words, model):
        return "random characters"
    is_heap = len(words) >= _HEAP_WORDS and sum(
        map(model.glue_words.__contains__, words)
    ) < _LEAST_GLUE * len(words)
    is_shuffled = model.order(tokens) < _SHUFFLED + _SHUFFLED_A_WORD * len(words)
    # Word order is known for English alone.
    if not (is_heap or is_shuffled) or not _is_english(text, words, model):
        return None
    return "a heap of keywords" if is_heap else "words in no order"


def breaks_grammar(sentence: str, source: str = "") -> bool:
    """Find words that English never joins, such as "the of" or "being want". Those that `source` has are let be."""
    model, source = bundled_model(), source.lower()
    slips = [match[0] for match in _STRANDED_ARTICLE.finditer(sentence)]
    slips += [match[0] for match in _AFTER_BEING.finditer(sentence) if match[1] in model.verbs]
    slips += [match[0] for match in _AFTER_MODAL.finditer(sentence) if match[1] in model.verbs]
    return any(slip.lower() not in source for slip in slips) and _is_english(
        sentence, tokens_of(sentence), model
    )


def _is_english(text: str, tokens: list[str], model: LanguageModel) -> bool:
    return sum(map(model.symbols.__contains__, tokens)) >= 0.7 * len(tokens) and not foreign_language(text)


def _is_repeated(units: list[str]) -> bool:
    runs = list(zip(units, units[1:], units[2:], units[3:], strict=False))
    return len(runs) >= 20 and len(set(runs)) < _LEAST_DISTINCT * len(runs)


def _is_random(words: list[str], model: LanguageModel) -> bool:
    letters = " ".join(words)
    if len(han := _HAN.findall(letters)) >= 8:
        return sum(map(_is_everyday_han, han)) < 0.7 * len(han)
    if _NOT_LATIN.search(letters):
        return False
    # A known word counts for language, however it is spelled.
    odds = [
        len(word) - 1 if word in model.symbols and len(word) > 2 else model.spelling(word)
        for word in _LATIN_WORD.findall(letters)
    ]
    return sum(odds) < _RANDOM_LETTERS and 2 * sum(each < 0 for each in odds) > len(words)


@cache
def _is_everyday_han(character: str) -> bool:
    return any(
        b"" < character.encode(name, "ignore")[:1] <= bytes([last]) for name, last in _EVERYDAY_HAN.items()
    )
