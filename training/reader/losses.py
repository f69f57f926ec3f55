"""Compute the story model's training losses."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from satirescout.analysis.reader.outputs import BEATS, TROPES, TYPES
from satirescout.analysis.reader.windows import layout
from training.reader.examples import HOLD, Example, beat_targets
from training.reader.network import Context

_bce = functional.binary_cross_entropy_with_logits
# Conflict, twist, ending and episode breaks.
_BEAT_WEIGHTS = torch.tensor([1.0, 1.0, 1.0, 0.3])
# Episode breaks were labelled only from this value up.
_SERIAL_VALUE = 3.5


def sentence_loss(logits: Tensor, example: Example) -> Tensor:
    targets, weights = torch.from_numpy(example.targets), torch.from_numpy(example.weights)
    loss = _bce(logits, targets, weights * (1 + targets), reduction="sum") / 3
    if example.somewhere is not None:
        best = logits[:, [example.somewhere, HOLD]].logsumexp(0)
        loss = loss + functional.softplus(-best).sum() / 2
    return loss


def token_loss(logits: Tensor, example: Example) -> Tensor:
    targets, weights = torch.from_numpy(example.token_targets), torch.from_numpy(example.token_weights)
    return _bce(logits, targets, weights, reduction="sum") / 25


def run_context(
    context: Context, vectors: Sequence[Tensor], examples: list[Example]
) -> tuple[Tensor, Tensor, Tensor]:
    layouts = pad_sequence([torch.from_numpy(layout(each.segments)) for each in examples], batch_first=True)
    mask = pad_sequence([torch.ones(len(each)) for each in vectors], batch_first=True)
    beats, whole = context(pad_sequence(list(vectors), batch_first=True), layouts, mask)
    return beats, whole, mask


def story_loss(beats: Tensor, whole: Tensor, mask: Tensor, examples: list[Example]) -> Tensor:
    stories = [each.story or {} for each in examples]
    targets = [torch.from_numpy(beat_targets(each.segments, each.story or {})) for each in examples]
    target = pad_sequence(targets, batch_first=True)
    values = torch.tensor([story["value"] for story in stories])
    counted = _BEAT_WEIGHTS.repeat(len(stories), 1)
    counted[:, -1] *= values >= _SERIAL_VALUE
    present = (target.amax(1) > 0).float()
    each_sentence = (_bce(beats, target, reduction="none") * mask[..., None]).sum(1) / 8
    shares = (beats + (mask[..., None] - 1) * 1e4).log_softmax(1)
    best_sentence = -(shares + (target + 1e-9).log()).logsumexp(1) * present / 2
    value, has_beats, types, tropes = whole.split([1, len(BEATS), len(TYPES), len(TROPES)], -1)
    kinds = torch.tensor([TYPES.index(story["type"]) for story in stories])
    wanted = torch.tensor([[float(trope in story["tropes"]) for trope in TROPES] for story in stories])
    return (
        ((each_sentence + best_sentence + _bce(has_beats, present, reduction="none") / 2) * counted).sum()
        + 2 * (value[:, 0] - values).square().sum()
        + functional.cross_entropy(types, kinds, reduction="sum") / 2
        + _bce(tropes, wanted, 1 + wanted, reduction="sum") / 2
    )
