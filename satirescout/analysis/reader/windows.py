"""Tokenize a story and pack its sentences into the windows that the encoder reads."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satirescout.analysis.encoder import Tokenizer
from satirescout.analysis.normalisation import NormalisedText
from satirescout.analysis.story_cards.sentences import split_sentences

WINDOW_TOKENS = 112
# A longer sentence is read in pieces, or the mean of its tokens would drown the few that matter.
SENTENCE_TOKENS = 90
LAYOUT_FEATURES = 8


class Segment(NamedTuple):
    """A sentence, or a piece of a very long one. The title is paragraph -1."""

    start: int
    end: int
    paragraph: int
    ids: list[int]
    offsets: list[tuple[int, int]]


def segment(text: str, title_length: int, tokenizer: Tokenizer) -> list[Segment]:
    """Split a text into tokenized sentences. Its first `title_length` characters count as one."""
    spans = [(0, title_length, -1)] + [
        (title_length + sentence.start, title_length + sentence.end, sentence.paragraph)
        for sentence in split_sentences(text[title_length:])
    ]
    segments = []
    for start, end, paragraph in spans:
        plain = NormalisedText(text[start:end])
        ids, offsets = tokenizer.tokenize(plain.text)
        if plain.text != plain.source:
            offsets = [plain.source_span(*span) for span in offsets]
        offsets = [(start + first, start + last) for first, last in offsets]
        for low, high in _pieces(offsets):
            begins = start if low == 0 else offsets[low][0]
            ends = end if high == len(ids) else offsets[high - 1][1]
            segments.append(Segment(begins, ends, paragraph, ids[low:high], offsets[low:high]))
    return segments


def _pieces(offsets: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    first = 0
    while len(offsets) - first > SENTENCE_TOKENS:
        cut = first + SENTENCE_TOKENS // 2
        after_space = (at for at in range(cut, cut + 10) if offsets[at][0] > offsets[at - 1][1])
        cut = next(after_space, cut)
        yield first, cut
        first = cut
    if first < len(offsets):
        yield first, len(offsets)


def pack(segments: list[Segment]) -> list[list[Segment]]:
    """Group neighbouring sentences into windows of about equal length. The title has its own."""
    windows = [[each] for each in segments if each.paragraph < 0]
    body = segments[len(windows) :]
    left = sum(len(each.ids) for each in body)
    size, target = 0, 0.0
    for each in body:
        if not target or size + len(each.ids) / 2 > target or size + len(each.ids) > WINDOW_TOKENS + 14:
            windows.append([])
            size, target = 0, left / math.ceil(left / WINDOW_TOKENS)
        windows[-1].append(each)
        size += len(each.ids)
        left -= len(each.ids)
    return windows


def layout(segments: list[Segment]) -> NDArray[np.float32]:
    """Describe where each sentence stands in its story, for the model that sees the whole."""
    count = len(segments)
    paragraphs = [-2, *(each.paragraph for each in segments), -2]
    rows = [
        (
            each.paragraph < 0,
            at / count,
            1 / (1 + at),
            1 / (count - at),
            paragraphs[at] != each.paragraph,
            paragraphs[at + 2] != each.paragraph,
            math.log(len(each.ids)) - 3,
            math.log(min(count, 150)) - 3,
        )
        for at, each in enumerate(segments)
    ]
    return np.array(rows, dtype=np.float32).reshape(count, LAYOUT_FEATURES)
