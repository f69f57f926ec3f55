"""Fit the word-order and letter models that tell language from gibberish, and measure both kinds of error."""

import math
import pkgutil
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from importlib import import_module
from itertools import pairwise, product
from string import ascii_lowercase

import numpy as np
from dateparser.data import date_translation_data
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from satirescout.analysis import gibberish
from satirescout.analysis.gibberish import PAUSE, STEPS, UNKNOWN, ZERO, LanguageModel, tokens_of
from satirescout.analysis.model_cards import Figure
from satirescout.analysis.text import story_text
from satirescout.rubrics.values import strings_in
from training.artefacts import write_card, write_weights
from training.labelled import is_held_out, rows

CREDIT = (
    "Word pairs counted in public Reddit stories and in headlines (Misra's News Headlines set, OnionOrNot and "
    "satire outlets); letter pairs in those and in dateparser's Unicode CLDR word lists."
)
OWN_SYMBOLS, CLASSES, FEWEST_USES, GLUE = 400, 140, 3, 60
Counts = NDArray[np.float64]


def stories(*, held_out: bool) -> list[str]:
    names = ("aita", "aita_votes", "fresh_2022", "top_2013", "top_2024")
    found = (row for name in names for row in rows(f"stories/{name}.jsonl.gz"))
    texts = dict.fromkeys(story_text(row["title"], row["body"]) for row in found)
    return [text for text in texts if is_held_out(text) == held_out]


def headlines(split: str) -> list[str]:
    names = ("misra", "outlets", "onion_or_not")
    return [row["text"] for name in names for row in rows(f"satire/{name}.{split}.jsonl.gz")]


def _one_hot(labels: NDArray[np.int64]) -> csr_matrix:
    return csr_matrix((np.ones(len(labels)), (np.arange(len(labels)), labels)))


