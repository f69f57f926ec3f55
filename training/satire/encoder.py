"""Fine-tune the satire encoder on all its tasks at once, and export it. Half an hour on one core."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from satirescout.analysis.encoder import Tokenizer
from satirescout.analysis.satire.classifiers.folding import fold
from satirescout.analysis.satire.classifiers.heads import CLASSES, HEADS, WIDTH
from satirescout.analysis.satire.classifiers.tokens import word_tokens
from training.encoders import attend, export_encoder, mixed_precision, prune_vocabulary
from training.labelled import rows
from training.satire.headlines import balance, train_headlines, truth
from training.satire.matrices import Array

BASE_MODEL = "intfloat/e5-small-v2"
# Ten of its twelve layers keep `analyze satire` above 150 headlines a CPU-second.
_LAYERS, _FROZEN_LAYERS = 10, 1
# BERT's vocabulary starts with unused tokens and other scripts' characters.
_FIRST_WORD = 1996
_BATCH = 48
_RATE, _HEAD_RATE, _RATE_DECAY, _WARM_UP = 2e-4, 1.5e-3, 0.9, 0.05
# The stretches of the run over which the rows are spread, once in each.
_DETECTION_PASSES = ((0.0, 0.5), (0.5, 1.0))
_EDITORIAL_PASSES = ((0.0, 0.35), (0.35, 0.62), (0.62, 0.83), (0.83, 1.0))
_LOSS_WEIGHTS = {
    "satire": 3.0, "absurdity_score": 1.6, "absurd_elements": 0.6, "evergreen": 0.3, "sensitive": 1.2,
    "satire_type": 0.7, "adaptation_value": 1.0, "category": 0.4, "target": 0.45, "setting": 0.25, "cast": 0.2,
}  # fmt: skip
_LEAD_WEIGHT, _RATING_WEIGHT = 0.2, 1.5
_NOT_LABELLED = -100


@dataclass(frozen=True, slots=True)
class Example:
    ids: list[int]
    truth: Array
    satire_weight: float = 0.0
    lead: tuple[int, int] = (_NOT_LABELLED, _NOT_LABELLED)
    """The first tokens of its first and last words, or [CLS] for none."""
    rating: float = np.nan
    """How satirical Unfun's players found it. Their edits show which words make a joke."""


class Network(torch.nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            BASE_MODEL, add_pooling_layer=False, attn_implementation="eager"
        )
        self.bert.encoder.layer = self.bert.encoder.layer[:layers]
        self.scores, self.lead, self.rating = (
            torch.nn.Linear(self.bert.config.hidden_size, width) for width in (WIDTH, 2, 1)
        )

    def forward(self, input_ids: Any) -> tuple[Any, Any]:
        states = self.bert(input_ids=input_ids).last_hidden_state
        return self.scores(states.mean(1)), self.lead(states)

    def packed_states(self, sequences: list[list[int]]) -> tuple[Any, Any]:
        """Run BERT on a batch of mixed lengths, padding for attention alone. That halves the work."""
        lengths = torch.tensor([len(ids) for ids in sequences])
        real = torch.arange(int(lengths.max())) < lengths[:, None]
        flat = real.flatten().nonzero()[:, 0]
        ids = torch.tensor([[token for ids in sequences for token in ids]])
        types = torch.zeros_like(ids)
        states = self.bert.embeddings(ids, types, position_ids=real.nonzero()[None, :, 1])[0]

        def padded(packed: Any) -> Any:
            return (
                packed.new_zeros(real.numel(), packed.shape[1])
                .index_copy(0, flat, packed)
                .view(*real.shape, -1)
            )

        for layer in self.bert.encoder.layer:
            attention = layer.attention.self
            query, key, value = (
                padded(part(states)).unflatten(2, (attention.num_attention_heads, -1)).transpose(1, 2)
                for part in (attention.query, attention.key, attention.value)
            )
            mixed = attend(query, key, value, (~real[:, None, None]).to(query.dtype) * -1e4)
            states = layer.attention.output(
                mixed.transpose(1, 2).reshape(real.numel(), -1).index_select(0, flat), states
            )
            states = layer.output(layer.intermediate(states), states)
        return padded(states), real


def schedule(tokenizer: Tokenizer) -> list[Example]:
    """Every example in the order of training: editorial rows most often, and densest at the end."""
    random = np.random.default_rng(0)
    timed = sorted(
        ((random.uniform(*span), example) for span, example in _examples(tokenizer)), key=lambda pair: pair[0]
    )
    return [example for _, example in timed]


