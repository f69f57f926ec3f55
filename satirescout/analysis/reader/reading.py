"""Read a story with the model once, and cache the result for every analysis."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from satirescout.analysis.reader.encoding import Encoded, Floats, encode
from satirescout.analysis.reader.model import load_model
from satirescout.analysis.reader.outputs import BEATS, CONTEXT_OUTPUTS, SENTENCE_OUTPUTS, TROPES, TYPES
from satirescout.analysis.reader.windows import Segment, layout, segment
from satirescout.analysis.text import story_text

# More than a crawl has in flight, so that a story is still here when its last step asks.
_CACHED = 256
# Of a longer story, beats and value are judged from this many sentences at each end. Holds are sought in all.
_CONTEXT_SENTENCES = 150
_FAINTEST_MENTION = 0.05
_GARBLED = SENTENCE_OUTPUTS.index("garbled")


class Word(NamedTuple):
    """A word that may stand for a person, with the probabilities that it is a principal and a name."""

    start: int
    end: int
    principal: float
    name: float


@dataclass(frozen=True, slots=True)
class Sentences:
    text: str
    spans: list[tuple[int, int]]
    scores: Floats
    """A row for each span, with the probability of each of SENTENCE_OUTPUTS."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What the model makes of a story. Offsets count in its title and body, as `story_text` joins them."""

    sentences: Sentences
    beats: Floats
    """A row for each sentence: the probability that it is the best one for each of BEATS."""
    has_beat: dict[str, float]
    value: float
    types: dict[str, float]
    tropes: dict[str, float]
    absurdist: float
    garbled: float
    """The share of the text that is not language."""
    notice: float
    tokens: int
    """Those of its distinct sentences that are language."""
    people: list[Word]
    vector: Floats
    """The mean of its token vectors, at unit length."""


@lru_cache(maxsize=_CACHED)
def read_story(title: str, body: str | None) -> Reading:
    text, encoder = story_text(title, body), load_model().encoder
    segments = segment(text, len(title), encoder.tokenizer) or [
        Segment(0, 0, -1, [encoder.tokenizer.sep_id], [(0, 0)])
    ]
    return interpret(text, segments, encode([segments], encoder)[0])


@lru_cache(maxsize=_CACHED)
def read_comments(texts: tuple[str, ...]) -> list[Sentences]:
    """Read each comment by itself, for the outputs that need no story around them."""
    encoder = load_model().encoder
    split = {text: found for text in texts if (found := segment(text, 0, encoder.tokenizer))}
    encoded = encode(list(split.values()), encoder)
    return [_sentences(text, split[text], each) for text, each in zip(split, encoded, strict=True)]


def interpret(text: str, segments: list[Segment], encoded: Encoded) -> Reading:
    sentences = _sentences(text, segments, encoded)
    sizes = np.array([len(each.ids) for each in segments], np.float32)
    garbled = sentences.scores[:, _GARBLED] > 0.5
    # Padding a story with keywords, or with its own best lines, must not raise its value.
    first_of = {tuple(each.ids): at for at, each in reversed(list(enumerate(segments)))}
    told = sorted({0, *(at for at in first_of.values() if not garbled[at])})
    if len(told) > 2 * _CONTEXT_SENTENCES:
        del told[_CONTEXT_SENTENCES:-_CONTEXT_SENTENCES]
    inputs = {"vectors": encoded.vectors[told], "layout": layout([segments[at] for at in told])}
    outputs = dict(zip(CONTEXT_OUTPUTS, load_model().context.run(CONTEXT_OUTPUTS, inputs), strict=True))
    beats = np.zeros((len(segments), len(BEATS)), np.float32)
    beats[told] = outputs["beats"]
    vector = sizes @ encoded.vectors
    return Reading(
        sentences=sentences,
        beats=beats,
        has_beat=dict(zip(BEATS, outputs["has_beat"].tolist(), strict=True)),
        value=outputs["value"].item(),
        types=dict(zip(TYPES, outputs["types"].tolist(), strict=True)),
        tropes=dict(zip(TROPES, outputs["tropes"].tolist(), strict=True)),
        absurdist=outputs["absurdist"].item(),
        garbled=float(sizes @ garbled / sizes.sum()),
        notice=outputs["notice"].item(),
        tokens=int(sizes[told].sum()),
        people=_people(segments, _probabilities(encoded.token_logits)),
        vector=vector / np.linalg.norm(vector),
    )


def _sentences(text: str, segments: list[Segment], encoded: Encoded) -> Sentences:
    return Sentences(
        text, [(each.start, each.end) for each in segments], _probabilities(encoded.sentence_logits)
    )


def _people(segments: list[Segment], scores: Floats) -> list[Word]:
    offsets = [span for each in segments for span in each.offsets]
    likely = np.flatnonzero(scores.max(axis=1) >= _FAINTEST_MENTION).tolist()
    # A word's first token speaks for it.
    return [
        Word(*offsets[at], *scores[at].tolist()) for at in likely if at == 0 or offsets[at] != offsets[at - 1]
    ]


def _probabilities(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)