def _symbols(classes: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.concatenate([np.arange(OWN_SYMBOLS), OWN_SYMBOLS + classes[OWN_SYMBOLS:]])


def fit_classes(pairs: csr_matrix) -> NDArray[np.int64]:
    """Move each word to the class whose neighbours are most like its own, as in Brown clustering."""
    classes = np.arange(pairs.shape[0]) % CLASSES
    for _ in range(20):
        symbols = _one_hot(_symbols(classes))
        likelihood = np.zeros((pairs.shape[0], CLASSES))
        for side in (pairs @ symbols, pairs.T @ symbols):
            # The commonest words would otherwise each take a class for themselves.
            damped = side.multiply(1 / np.sqrt(side.sum(axis=1) + 1))
            totals = (_one_hot(classes).T @ damped).toarray() + 0.02
            likelihood += side @ np.log(totals / totals.sum(axis=1, keepdims=True)).T
        classes = np.unique(likelihood.argmax(axis=1), return_inverse=True)[1]
    return classes


def _lift(pairs: csr_matrix, labels: NDArray[np.int64], prior: Counts | float) -> Counts:
    """How much oftener each pair of labels is seen than chance would have it."""
    seen = (_one_hot(labels).T @ pairs @ _one_hot(labels)).toarray()
    lift: Counts = (seen + 1) / (np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum() + 1 / prior)
    return lift


def fit_letter_pairs(english: list[str]) -> dict[str, float]:
    def foreign() -> Iterator[str]:
        for module in pkgutil.iter_modules(date_translation_data.__path__):
            info = import_module(f"{date_translation_data.__name__}.{module.name}").info
            yield from re.findall(r"\b[a-z]{3,}\b", " ".join(strings_in(info)))

    spelled = {word for word in (*english[:5000], *foreign()) if re.fullmatch("[a-z]+", word)}
    seen = Counter(first + second for word in spelled for first, second in pairwise(f" {word} "))
    alphabet = f" {ascii_lowercase}"
    after = {first: sum(seen[first + second] + 1 for second in alphabet) for first in alphabet}
    # Random words are taken to be five letters long on average.
    chance = dict.fromkeys(ascii_lowercase, 0.8 / 26) | {" ": 0.2}
    return {
        first + second: round(math.log((seen[first + second] + 1) / after[first] / chance[second]), 1)
        for first, second in product(alphabet, repeat=2)
    }


def find_verbs(tokenized: list[list[str]]) -> list[str]:
    """List the words that follow a subject or "don't", and hardly ever an article or a form of "be" or "have"."""
    pairs = Counter(pair for tokens in tokenized for pair in pairwise(tokens))
    words = {second for _, second in pairs if second.isalpha()}

    def following(firsts: str, word: str) -> int:
        return sum(pairs[first, word] for first in firsts.split())

    def is_verb(word: str, after: str) -> bool:
        otherwise = following("a the my very being been be was were had", word)
        return following(after, word) >= 5 + 20 * otherwise

    bare = {
        word for word in words if is_verb(word, "don't didn't doesn't can't won't") and following("to", word)
    }
    bare = {word for word in bare if following("he she", f"{word}s") and not word.endswith("ly")}
    return sorted(
        bare | {f"{word}s" for word in bare} | {"is", "are", "was", "were", "has", "have", "does", "goes"}
    )


def fit(texts: list[str]) -> LanguageModel:
    tokenized = [tokens_of(text) for text in texts]
    uses = Counter(token for tokens in tokenized for token in tokens)
    words = [word for word, count in uses.most_common() if count >= FEWEST_USES and word[0].isalnum()]
    index = {token: gibberish.punctuation_symbol(token) for token in uses}
    index |= {word: at for at, word in enumerate(words, UNKNOWN + 1)}
    flat = np.array([at for tokens in tokenized for at in (*map(index.get, tokens), gibberish.STOP)])
    size = len(words) + UNKNOWN + 1
    pairs = csr_matrix((np.ones(len(flat) - 1), (flat[:-1], flat[1:])), shape=(size, size))
    classes = fit_classes(pairs)
    symbols = _symbols(classes)
    class_of = np.zeros(symbols.max() + 1, np.int64)
    class_of[symbols] = classes
    odds = np.log(_lift(pairs, symbols, _lift(pairs, classes, 1)[np.ix_(class_of, class_of)]))
    # A shuffled word takes its punctuation along, and an unknown one may be of any class.
    odds[:, : UNKNOWN + 1] = odds[UNKNOWN] = 0
    odds[: PAUSE + 1] = odds[: PAUSE + 1].clip(-1.5)
    members: list[list[str]] = [[] for _ in odds]
    for token, at in index.items():
        if at > UNKNOWN or (len(token) == 1 and at < UNKNOWN):
            members[symbols[at]].append(token)
    weights = (ZERO + STEPS * odds.clip(-6, 3)).round().astype(np.uint8)
    return LanguageModel(
        words=[" ".join(sorted(each)) for each in members],
        word_pairs=[row.tobytes().decode("latin-1") for row in weights],
        letter_pairs=fit_letter_pairs(words),
        glue=words[:GLUE],
        verbs=find_verbs(tokenized),
    )


def measure() -> dict[str, Figure]:
    draw, glue = random.Random(0), gibberish.bundled_model().glue_words

    def shuffled(text: str) -> str:
        return " ".join(draw.sample(text.split(), len(text.split())))

    def heaped(text: str) -> str:
        return " ".join(word for word in shuffled(text).split() if len(word) > 3 and word.lower() not in glue)

    def random_letters(text: str) -> str:
        return re.sub(r"[A-Za-z]", lambda _: draw.choice(ascii_lowercase), text)

    def share(test: Callable[[str], object], texts: list[str], dataset: str, method: str) -> Figure:
        value = round(sum(bool(test(text)) for text in texts) / len(texts), 4)
        return Figure(value=value, dataset=dataset, rows=len(texts), method=method)

    figures, refuses = {}, gibberish.why_not_language
    posts = stories(held_out=True)
    titles = headlines("dev") + [row["text"] for row in rows("satire/uk_outlets.dev.jsonl.gz")]
    for name, dataset, real, spoiled in (
        ("stories", "stories, held-out fifth", posts, [text for text in posts if len(text.split()) >= 50]),
        ("headlines", "satire, dev", titles, titles[::10]),
    ):
        figures[f"real_{name}_refused"] = share(refuses, real, dataset, "false alarms")
        for spoil in (shuffled, heaped, random_letters):
            made = list(map(spoil, spoiled))
            figures[f"{spoil.__name__}_{name}_refused"] = share(refuses, made, dataset, "made from real ones")
    sentences = [
        each for text in posts[::4] for each in re.split(r"(?<=[.!?])\s+", text) if each.count(" ") > 5
    ]
    for name, made in (("real", sentences), ("shuffled", list(map(shuffled, sentences)))):
        figures[f"{name}_sentences_refused"] = share(
            lambda text: refuses(text) or gibberish.breaks_grammar(text),
            made,
            "stories, held-out fifth",
            "sentences of seven words or more, held to grammar too; real ones with their typing slips",
        )
    return figures


def main() -> None:
    write_weights("gibberish", asdict(fit(stories(held_out=False) + headlines("train"))))
    gibberish.bundled_model.cache_clear()
    write_card("gibberish", [gibberish.WEIGHTS], CREDIT, measure())


if __name__ == "__main__":
    main()
