"""Export all-MiniLM-L6-v2, with mean pooling, as the int8 search encoder."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel
from transformers.utils import cached_file

from training.encoders import export_encoder

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class MeanPooled(torch.nn.Module):
    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.bert = bert

    def forward(self, input_ids: Any) -> tuple[Any]:
        return (self.bert(input_ids=input_ids).last_hidden_state.mean(1),)


def main() -> None:
    bert = AutoModel.from_pretrained(BASE_MODEL, attn_implementation="eager", add_pooling_layer=False)
    tokenizer = Path(cached_file(BASE_MODEL, "tokenizer.json")).read_text("utf-8")
    export_encoder(MeanPooled(bert), tokenizer, "search", ["vector"], BASE_MODEL)
