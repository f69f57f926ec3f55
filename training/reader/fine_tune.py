"""Fine-tune the encoder on whole stories and short passages together, in two passes."""

import json
import random
import time
from collections.abc import Callable
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download

from satirescout.analysis.encoder import Tokenizer
from satirescout.analysis.reader.outputs import HOLDS
from training.labelled import Row, fold_of
from training.reader import examples as make
from training.reader.examples import Example
from training.reader.labels import Passage, labelled_stories, passages, posts
from training.reader.losses import run_context, sentence_loss, story_loss, token_loss
from training.reader.network import Context, Encoder

BASE = "intfloat/e5-small-v2"
STEP_TOKENS = 1500
ENCODER_RATE, HEAD_RATE = 1.2e-4, 1.5e-3
# The innocent sentences that the first pass came nearest to holding are read again in the second.
_MISTAKES = 2200

Mistake = tuple[float, Example, int]


def tokenizer_settings() -> str:
    settings = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_bytes())
    return json.dumps(settings | {"padding": None, "truncation": None})


def _is_dev_passage(text: str) -> bool:
    return fold_of(text, 12) == 0


def story_examples(tokenizer: Tokenizer) -> list[Example]:
    stories = labelled_stories("train")
    names = make.corpus_names(stories)
    whole = [make.story_example(story, tokenizer) for story in stories]
    for example, story in zip(whole, stories, strict=True):
        make.mark_people(example, story, names)
    return whole


def short_examples(whole: list[Example], tokenizer: Tokenizer, chance: random.Random) -> list[Example]:
    """The rare harms and their innocent doubles, in surroundings that change at each call, and non-language."""
    hosts = [each for each in whole if not each.targets.any() and len(each.segments) > 3]
    short = make.public_examples(tokenizer, chance)
    for example in whole:
        short += [make.excerpt(example, int(at), chance) for at in example.targets[:, make.HOLD].nonzero()[0]]
    for passage in passages("passages.tsv"):
        if not _is_dev_passage(passage.text):
            example = make.passage_example(passage, tokenizer)
            is_harm = bool(set(passage.categories) & set(HOLDS))
            ways = [example]
            if "notice" not in passage.categories:
                ways.append(make.spliced(example, chance.choice(hosts), chance))
            short += ways if is_harm else [chance.choice(ways)]
    short += [
        make.garbled_example(make.garble(each.story or {}, chance), tokenizer)
        for each in chance.sample(whole, 500)
    ]
    # A title with nothing under it is still language.
    titles = [post["title"] for post in posts().values() if post["subreddit"] == "funny"]
    return short + [make.passage_example(Passage([], title, 0, 0), tokenizer) for title in titles[:300]]


def _is_rich(story: Row) -> bool:
    return bool(story["value"] >= 2.5 or story["tropes"] or story["hold"] or story["twist"])


def _steps(examples: list[Example]) -> list[list[Example]]:
    steps: list[list[Example]] = [[]]
    for example in examples:
        if sum(each.tokens for each in steps[-1]) + example.tokens / 2 > STEP_TOKENS:
            steps.append([])
        steps[-1].append(example)
    return [step for step in steps if step]


class Trainer:
    def __init__(self) -> None:
        torch.manual_seed(0)
        self.encoder, self.context = Encoder(BASE), Context()
        self.mistakes: list[Mistake] = []
        layers = (self.encoder.sentence_head, self.encoder.token_head, self.context)
        heads = [weights for layer in layers for weights in layer.parameters()]
        body = [weights for weights in self.encoder.bert.parameters() if weights.requires_grad]
        self._weights = body + heads
        self._optimiser = torch.optim.AdamW(
            [{"params": body}, {"params": heads}], betas=(0.9, 0.98), fused=True
        )

    def run(self, examples: list[Example], rates: Callable[[float], tuple[float, float]]) -> None:
        """`rates` gives the encoder's and the heads' learning rates, from the share of the pass that is done."""
        steps, total = _steps([each for each in examples if each.segments]), 0.0
        for at, step in enumerate(steps, 1):
            for group, rate in zip(self._optimiser.param_groups, rates(at / len(steps)), strict=True):
                group["lr"] = rate
            loss = self._loss(step)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._weights, 5, foreach=True)
            self._optimiser.step()
            self._optimiser.zero_grad()
            total += loss.item()
            if at % 100 == 0:
                print(
                    f"step {at}/{len(steps)}  loss {total / 100:.2f}  {time.process_time():.0f} s", flush=True
                )
                total = 0

    def _loss(self, step: list[Example]) -> torch.Tensor:
        vectors, tokens = self.encoder([window for example in step for window in example.windows])
        by_example = vectors.split([len(each.segments) for each in step])
        tokens_by_example = tokens.split([each.tokens for each in step])
        losses = []
        for example, own, own_tokens in zip(step, by_example, tokens_by_example, strict=True):
            logits = self.encoder.sentence_head(own)
            losses.append(sentence_loss(logits, example))
            if example.story:
                losses.append(token_loss(self.encoder.token_head(own_tokens), example))
            if example.story and not example.story["hold"]:
                scores = logits[:, make.HOLD].tolist()
                self.mistakes += [(score, example, at) for at, score in enumerate(scores)]
        if whole := [each for each in step if each.story]:
            stories = [own for own, example in zip(by_example, step, strict=True) if example.story]
            losses.append(story_loss(*run_context(self.context, stories, whole), whole))
        return torch.stack(losses).sum()


def fine_tune() -> tuple[Encoder, Context]:
    tokenizer, chance, trainer = Tokenizer(tokenizer_settings()), random.Random(0), Trainer()
    whole = story_examples(tokenizer)
    first = whole + short_examples(whole, tokenizer, chance)
    chance.shuffle(first)
    # The heads start from noise, so the encoder waits for them.
    trainer.run(first, lambda done: (ENCODER_RATE * min(20 * done, 1), HEAD_RATE * min(300 * done, 1)))
    worst = sorted(trainer.mistakes, key=lambda mistake: -mistake[0])[:_MISTAKES]
    second = [make.excerpt(example, at, chance) for _, example, at in worst]
    second += [each for each in whole if _is_rich(each.story or {}) or chance.random() < 0.15]
    second += short_examples(whole, tokenizer, chance)
    chance.shuffle(second)
    trainer.run(second, lambda done: (ENCODER_RATE * (1 - done), HEAD_RATE * (1 - done)))
    return trainer.encoder, trainer.context
