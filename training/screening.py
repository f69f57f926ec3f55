"""Gather the words of English headlines, and measure the language and explicit-content checks."""

from collections import Counter
from collections.abc import Sequence

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.satire.screening import foreign_language, is_nsfw
from satirescout.analysis.satire.screening.language import bundled_english, words_of
from training.artefacts import write_card, write_weights
from training.labelled import rows

PARTS = ["models/screening.json.gz"]
CREDIT = (
    "English words are counted in the training headlines of Misra's News Headlines set, the outlets set and "
    "OnionOrNot."
)
TRAIN_SETS = ("misra", "outlets", "onion_or_not")
DEV_SETS = (*TRAIN_SETS, "uk_outlets")
# In how many headlines a word must appear.
KNOWN, COMMON = 2, 25


def headlines(names: Sequence[str], split: str) -> list[str]:
    return [row["text"] for name in names for row in rows(f"satire/{name}.{split}.jsonl.gz")]


def english_words(texts: list[str]) -> dict[str, list[str]]:
    counts = Counter(word for text in texts for word in {each.removesuffix("'s") for each in words_of(text)})
    return {
        "common": sorted(word for word, count in counts.items() if count >= COMMON),
        "rare": sorted(word for word, count in counts.items() if KNOWN <= count < COMMON),
    }


def share(hits: list[bool], dataset: str, method: str) -> Figure:
    return Figure(value=round(sum(hits) / len(hits), 4), dataset=dataset, rows=len(hits), method=method)


def measure() -> dict[str, Figure]:
    dev, names = headlines(DEV_SETS, "dev"), ", ".join(DEV_SETS)
    return {
        "english_called_foreign": share([bool(foreign_language(text)) for text in dev], names, "dev rows"),
        "called_nsfw": share([is_nsfw(text, None) for text in dev], names, "dev rows, unlabelled"),
    }


def main() -> None:
    write_weights("screening", english_words(headlines(TRAIN_SETS, "train")))
    bundled_english.cache_clear()
    write_card("screening", PARTS, CREDIT, measure())


if __name__ == "__main__":
    main()
