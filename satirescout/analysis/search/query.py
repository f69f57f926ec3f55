"""Parse a query into concepts, expand each with related terms and translations, and score stories by BM25."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from satirescout.analysis.embedding import Vectors, embed_texts, unit
from satirescout.analysis.normalisation import NormalisedText
from satirescout.analysis.search.chinese import Word, in_english, segment
from satirescout.analysis.search.labels import labels_by_term
from satirescout.analysis.search.terms import UNSPACED_RUN, term_spans, terms
from satirescout.analysis.search.vocabulary import load_vocabulary

_PHRASE = re.compile(r'["“]([^"“”]+)["”]')
_MOST_CONCEPTS, _MOST_PHRASES, _SHORT_QUERY = 24, 4, 3
_K1, _B, _MEAN_LENGTH, _TITLE_COUNTS = 0.7, 0.75, 190, 2
# A gloss is a guess: each counts less than the one before, and a lone character's less than a word's.
_NEXT_GLOSS, _LONE_CHARACTER, _HIGHEST_GLOSS_IDF = 0.85, 0.6, 5.0
_SURE_GLOSSES = 2
# A term lends its labels to a word only if it means nearly the same.
_LABEL_SHARE = 0.7
# A rarer term is more often a name than a subject.
_KEYWORDS, _NAME_IDF = 8, 6.0


@dataclass(frozen=True, slots=True)
class Concept:
    """One word of a query."""

    spellings: list[list[str]]
    """A story has the word if it has every term of one of these."""
    weights: dict[str, float]
    """What each term is worth as a sign of it."""
    labels: tuple[str, ...] = ()
    """Those of the terms that are a tag, trope or conflict type."""

    @property
    def weight(self) -> float:
        return max(self.weights.values())

    def with_labels(self) -> "Concept":
        """Let a label stand for the word, since a story of revenge need never say "revenge"."""
        labels: dict[str, float] = defaultdict(float)
        for term, weight in self.weights.items():
            for label in labels_by_term().get(term, ()) if weight >= _LABEL_SHARE * self.weight else ():
                labels[label] = max(labels[label], weight)
        return Concept(self.spellings, self.weights | labels, tuple(labels))


@dataclass(frozen=True)
class Query:
    concepts: list[Concept]
    """The rarest first."""
    phrases: list[list[str]]
    """What stood in quotation marks, which a story must have in that order."""
    vector: Vectors

    @cached_property
    def weight(self) -> float:
        return sum(concept.weight for concept in self.concepts) or 1

    @cached_property
    def signs(self) -> dict[str, list[tuple[int, float]]]:
        """Map each term to the position and weight of each concept that it is a sign of."""
        signs = defaultdict(list)
        for position, concept in enumerate(self.concepts):
            for term, weight in concept.weights.items():
                signs[term].append((position, weight))
        return dict(signs)

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(label for concept in self.concepts for label in concept.labels)

    @cached_property
    def clear_signs(self) -> frozenset[str]:
        """The terms to highlight. One that is only faintly related would puzzle a reader."""
        least = [concept.weight / 2 for concept in self.concepts]
        return frozenset(
            term for term, signs in self.signs.items() if any(weight >= least[at] for at, weight in signs)
        )

    def bm25(self, story_terms: Sequence[str], title_length: int) -> float:
        """Score a story from 0 to 1. Each concept counts once, by the best of its terms."""
        title = story_terms[:title_length]
        counts = Counter(filter(self.signs.__contains__, story_terms))
        length = 1 - _B + _B * (len(story_terms) - title_length) / _MEAN_LENGTH
        best = [0.0] * len(self.concepts)
        for term, count in counts.items():
            in_title = count if term in self.labels else title.count(term)
            frequency = (count - in_title) / length + _TITLE_COUNTS * in_title
            for position, weight in self.signs[term]:
                best[position] = max(best[position], weight * frequency / (frequency + _K1))
        plain = sum(best) / self.weight
        if len(self.concepts) > _SHORT_QUERY:
            return plain
        # In a few words each one matters: "revenge at a wedding" wants some of both, not much of one.
        balanced = sum(math.sqrt(part * each.weight) for part, each in zip(best, self.concepts, strict=True))
        return (plain + 2 * (balanced / self.weight) ** 2) / 3


def parse_query(text: str) -> Query:
    text, vocabulary = NormalisedText(text).text, load_vocabulary()
    spelled = {each.term: text[each.start : each.end] for each in term_spans(UNSPACED_RUN.sub(_blank, text))}
    words = sorted(spelled, key=vocabulary.idf, reverse=True)[:_MOST_CONCEPTS]
    unknown = [term for term in words if term.isalpha() and vocabulary.vector(term) is None]
    readings = list(dict.fromkeys(in_english(text, senses) for senses in (1, 2)))
    vectors = embed_texts([*(spelled[term] for term in unknown), *readings])
    embedded = dict(zip(unknown, vectors, strict=False))
    concepts = [
        Concept([[term]], vocabulary.weights(term, embedded.get(term, vocabulary.vector(term))))
        for term in words
    ]
    chinese = {word.text: word for run in UNSPACED_RUN.findall(text) for word in segment(run)}
    concepts += map(_translated, list(chinese.values())[:_MOST_CONCEPTS])
    return Query(
        [each.with_labels() for each in sorted(concepts, key=lambda each: -each.weight)[:_MOST_CONCEPTS]],
        list(filter(None, map(terms, _PHRASE.findall(text))))[:_MOST_PHRASES],
        unit(vectors[len(unknown) :].sum(axis=0)),
    )


def keyword_query(story_terms: Sequence[str], title_length: int, vector: Vectors) -> Query:
    """Ask for the terms that set one story apart, by TF-IDF."""
    vocabulary, counts = (
        load_vocabulary(),
        Counter([*story_terms, *list(story_terms[:title_length]) * _TITLE_COUNTS]),
    )
    known = [
        term for term in counts if vocabulary.vector(term) is not None and vocabulary.idf(term) < _NAME_IDF
    ]
    best = sorted(known, key=lambda term: -vocabulary.idf(term) * math.log(1 + counts[term]))[:_KEYWORDS]
    return Query(
        [Concept([[term]], vocabulary.weights(term, vocabulary.vector(term))) for term in best], [], vector
    )


def _blank(run: re.Match[str]) -> str:
    return " " * len(run[0])


def _translated(word: Word) -> Concept:
    vocabulary, glosses = load_vocabulary(), list(filter(None, map(terms, word.glosses)))
    weights: dict[str, float] = defaultdict(float)
    for position, gloss in enumerate(glosses):
        share = _NEXT_GLOSS**position / len(gloss) ** 0.5 * (_LONE_CHARACTER if len(word.text) == 1 else 1)
        for term in gloss:
            for related, weight in vocabulary.weights(term, vocabulary.vector(term)).items():
                weights[related] = max(weights[related], share * min(weight, _HIGHEST_GLOSS_IDF))
    # The word itself, for a story in Chinese.
    pairs = [word.text[at : at + 2] for at in range(max(1, len(word.text) - 1))]
    own = dict.fromkeys(pairs, max(weights.values(), default=1.0))
    return Concept([pairs, *glosses[:_SURE_GLOSSES]], {**weights, **own})
