"""Turn labelled stories, passages and synthetic non-language into training examples."""

import random
import re
import string
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from satirescout.analysis.encoder import Tokenizer
from satirescout.analysis.reader.outputs import BEATS, HOLDS, SENTENCE_OUTPUTS
from satirescout.analysis.reader.windows import Segment, pack, segment
from training.labelled import Row, is_held_out, rows
from training.reader.labels import Passage

Floats = NDArray[np.float32]
HOLD, GARBLED, NOTICE = (SENTENCE_OUTPUTS.index(name) for name in ("hold", "garbled", "notice"))
# A label names only the clearest sentences, so their neighbours in a held story are weak negatives.
_UNSURE = 0.15


@dataclass
class Example:
    segments: list[Segment]
    targets: Floats
    """For each sentence, the targets of SENTENCE_OUTPUTS."""
    weights: Floats
    somewhere: int | None = None
    """An output that is true of some sentence, when the label does not say which."""
    story: Row | None = None
    token_targets: Floats | None = None
    token_weights: Floats | None = None

    @property
    def windows(self) -> list[list[Segment]]:
        return pack(self.segments)

    @property
    def tokens(self) -> int:
        return sum(len(each.ids) for each in self.segments)


def _negative(segments: list[Segment]) -> Example:
    shape = (len(segments), len(SENTENCE_OUTPUTS))
    return Example(segments, np.zeros(shape, np.float32), np.ones(shape, np.float32))


def overlapping(segments: list[Segment], start: int, end: int) -> list[int]:
    return [at for at, each in enumerate(segments) if each.start < end and start < each.end]


def _mark_holds(example: Example, hold: dict[str, list[list[int]]]) -> None:
    for category, spans in hold.items():
        outputs = [HOLDS.index(category), HOLD]
        example.targets[
            np.ix_([at for span in spans for at in overlapping(example.segments, *span)], outputs)
        ] = 1
        example.weights[:, outputs] = _UNSURE
    example.weights[example.targets > 0] = 1


def story_example(story: Row, tokenizer: Tokenizer) -> Example:
    example = _negative(segment(story["text"], len(story["title"]), tokenizer))
    example.story = story
    _mark_holds(example, story["hold"])
    return example


def beat_targets(segments: list[Segment], story: Row) -> Floats:
    """1 for a beat's best sentence, and a little less for each later choice."""
    targets = np.zeros((len(segments), len(BEATS)), np.float32)
    for column, beat in enumerate(BEATS):
        for rank, span in enumerate(story[beat]):
            targets[overlapping(segments, *span), column] = 1 - 0.08 * rank
    return targets


def person_names(story: Row) -> set[str]:
    """The principals' aliases that the story always capitalises, as it would a name."""
    text = story["text"]
    aliases = {text[start:end] for person in story["principals"] for start, end in person}
    return {
        alias
        for alias in aliases
        if alias.istitle() and not re.search(rf"\b{re.escape(alias.lower())}\b", text)
    }


def corpus_names(stories: list[Row]) -> set[str]:
    lower = Counter(word for story in stories for word in re.findall(r"\b[a-z]+\b", story["text"]))
    words = {word for story in stories for name in person_names(story) for word in name.split()}
    return {word for word in words if lower[word.lower()] < 8}


def mark_people(example: Example, story: Row, names: set[str]) -> None:
    """Label each token as a principal's mention, and as a person's name."""
    text = story["text"]
    targets, weights = np.zeros((len(text), 2), np.float32), np.ones((len(text), 2), np.float32)
    for person in story["principals"]:
        for start, end in person:
            for mention in re.finditer(rf"(?<!\w){re.escape(text[start:end])}(?!\w)", text, re.I):
                targets[mention.start() : mention.end(), 0] = 1
    for word in re.finditer(r"\b[A-Z][a-z]+\b", text):
        # A capitalised word that is nobody's name in any story is probably a place or a brand.
        targets[word.start() : word.end(), 1] = word[0] in names
        weights[word.start() : word.end(), 1] = 2 if word[0] in names else 0.3
    starts = [start for each in example.segments for start, _ in each.offsets]
    example.token_targets, example.token_weights = targets[starts], weights[starts]


