"""Define the story model in PyTorch: the encoder with its local heads, and the context network."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from satirescout.analysis.reader.outputs import BEATS, SENTENCE_OUTPUTS, TOKEN_OUTPUTS, TROPES, TYPES
from satirescout.analysis.reader.windows import LAYOUT_FEATURES, Segment
from training.encoders import attend, mixed_precision

WIDTH = 384
# Ten of its twelve layers keep a crawl within 2.5 times a bare pass of MiniLM-L6.
LAYERS = 10
FROZEN_LAYERS = 2
CLS, SEP = 101, 102


class Encoder(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(base, num_hidden_layers=LAYERS, add_pooling_layer=False)
        self.bert.embeddings.requires_grad_(False)
        self.bert.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.sentence_head = nn.Linear(WIDTH, len(SENTENCE_OUTPUTS))
        self.token_head = nn.Linear(WIDTH, len(TOKEN_OUTPUTS))
        nn.init.constant_(self.sentence_head.bias, -3.5)
        nn.init.constant_(self.token_head.bias, -3.5)
        # No dropout: the data is seen only twice, and on a CPU its random masks are slow.
        self.eval()

    def forward(self, windows: list[list[Segment]]) -> tuple[Tensor, Tensor]:
        """Return a vector for each sentence and for each token. Windows lie end to end, with no padding."""
        rows = [[CLS, *(token for each in window for token in each.ids), SEP] for window in windows]
        lengths = [len(row) for row in rows]
        ids = torch.tensor([token for row in rows for token in row])
        positions = torch.cat([torch.arange(length) for length in lengths])
        tables = self.bert.embeddings
        states = tables.LayerNorm(
            tables.word_embeddings(ids)
            + tables.position_embeddings(positions)
            + tables.token_type_embeddings.weight[0]
        )
        with mixed_precision():
            for layer in self.bert.encoder.layer:
                attention = layer.attention.self
                parts = [
                    part(states).view(len(ids), -1, 32).split(lengths)
                    for part in (attention.query, attention.key, attention.value)
                ]
                mixed = [
                    attend(*(part.transpose(0, 1) for part in each)).transpose(0, 1)
                    for each in zip(*parts, strict=True)
                ]
                states = layer.attention.output(torch.cat(mixed).reshape(-1, WIDTH), states)
                states = layer.output(layer.intermediate(states), states)
        tokens = torch.cat([each[1:-1] for each in states.split(lengths)])
        sizes = torch.tensor([len(each.ids) for window in windows for each in window])
        owners = torch.repeat_interleave(torch.arange(len(sizes)), sizes)
        return torch.zeros(len(sizes), WIDTH).index_add(0, owners, tokens) / sizes[:, None], tokens


class Context(nn.Module):
    """Read a story's sentence vectors in order, for its beats, value, type and tropes."""

    def __init__(self, hidden: int = 64, dropout: float = 0.1) -> None:
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.project = nn.Linear(WIDTH, 2 * hidden)
        self.place = nn.Linear(LAYOUT_FEATURES + 3, 2 * hidden)
        self.forwards = nn.GRU(2 * hidden, hidden, batch_first=True)
        self.backwards = nn.GRU(2 * hidden, hidden, batch_first=True)
        self.beats = nn.Linear(4 * hidden, len(BEATS))
        self.direct_beats = nn.Linear(WIDTH, len(BEATS))
        self.attend = nn.Linear(4 * hidden, 1)
        self.story = nn.Linear(8 * hidden + WIDTH, 1 + len(BEATS) + len(TYPES) + len(TROPES))
        nn.init.constant_(self.beats.bias, -2.5)
        with torch.no_grad():
            self.story.weight.mul_(0.1)
            self.story.bias[0] = 2
            self.story.bias[-len(TROPES) :] = -3.5

    def forward(self, vectors: Tensor, layout: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Take padded stories. Return beat logits by sentence, and value, beats present, type and tropes."""
        weights = mask[..., None]
        counts = weights.sum(1, keepdim=True)
        unit = functional.normalize(vectors, dim=-1)
        centre = functional.normalize((unit * weights).sum(1, keepdim=True), dim=-1)
        previous = torch.cat([unit[:, :1], unit[:, :-1]], 1)
        likeness = [(unit * other).sum(-1, keepdim=True) * 3 - 1 for other in (unit[:, :1], centre, previous)]
        vectors = self.drop(vectors)
        own = functional.gelu(self.project(vectors) + self.place(torch.cat([layout, *likeness], -1)))
        steps = torch.arange(mask.shape[1])[None, :, None]
        reverse = torch.where(steps < counts, counts.long() - 1 - steps, steps)
        behind = self.backwards(own.gather(1, reverse.expand_as(own)))[0]
        states = torch.cat([own, self.forwards(own)[0], behind.gather(1, reverse.expand_as(behind))], -1)
        states = self.drop(states)
        hidden = (weights - 1) * 1e4
        attention = (self.attend(states) + hidden).softmax(1)
        pooled = [(states * attention).sum(1), (states + hidden).amax(1), (vectors * weights / counts).sum(1)]
        return self.beats(states) + self.direct_beats(vectors), self.story(torch.cat(pooled, -1))
