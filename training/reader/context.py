"""Fit the context network on the int8 encoder's sentence vectors, with the heads that need no fine-tuning."""

import random
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from satirescout.analysis.encoder import Encoder
from satirescout.analysis.reader.encoding import Encoded, Floats, encode
from satirescout.analysis.reader.outputs import BEATS, TROPES, TYPES
from satirescout.analysis.reader.windows import segment
from training.labelled import Row
from training.reader.examples import Example, story_example
from training.reader.labels import passages, posts, table
from training.reader.losses import run_context, story_loss
from training.reader.network import WIDTH, Context

MEMBERS = 4
EPOCHS = 4
BATCH = 16
RATE = 2e-3
DROPOUT = 0.25


class Known(NamedTuple):
    story: Row
    example: Example
    encoded: Encoded


def encode_stories(stories: list[Row], encoder: Encoder) -> list[Known]:
    examples = [story_example(story, encoder.tokenizer) for story in stories]
    encoded = encode([each.segments for each in examples], encoder)
    return [Known(*each) for each in zip(stories, examples, encoded, strict=True)]


def fit_member(known: list[Known], seed: int, start: dict[str, Tensor] | None = None) -> Context:
    torch.manual_seed(seed)
    chance, context = random.Random(seed), Context(dropout=DROPOUT)
    if start:
        context.load_state_dict(start)
    optimiser = torch.optim.AdamW(context.parameters(), RATE, weight_decay=0.1, fused=True)
    steps = EPOCHS * len(range(0, len(known), BATCH))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / 30, 1 - at / steps))
    for _ in range(EPOCHS):
        ordered = sorted(known, key=lambda each: len(each.example.segments) * chance.uniform(0.7, 1.3))
        batches = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
        for batch in chance.sample(batches, len(batches)):
            examples = [each.example for each in batch]
            vectors = [torch.from_numpy(each.encoded.vectors) for each in batch]
            story_loss(*run_context(context, vectors, examples), examples).backward()
            torch.nn.utils.clip_grad_norm_(context.parameters(), 5, foreach=True)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    context.eval()
    return context


def _vectors(texts: list[str], encoder: Encoder) -> Floats:
    encoded = encode([segment(text, 0, encoder.tokenizer) for text in texts], encoder)
    return np.stack([each.vectors.mean(0) for each in encoded])


def _linear(vectors: Floats, columns: list[list[bool]], strength: float, balanced: bool = False) -> nn.Linear:
    """Logistic regressions, one for each column of labels, as a layer."""
    layer = nn.Linear(WIDTH, len(columns)).requires_grad_(False)
    for at, labels in enumerate(columns):
        model = LogisticRegression(C=strength, class_weight="balanced" if balanced else None, max_iter=300)
        model.fit(vectors, labels)
        layer.weight[at], layer.bias[at] = torch.from_numpy(model.coef_[0]), float(model.intercept_[0])
    return layer


def humour_head(encoder: Encoder) -> nn.Linear:
    rows = list(table("humour.tsv"))
    titles = [posts()[key]["title"] if key in posts() else key for _, key in rows]
    return _linear(_vectors(titles, encoder), [[label == "1" for label, _ in rows]], 0.05, balanced=True)


def notice_head(known: list[Known], encoder: Encoder) -> nn.Linear:
    made_up = passages("passages.tsv") + passages("notices.tsv")
    # Openings too, or brevity alone would mark a notice.
    stories = [each.encoded.vectors[:size].mean(0) for each in known for size in (1, 3, None)]
    vectors = np.concatenate([_vectors([each.text for each in made_up], encoder), stories])
    return _linear(vectors, [["notice" in each.categories for each in made_up] + [False] * len(stories)], 1)


def trope_head(known: list[Known], encoder: Encoder) -> nn.Linear:
    """Made-up synopses teach the tropes that few labelled stories show."""
    rows = list(table("tropes.tsv"))
    stories = [each.encoded.vectors.mean(0) for each in known]
    vectors = np.concatenate([_vectors([text for _, text in rows], encoder), stories])
    tropes = [[name] for name, _ in rows] + [each.story["tropes"] for each in known]
    return _linear(vectors, [[name in own for own in tropes] for name in TROPES], 1)


class Ensemble(nn.Module):
    """The context network as the product calls it: one story in, CONTEXT_OUTPUTS out."""

    def __init__(
        self, members: list[Context], humour: nn.Linear, notice: nn.Linear, tropes: nn.Linear
    ) -> None:
        super().__init__()
        self.members, self.humour, self.notice, self.tropes = nn.ModuleList(members), humour, notice, tropes

    def forward(self, vectors: Tensor, layout: Tensor) -> tuple[Tensor, ...]:
        mask = torch.ones_like(layout[None, :, 0])
        outputs = [member(vectors[None], layout[None], mask) for member in self.members]
        beats, whole = (torch.cat(each).mean(0) for each in zip(*outputs, strict=True))
        value, has_beat, types, tropes = whole.split([1, len(BEATS), len(TYPES), len(TROPES)])
        mean = vectors.mean(0)
        return (
            beats.softmax(0),
            has_beat.sigmoid(),
            value,
            types.softmax(0),
            ((tropes + self.tropes(mean)) / 2).sigmoid(),
            self.humour(vectors[0]).sigmoid(),
            self.notice(mean).sigmoid(),
        )


def fit_context(known: list[Known], encoder: Encoder, start: dict[str, Tensor]) -> Ensemble:
    """Half of the members start from the network that was trained along with the encoder."""
    members = [fit_member(known, seed, start if seed % 2 else None) for seed in range(MEMBERS)]
    return Ensemble(members, humour_head(encoder), notice_head(known, encoder), trope_head(known, encoder))
