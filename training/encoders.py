"""Export a fine-tuned PyTorch encoder to int8 ONNX, with its tokenizer and its base model's licence."""

import gzip
import io
import json
import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from training.artefacts import MODELS

_LICENCES = Path(__file__).parent / "licences"
_BASE_MODELS = {
    "intfloat/e5-small-v2": ("Copyright (c) Microsoft Corporation", "MIT"),
    "sentence-transformers/": ("Made by the Sentence Transformers project", "Apache-2.0"),
}
# Smaller matrices are the heads, where rounding costs accuracy and saves nothing.
_MIN_QUANTISED = 100_000
# Without VNNI, x86 adds pairs of 8-bit products in 16 bits. Weights of 7 bits cannot overflow that.
_WEIGHT_LIMIT = 63
_ACTIVATION_LIMIT = 127
_CHARACTER = re.compile(r"(##)?[!-\u00ff\u2010-\u20ac]")


def mixed_precision() -> Any:
    """Multiply matrices in bfloat16 where the processor can, which trains about three times as fast."""
    return torch.autocast(
        "cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    )


def attend(query: Any, key: Any, value: Any, bias: Any = 0) -> Any:
    """Compute attention plainly: PyTorch's fused kernel is five times slower in bfloat16 on a CPU."""
    return (query * query.shape[-1] ** -0.5 @ key.mT + bias).softmax(-1) @ value


def export_encoder(
    module: Any, tokenizer: str, name: str, outputs: Sequence[str], base_model: str, folder: Path = MODELS
) -> None:
    """Write the files that `satirescout.analysis.encoder.load_encoder(name)` reads.

    `module(input_ids)` takes a batch without padding, and returns one batch-first tensor for each of `outputs`.
    `tokenizer` is the text of a `tokenizer.json`.
    """
    exported = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            (torch.ones((2, 9), dtype=torch.long),),
            exported,
            input_names=["input_ids"],
            output_names=list(outputs),
            dynamic_axes={"input_ids": {0: "batch", 1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(exported.getvalue())
    _quantise(model.graph)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    (folder / f"{name}.onnx").write_bytes(model.SerializeToString())
    settings = json.loads(tokenizer) | {"padding": None, "truncation": None}
    packed = gzip.compress(json.dumps(settings, ensure_ascii=False).encode(), mtime=0)
    (folder / f"{name}.tokenizer.json.gz").write_bytes(packed)
    (folder / f"{name}.licence.txt").write_text(_licence(name, base_model), "utf-8")


def prune_vocabulary(bert: Any, tokenizer: str, keep: Iterable[int]) -> str:
    """Shrink a BERT's embeddings, in place, to the token ids in `keep`, and return the matching tokenizer.

    Special tokens and single Latin letters and marks stay too, so that any English word can still be spelled.
    """
    settings = json.loads(tokenizer)
    vocabulary = settings["model"]["vocab"]
    letters = {index for token, index in vocabulary.items() if _CHARACTER.fullmatch(token)}
    kept = sorted({*keep, *letters, *(token["id"] for token in settings["added_tokens"])})
    new_id = {old: new for new, old in enumerate(kept)}
    settings["model"]["vocab"] = {token: new_id[old] for token, old in vocabulary.items() if old in new_id}
    for token in settings["added_tokens"]:
        token["id"] = new_id[token["id"]]
    for token in settings["post_processor"]["special_tokens"].values():
        token["ids"] = [new_id[old] for old in token["ids"]]
    bert.set_input_embeddings(
        torch.nn.Embedding.from_pretrained(bert.get_input_embeddings().weight.data[kept])
    )
    return json.dumps(settings)


def _licence(name: str, base_model: str) -> str:
    owner, licence = next(terms for prefix, terms in _BASE_MODELS.items() if base_model.startswith(prefix))
    notice = f"{name}.onnx is {base_model}, changed by fine-tuning and quantisation.\n{owner}.\n\n"
    return notice + (_LICENCES / f"{licence}.txt").read_text("utf-8")


def _quantise(graph: Any) -> None:
    """Replace each large matrix product and embedding table with its int8 form."""
    large = {
        tensor.name: numpy_helper.to_array(tensor)
        for tensor in graph.initializer
        if len(tensor.dims) == 2 and np.prod(tensor.dims) >= _MIN_QUANTISED
    }
    rewriter = _Rewriter()
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in large:
            rewriter.product(node.input[0], large[node.input[1]], node.output[0])
        elif node.op_type == "Gather" and node.input[0] in large:
            rewriter.lookup(large[node.input[0]], node.input[1], node.output[0])
        else:
            rewriter.nodes.append(node)
    used = {name for node in rewriter.nodes for name in node.input}
    constants = [tensor for tensor in (*graph.initializer, *rewriter.constants) if tensor.name in used]
    graph.CopyFrom(helper.make_graph(rewriter.nodes, graph.name, graph.input, graph.output, constants))


class _Rewriter:
    """Builds int8 operations that scale each token by its own range.

    ONNX Runtime's own dynamic quantisation takes one range for a whole batch, so that texts sway each other.
    """

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._quantised: dict[str, tuple[str, str]] = {}
        self._step = self._constant(np.array(1 / _ACTIVATION_LIMIT, np.float32))
        self._zero = self._constant(np.array(128, np.uint8))

    def product(self, rows: str, weights: Any, output: str) -> None:
        if rows not in self._quantised:
            largest = self._add("ReduceMax", self._add("Abs", rows), axes=[-1])
            reach = self._add("Max", largest, self._constant(np.array(1e-6, np.float32)))
            whole = self._add("QuantizeLinear", self._add("Div", rows, reach), self._step, self._zero)
            self._quantised[rows] = whole, reach
        whole, reach = self._quantised[rows]
        matrix, scales = self._rounded(weights, _WEIGHT_LIMIT, axis=0)
        product = self._add(
            "MatMulIntegerToFloat",
            *(whole, self._constant(matrix), self._step, self._constant(scales[0]), self._zero),
            domain="com.microsoft",
        )
        self.nodes.append(helper.make_node("Mul", [product, reach], [output]))

    def lookup(self, table: Any, ids: str, output: str) -> None:
        rows, scales = (
            self._add("Gather", self._constant(part), ids)
            for part in self._rounded(table, _ACTIVATION_LIMIT, axis=1)
        )
        self.nodes.append(
            helper.make_node("Mul", [self._add("Cast", rows, to=TensorProto.FLOAT), scales], [output])
        )

    @staticmethod
    def _rounded(weights: Any, limit: int, axis: int) -> tuple[Any, Any]:
        scales = np.maximum(np.abs(weights).max(axis=axis, keepdims=True), 1e-9) / limit
        return np.rint(weights / scales).astype(np.int8), scales.astype(np.float32)

    def _add(self, operation: str, *inputs: str, **attributes: Any) -> str:
        output = f"int8/value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operation, inputs, [output], **attributes))
        return output

    def _constant(self, array: Any) -> str:
        self.constants.append(numpy_helper.from_array(array, f"int8/constant{len(self.constants)}"))
        return str(self.constants[-1].name)