def _examples(tokenizer: Tokenizer) -> Iterator[tuple[tuple[float, float], Example]]:
    headlines = [headline for headline in train_headlines() if not headline.calibrates]
    for headline, labels, weight in zip(headlines, truth(headlines), balance(headlines), strict=True):
        ids, starts = word_tokens(tokenizer, headline.text)
        lead = (_NOT_LABELLED, _NOT_LABELLED)
        if "lead" in headline.label:
            words = headline.label["lead"]
            if words is None or words[1] <= len(starts):
                lead = (starts[words[0]], starts[words[1] - 1]) if words else (0, 0)
        passes = _EDITORIAL_PASSES if headline.label else _DETECTION_PASSES
        yield from ((span, Example(ids, labels, weight * 1.6 / len(passes), lead)) for span in passes)
    for row in rows("satire/unfun.train.jsonl.gz"):
        if row["kind"] == "edited":
            ids, _ = word_tokens(tokenizer, fold(row["text"]))
            yield (0.0, 0.8), Example(ids, np.full(WIDTH, np.nan), rating=fmean(row["ratings"]))


def _losses(network: Network, batch: list[Example]) -> dict[str, Any]:
    with mixed_precision():
        states, real = network.packed_states([example.ids for example in batch])
    pooled = states.sum(1) / real.sum(1, keepdim=True)
    scores = network.scores(pooled)
    labels = torch.tensor(np.array([example.truth for example in batch]), dtype=torch.float32)
    losses = {}
    for name, span in HEADS.items():
        known, wanted = ~labels[:, span.start].isnan(), labels[:, span].nan_to_num()
        if name in CLASSES:
            each = functional.cross_entropy(scores[:, span], wanted, reduction="none")
        elif name == "absurdity_score":
            each = functional.smooth_l1_loss(scores[:, span], wanted, reduction="none", beta=0.4)[:, 0]
        else:
            each = functional.binary_cross_entropy_with_logits(scores[:, span], wanted, reduction="none").sum(
                1
            )
        if name == "satire":
            each = each * torch.tensor([float(example.satire_weight) for example in batch])
        losses[name] = _LOSS_WEIGHTS[name] * (each * known).sum()
    ends = network.lead(states).masked_fill(~real[:, :, None], -1e4)
    leads = torch.tensor([example.lead for example in batch])
    losses["lead"] = _LEAD_WEIGHT * functional.cross_entropy(ends, leads, reduction="sum")
    ratings = torch.tensor([example.rating for example in batch])
    losses["rating"] = _RATING_WEIGHT * functional.binary_cross_entropy_with_logits(
        network.rating(pooled)[:, 0], ratings.nan_to_num(), (~ratings.isnan()).float(), reduction="sum"
    )
    return losses


def fine_tune(network: Network, examples: list[Example], frozen: int) -> None:
    # Evaluation mode turns dropout off: a run this short underfits.
    network.eval().bert.requires_grad_(False)
    heads = [*network.scores.parameters(), *network.lead.parameters(), *network.rating.parameters()]
    groups = [{"params": heads, "lr": _HEAD_RATE}] + [
        {"params": list(layer.requires_grad_(True).parameters()), "lr": _RATE * _RATE_DECAY**depth}
        for depth, layer in enumerate(reversed(network.bert.encoder.layer[frozen:]))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    steps = len(examples) // _BATCH
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / (_WARM_UP * steps), (steps - step) / ((1 - _WARM_UP) * steps)),
    )
    recent = []
    for step in range(steps):
        losses = _losses(network, examples[step * _BATCH : (step + 1) * _BATCH])
        (torch.stack(list(losses.values())).sum() / _BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
        recent.append([loss.item() for loss in losses.values()])
        if step % 100 == 99 or step == steps - 1:
            means = " ".join(
                f"{name} {mean:.1f}" for name, mean in zip(losses, np.mean(recent[-100:], 0), strict=True)
            )
            print(
                f"satire encoder, step {step + 1}/{steps}, {time.process_time():.0f} s: {means}", flush=True
            )


def main() -> None:
    torch.manual_seed(0)
    network = Network(_LAYERS)
    full = AutoTokenizer.from_pretrained(BASE_MODEL).backend_tokenizer
    full.no_padding()
    settings = prune_vocabulary(network.bert, full.to_str(), range(_FIRST_WORD, full.get_vocab_size()))
    fine_tune(network, schedule(Tokenizer(settings)), _FROZEN_LAYERS)
    export_encoder(network, settings, "satire", ["scores", "lead"], BASE_MODEL)


if __name__ == "__main__":
    main()
