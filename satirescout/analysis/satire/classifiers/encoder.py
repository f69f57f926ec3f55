"""Sentence vectors from all-MiniLM-L6-v2 on ONNX Runtime."""

from pathlib import Path
from typing import Any

from satirescout.core.errors import UsageError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_TOKENIZER = "tokenizer.json"
_NETWORK = "onnx/model_quantized.onnx"
# The weights were fitted on the quantised network; the full one gives nearly the same vectors.
_NETWORKS_IN_A_FOLDER = (_NETWORK, "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MAX_TOKENS = 128
_FOLDER_HINT = f"set SATIRESCOUT_SEMANTIC_MODEL to a folder with {_TOKENIZER} and {_NETWORK} of {REPOSITORY}"


class Encoder:
    def __init__(self, folder: Path | None = None) -> None:
        try:
            import onnxruntime
            import tokenizers

            tokenizer, network = _fetch() if folder is None else _find(folder)
        except ImportError as error:
            raise UsageError(
                f'the semantic engine needs {error.name or "its extra"}: pip install ".[semantic]"'
            ) from error
        options = onnxruntime.SessionOptions()
        # One headline is too little work to share between threads.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            loaded: Any = tokenizers.Tokenizer.from_file(str(tokenizer))
            # From tokenizers 1.0 on, only a compiled tokenizer encodes.
            self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
            self._session = onnxruntime.InferenceSession(
                str(network), options, providers=["CPUExecutionProvider"]
            )
            dimensions = len(self.encode("a trial"))
        except Exception as error:  # Both libraries raise direct children of Exception.
            raise UsageError(f"cannot read the model in {tokenizer.parent}; {_FOLDER_HINT}") from error
        if dimensions != DIMENSIONS:
            raise UsageError(f"{network} is another model; {_FOLDER_HINT}")

    def encode(self, text: str) -> list[float]:
        """A unit vector. Texts go singly: in a quantised network, a batch's texts sway each other."""
        import numpy as np

        encoding = self._tokenizer.encode(text)
        unpadded = [token for token, real in zip(encoding.ids, encoding.attention_mask, strict=True) if real]
        ids = np.array([unpadded[:_MAX_TOKENS]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector: list[float] = (mean / np.linalg.norm(mean)).tolist()
        return vector


def _find(folder: Path) -> tuple[Path, Path]:
    networks = [folder / name for name in _NETWORKS_IN_A_FOLDER if (folder / name).is_file()]
    if not networks or not (folder / _TOKENIZER).is_file():
        raise UsageError(f"no model in {folder}; {_FOLDER_HINT}")
    return folder / _TOKENIZER, networks[0]


def _fetch() -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def fetch(name: str) -> Path:
        cached = try_to_load_from_cache(REPOSITORY, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(REPOSITORY, name))

    try:
        return fetch(_TOKENIZER), fetch(_NETWORK)
    except Exception as error:  # The hub passes on the errors of whichever HTTP library it uses.
        raise UsageError(f"cannot fetch the model ({type(error).__name__}); {_FOLDER_HINT}") from error
