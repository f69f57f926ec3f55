"""Export the story model's two networks to ONNX."""

import io
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from satirescout.analysis.reader.encoding import ENCODER_OUTPUTS
from satirescout.analysis.reader.windows import LAYOUT_FEATURES
from training.artefacts import MODELS
from training.encoders import export_encoder
from training.reader.fine_tune import BASE, tokenizer_settings
from training.reader.network import WIDTH, Encoder


class _Batched(nn.Module):
    """The encoder as the product calls it. A sentence's logits are the mean of its tokens'."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        encoder.bert.set_attn_implementation("eager")

    def forward(self, input_ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states = self.encoder.bert(input_ids).last_hidden_state
        return states, self.encoder.sentence_head(states), self.encoder.token_head(states)


def export_story_encoder(encoder: Encoder, folder: Path = MODELS) -> None:
    export_encoder(_Batched(encoder), tokenizer_settings(), "reader", ENCODER_OUTPUTS, BASE, folder)


def export_context(network: nn.Module, outputs: list[str], folder: Path = MODELS) -> None:
    exported = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            network.eval(),
            (torch.randn(5, WIDTH), torch.randn(5, LAYOUT_FEATURES)),
            exported,
            input_names=["vectors", "layout"],
            output_names=outputs,
            dynamic_axes={"vectors": {0: "sentences"}, "layout": {0: "sentences"}},
            opset_version=17,
            dynamo=False,
        )
    (folder / "reader.context.onnx").write_bytes(exported.getvalue())
