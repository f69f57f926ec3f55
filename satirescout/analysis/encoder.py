"""Run a bundled int8 transformer with ONNX Runtime."""

import gzip
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from satirescout.core.errors import ModelError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Outputs = dict[str, "NDArray[np.float32]"]

# Enough rows for a matrix product to run at full speed, and few enough to stay in the processor's cache.
_BATCH_TOKENS = 512
# What BERT reads as a word: a run of letters, digits and accents, or any other single character.
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+|[^\s\ud800-\udfff]")


class Tokens(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]
    """For each token, where its whole word starts and ends in the text. The pieces of a word share one span."""


class Tokenizer:
    """Splits text into WordPiece tokens, alike in training and in use."""

    def __init__(self, settings: str) -> None:
        import tokenizers

        loaded: Any = tokenizers.Tokenizer.from_str(settings)
        # From tokenizers 1.0 on, only a compiled tokenizer encodes.
        encode = (loaded.compile() if hasattr(loaded, "compile") else loaded).encode
        self.cls_id, self.sep_id = encode("").ids
        self._pieces = lru_cache(50_000)(lambda word: tuple(encode(word, add_special_tokens=False).ids))

    def tokenize(self, text: str) -> Tokens:
        """Tokenize the whole text, without [CLS] and [SEP]."""
        # Word by word, because tokenizers 1.0 reports no offsets.
        tokens = Tokens([], [])
        for word in _WORD.finditer(text):
            pieces = self._pieces(word[0])
            tokens.ids.extend(pieces)
            tokens.offsets.extend([word.span()] * len(pieces))
        return tokens


class Encoder:
    """A network that takes `input_ids`, with its tokenizer. It may be used from several threads."""

    def __init__(self, network: bytes, tokenizer: str) -> None:
        self._session = open_session(network)
        self._names = [output.name for output in self._session.get_outputs()]
        self.tokenizer = Tokenizer(tokenizer)

    def run(self, sequences: Sequence[Sequence[int]]) -> list[Outputs]:
        """Compute each sequence's outputs, by name. They do not depend on the other sequences.

        The caller adds [CLS] and [SEP], and keeps a sequence within the length that the model was trained on.
        """
        import numpy as np

        def run_batch(batch: list[int]) -> Any:
            ids = np.array([sequences[index] for index in batch], dtype=np.int64)
            return self._session.run(None, {"input_ids": ids})

        batches = list(_batches(sequences))
        with ThreadPoolExecutor(_cores()) as pool:
            results = list((pool.map if len(batches) > 1 else map)(run_batch, batches))
        outputs = {
            index: {name: array[row] for name, array in zip(self._names, arrays, strict=True)}
            for batch, arrays in zip(batches, results, strict=True)
            for row, index in enumerate(batch)
        }
        return [outputs[index] for index in range(len(sequences))]


@cache
def load_encoder(name: str) -> Encoder:
    """Load `models/NAME.onnx` and `models/NAME.tokenizer.json.gz`, from a folder or a zipped egg."""
    network, tokenizer = (files("satirescout.analysis").joinpath(part) for part in encoder_parts(name))
    with loading(name):
        return Encoder(network.read_bytes(), gzip.decompress(tokenizer.read_bytes()).decode())


def open_session(network: bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Cores share out whole batches instead. ONNX Runtime's own pool spins, and does not survive a fork.
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turn any failure to read a model's files into a `ModelError`."""
    try:
        yield
    except Exception as error:  # Both libraries raise direct children of Exception.
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise ModelError(f"cannot load the bundled {name} model ({cause}); reinstall satirescout") from error


def encoder_parts(name: str) -> list[str]:
    """List a model's files, as paths within `satirescout/analysis`."""
    return [f"models/{name}.onnx", f"models/{name}.tokenizer.json.gz"]


def _batches(sequences: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Group sequences of equal length, longest first. Padding would change how a sequence's sums round."""
    by_length = defaultdict(list)
    for index, sequence in enumerate(sequences):
        by_length[len(sequence)].append(index)
    for length, indices in sorted(by_length.items(), reverse=True):
        size = max(1, _BATCH_TOKENS // length)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
