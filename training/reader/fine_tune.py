"""Fine-tune the encoder on whole stories and short passages together."""

import json
import random
import time
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download

from satirescout.analysis.encoder import Tokenizer
from satirescout.analysis.reader.outputs import HOLDS
from training.labelled import fold_of
from training.reader import examples as make
from training.reader.examples import Example
from training.reader.labels import Passage, labelled_stories, passages, posts
from training.reader.losses import run_context, sentence_loss, story_loss, token_loss
from training.reader.network import Context, Encoder

BASE = "sentence-transformers/all-MiniLM-L6-v2"
STEP_TOKENS = 1500
ENCODER_RATE, HEAD_RATE = 1.3e-4, 1.5e-3


def tokenizer_settings(base: str = BASE) -> str:
    settings = json.loads(Path(hf_hub_download(base, "tokenizer.json")).read_bytes())
    return json.dumps(settings | {"padding": None, "truncation": None})


def is_dev_passage(text: str) -> bool:
    return fold_of(text, 12) == 0


def training_examples(tokenizer: Tokenizer, chance: random.Random) -> list[Example]:
    """Every story once and the richest twice, with the rare harms repeated in changing surroundings."""
    stories = labelled_stories("train")
    names = make.corpus_names(stories)
    whole = [make.story_example(story, tokenizer) for story in stories]
    for example, story in zip(whole, stories, strict=True):
        make.mark_people(example, story, names)
    hosts = [each for each in whole if not each.targets.any() and len(each.segments) > 3]
    short = make.public_examples(tokenizer, chance)
    for example in whole:
        for at in example.targets[:, make.HOLD].nonzero()[0]:
            short += [make.excerpt(example, int(at), chance) for _ in range(2)]
    for passage in passages("passages.tsv"):
        if not is_dev_passage(passage.text):
            example = make.passage_example(passage, tokenizer)
            short.append(example)
            if "notice" not in passage.categories:
                short += [make.spliced(example, chance.choice(hosts), chance) for _ in range(2)]
            if set(passage.categories) & set(HOLDS):
                short.append(example)
    short += [make.garbled_example(make.garble(story, chance), tokenizer) for story in stories[:900]]
    # A title with nothing under it is still language.
    titles = [post["title"] for post in posts().values() if post["subreddit"] == "funny"]
    short += [make.passage_example(Passage([], title, 0, 0), tokenizer) for title in titles[:300]]
    again = [
        example
        for example, story in zip(whole, stories, strict=True)
        if (story["value"] >= 2.5 or story["tropes"] or story["hold"]) and example.tokens < 900
    ]
    mixed = [each for each in whole + again + short if each.segments]
    chance.shuffle(mixed)
    return mixed


def _steps(examples: list[Example]) -> list[list[Example]]:
    steps: list[list[Example]] = [[]]
    for example in examples:
        if sum(each.tokens for each in steps[-1]) + example.tokens / 2 > STEP_TOKENS:
            steps.append([])
        steps[-1].append(example)
    return [step for step in steps if step]


def _loss(encoder: Encoder, context: Context, step: list[Example]) -> torch.Tensor:
    vectors, tokens = encoder([window for example in step for window in example.windows])
    by_example = vectors.split([len(each.segments) for each in step])
    tokens_by_example = tokens.split([each.tokens for each in step])
    losses = []
    for example, own, own_tokens in zip(step, by_example, tokens_by_example, strict=True):
        losses.append(sentence_loss(encoder.sentence_head(own), example))
        if example.story:
            losses.append(token_loss(encoder.token_head(own_tokens), example))
    if whole := [each for each in step if each.story]:
        stories = [own for own, example in zip(by_example, step, strict=True) if example.story]
        losses.append(story_loss(*run_context(context, stories, whole), whole))
    return torch.stack(losses).sum()


def fine_tune(checkpoint: Path, base: str = BASE, most_steps: int | None = None) -> tuple[Encoder, Context]:
    torch.manual_seed(0)
    steps = _steps(training_examples(Tokenizer(tokenizer_settings(base)), random.Random(0)))[:most_steps]
    encoder, context = Encoder(base), Context()
    heads = [*encoder.sentence_head.parameters(), *encoder.token_head.parameters(), *context.parameters()]
    body = [weights for weights in encoder.bert.parameters() if weights.requires_grad]
    groups = [{"params": body, "lr": ENCODER_RATE}, {"params": heads, "lr": HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def rate(warm_up: float, at: int) -> float:
        return min((at + 1) / warm_up, 1, 1.5 * (1 - at / len(steps)))

    # The heads start from noise, so the encoder waits for them.
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, [lambda at: rate(len(steps) / 15, at), lambda at: rate(5, at)]
    )
    total = 0.0
    for at, step in enumerate(steps, 1):
        loss = _loss(encoder, context, step)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(body + heads, 5, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        total += loss.item()
        if at % 50 == 0 or at == len(steps):
            print(f"step {at}/{len(steps)}  loss {total / 50:.2f}  {time.process_time():.0f} s", flush=True)
            torch.save({"encoder": encoder.state_dict(), "context": context.state_dict()}, checkpoint)
            total = 0
    return encoder, context
