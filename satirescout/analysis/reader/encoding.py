"""Run the story encoder over a text's windows, and pool its tokens into sentences."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satirescout.analysis.encoder import Encoder
from satirescout.analysis.reader.windows import Segment, pack

Floats = NDArray[np.float32]
ENCODER_OUTPUTS = ("states", "sentence_logits", "token_logits")
# Token vectors are dropped after each round, which bounds the memory that a very long text takes.
_WINDOWS_A_ROUND = 64


class Encoded(NamedTuple):
    vectors: Floats
    """One row a sentence."""
    sentence_logits: Floats
    """One row of SENTENCE_OUTPUTS a sentence."""
    token_logits: Floats
    """One row of TOKEN_OUTPUTS a token."""


def encode(texts: list[list[Segment]], encoder: Encoder) -> list[Encoded]:
    """Encode several texts together, so that they share out the cores. Each needs at least one segment."""
    windows = [(number, window) for number, segments in enumerate(texts) for window in pack(segments)]
    first, last = encoder.tokenizer.cls_id, encoder.tokenizer.sep_id
    parts: list[list[Encoded]] = [[] for _ in texts]
    for start in range(0, len(windows), _WINDOWS_A_ROUND):
        taken = windows[start : start + _WINDOWS_A_ROUND]
        ids = [[first, *(token for each in window for token in each.ids), last] for _, window in taken]
        for (number, window), outputs in zip(taken, encoder.run(ids), strict=True):
            states, sentences, tokens = (outputs[name][1:-1] for name in ENCODER_OUTPUTS)
            sizes = [len(each.ids) for each in window]
            parts[number].append(Encoded(_means(states, sizes), _means(sentences, sizes), tokens))
    return [Encoded(*map(np.concatenate, zip(*own, strict=True))) for own in parts]


def _means(rows: Floats, sizes: list[int]) -> Floats:
    sums: Floats = np.add.reduceat(rows, np.cumsum([0, *sizes[:-1]]))
    return sums / np.array(sizes, np.float32)[:, None]