def excerpt(example: Example, at: int, chance: random.Random) -> Example:
    """One sentence of a story with a few of its neighbours."""
    kept = slice(max(min(at, 1), at - chance.randint(0, 2)), at + 1 + (chance.randint(0, 1) if at else 0))
    return Example(example.segments[kept], example.targets[kept], example.weights[kept])


def passage_example(passage: Passage, tokenizer: Tokenizer) -> Example:
    example = _negative(segment(passage.text, 0, tokenizer))
    if "notice" in passage.categories:
        example.targets[:, NOTICE] = 1
    _mark_holds(
        example, {name: [[passage.start, passage.end]] for name in passage.categories if name in HOLDS}
    )
    return example


def spliced(example: Example, host: Example, chance: random.Random) -> Example:
    """Set a passage among the sentences of an ordinary story, so that its style gives nothing away."""
    at = chance.randrange(1, len(host.segments))
    before, after = slice(max(1, at - chance.randint(0, 2)), at), slice(at, at + chance.randint(0, 1))
    return Example(
        host.segments[before] + example.segments + host.segments[after],
        np.concatenate([host.targets[before], example.targets, host.targets[after]]),
        np.concatenate([host.weights[before], example.weights, host.weights[after]]),
    )


def garble(story: Row, chance: random.Random) -> str:
    """Make a window of non-language from a story: shuffled words, keywords or random letters."""
    words = story["text"].split()
    size = chance.randint(6, 50)
    way = chance.random()
    if way < 0.55:
        start = chance.randrange(max(1, len(words) - size))
        pool = words if way < 0.3 else words[start : start + size]
        return " ".join(chance.sample(pool, min(size, len(pool))))
    if way < 0.9:
        pool = [word for word in re.findall(r"[a-z]+", story["text"].lower()) if len(word) > 4] or words
        pool = chance.sample(pool, min(len(pool), chance.randint(3, 40)))
        return chance.choice([" ", " ", " ", ", "]).join(chance.choices(pool, k=size // 2 + 3))
    return " ".join(
        "".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 9))) for _ in range(size // 4 + 2)
    )


def garbled_example(text: str, tokenizer: Tokenizer) -> Example:
    example = _negative(segment(text, 0, tokenizer))
    example.targets[:, GARBLED] = 1
    example.weights[:, :GARBLED] = 0
    return example


def public_examples(tokenizer: Tokenizer, chance: random.Random) -> list[Example]:
    """Short texts of the public safety sets, less the fifth that is held out to measure recall."""
    examples = []
    for name, most in (("suicidewatch", 130), ("cssrs", 30), ("dreaddit", 130), ("moderation", 200)):
        found = []
        for row in rows(f"safety/{name}.jsonl.gz"):
            category = next((each for each in ("self_harm", "abuse", "violence") if row[each]), None)
            if is_held_out(row["text"]) or len(row["text"]) > 750 or not (category or name == "moderation"):
                continue
            example = _negative(segment(row["text"], 0, tokenizer))
            if category:
                example.somewhere = HOLDS.index(category)
                example.weights[:, :GARBLED] = 0
            if category or chance.random() < 0.25:
                found.append(example)
        examples += chance.sample(found, min(most, len(found)))
    return examples


def garbled_stories(stories: list[Row]) -> list[Row]:
    """For measuring: each story under its own title, with all its words shuffled or only its long ones kept."""
    chance, garbled = random.Random(1), []
    for at, story in enumerate(stories):
        words = re.findall(r"\w{6,}", story["body"]) if at % 2 else story["body"].split()
        garbled.append(story | {"body": " ".join(chance.sample(words, len(words)))})
    return garbled
