"""Embed stories and short texts as unit vectors, whose dot product says how alike they are in meaning."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from satirescout.analysis.encoder import load_encoder
from satirescout.analysis.normalisation import NormalisedText
from satirescout.analysis.search.chinese import in_english

Vectors = NDArray[np.float32]

VERSION = 1
"""Raise it with any change that alters a story's vector, and every library embeds its stories again."""
DIMENSIONS = 384
BYTE_SCALE = 400
"""A stored component is a signed byte, so many times its value. Hardly any is above 0.3."""

_WINDOW_TOKENS = 126
# The start of a long story says what it is about. The rest is found by its words.
_MOST_WINDOWS, _MOST_CHARACTERS = 8, 6000
_TITLE_WEIGHT = _OPENING_WEIGHT = 0.3


def embed_texts(texts: Sequence[str]) -> Vectors:
    """Embed each text's first hundred words or so, in English or Chinese. One row a text."""
    return _encode([_tokens(text)[:_WINDOW_TOKENS] for text in texts])


def embed_stories(stories: Sequence[tuple[str, str | None]]) -> Vectors:
    """Embed each title and text as the mean of its windows, in which the title and opening count for more."""
    windows = [[_tokens(title)[:_WINDOW_TOKENS], *_windows(text or "")] for title, text in stories]
    encoded = _encode([window for own in windows for window in own])
    vectors = [
        unit(own[1:].sum(axis=0)) + _TITLE_WEIGHT * own[0] + _OPENING_WEIGHT * own[:2][-1]
        for own in np.split(encoded, np.cumsum(list(map(len, windows))))[:-1]
    ]
    return unit(np.array(vectors, np.float32).reshape(-1, DIMENSIONS))


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def pack(vectors: Vectors) -> bytes:
    return np.rint(vectors * BYTE_SCALE).clip(-127, 127).astype(np.int8).tobytes()


def unpack(packed: bytes) -> Vectors:
    return unit(np.frombuffer(packed, np.int8).reshape(-1, DIMENSIONS).astype(np.float32))


def _tokens(text: str) -> list[int]:
    plain = in_english(NormalisedText(text[:_MOST_CHARACTERS]).text)
    return load_encoder("search").tokenizer.tokenize(plain).ids


def _windows(text: str) -> list[list[int]]:
    if not (tokens := _tokens(text)[: _WINDOW_TOKENS * _MOST_WINDOWS]):
        return []
    size = math.ceil(len(tokens) / math.ceil(len(tokens) / _WINDOW_TOKENS))
    return [tokens[start : start + size] for start in range(0, len(tokens), size)]


def _encode(windows: list[list[int]]) -> Vectors:
    encoder = load_encoder("search")
    first, last = encoder.tokenizer.cls_id, encoder.tokenizer.sep_id
    outputs = encoder.run([[first, *window, last] for window in windows])
    return unit(np.array([each["vector"] for each in outputs], np.float32).reshape(-1, DIMENSIONS))
