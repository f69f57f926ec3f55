"""Measure how often a half-remembered story is among a search's first five, and write the model's card."""

import csv
from pathlib import Path

from satirescout.analysis.encoder import encoder_parts
from satirescout.analysis.model_cards import Figure
from satirescout.analysis.search import chinese, vocabulary
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.search.filters import Search
from training.artefacts import write_card
from training.labelled import Row
from training.search.corpus import NOW, POOL_SIZE, held_out_queries, pool, store
from training.search.taste import taste_figures

_PARTS = [*encoder_parts("search"), vocabulary.COUNTS, vocabulary.VECTORS, chinese.GLOSSES, chinese.GLOSSARY]
_CREDIT = "all-MiniLM-L6-v2 (Apache-2.0); Chinese glosses from CC-CEDICT (CC BY-SA 4.0); terms of public Reddit sets."


def tuning_queries() -> list[Row]:
    lines = (Path(__file__).parents[1] / "labels" / "search_queries.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines[1:], delimiter="\t"))


def ranks(library: Library, queries: list[Row], lang: str) -> list[int]:
    """Return the rank of each query's story, or the size of the pool where it is not among the results."""
    found = []
    for query in queries:
        stored, results = (
            library.stories.find(query["id"]),
            library.search.find(Search(query[f"recall_{lang}"])),
        )
        is_listed = stored and stored.number in results.numbers
        found.append(results.numbers.index(stored.number) + 1 if stored and is_listed else POOL_SIZE)
    return found


def write_figures(library: Library) -> None:
    figures = {}
    for name, queries, dataset in (
        ("", held_out_queries(), "held-out model-written queries"),
        ("tuning_", tuning_queries(), "the model-written queries that the weights were tuned on"),
    ):
        for lang in ("en", "zh"):
            found = ranks(library, queries, lang)
            for top in (1, 5):
                figures[f"{name}top{top}_{lang}"] = Figure(
                    value=round(sum(rank <= top for rank in found) / len(found), 3),
                    dataset=dataset,
                    rows=len(found),
                    method=f"the story is among the first {top} of a search in a library of {POOL_SIZE:,}",
                )
    write_card("search", _PARTS, _CREDIT, figures | taste_figures(library))


def main() -> None:
    with Library(config=Config(engine="builtin", fixed_now=NOW)) as library:
        store(library, pool())
        write_figures(library)
