"""Measures the theme finder and writes its card. Run alone, it lists the tuning examples it gets wrong."""

import csv
from pathlib import Path

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.themes import ThemeFinder
from training.artefacts import write_card
from training.labelled import Row, rows

EXAMPLES = Path(__file__).parent / "labels" / "themes.tsv"
HELD_BACK = "editorial/themes.jsonl"


def examples() -> list[Row]:
    lines = [line for line in EXAMPLES.read_text("utf-8").splitlines() if not line.startswith("#")]
    table = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [{**row, "themes": row["themes"].replace(",", " ").split()} for row in table]


def measure(labelled: list[Row], dataset: str) -> dict[str, Figure]:
    finder = ThemeFinder()
    pairs = [(set(finder.find(row["text"])), set(row["themes"])) for row in labelled]
    agreed = sum(len(found & wanted) for found, wanted in pairs)
    named = sum(len(found) + len(wanted) for found, wanted in pairs)
    clean = [not finder.find(row["text"]) for row in labelled if row["case"] == "near_miss"]
    return {
        "micro_f1": Figure(
            value=round(2 * agreed / named, 3),
            dataset=dataset,
            rows=len(labelled),
            method="F1 over every pair of text and theme, against a language model's labels",
        ),
        "near_miss_clean": Figure(
            value=round(sum(clean) / len(clean), 3),
            dataset=dataset,
            rows=len(clean),
            method="Share of texts using a theme's word in another sense that get no theme",
        ),
    }


def main() -> None:
    parts = ["themes/cues.toml", "themes/traditional.txt"]
    credit = (
        "Cues tuned on made-up, model-labelled examples. Traditional character pairs: OpenCC, Apache-2.0."
    )
    write_card("themes", parts, credit, measure(rows(HELD_BACK), HELD_BACK))


def list_mistakes() -> None:
    finder = ThemeFinder()
    for row in examples():
        if set(found := finder.find(row["text"])) != set(row["themes"]):
            print(f"{row['text']}: found {found}, labelled {row['themes']}")
    for name, figure in measure(examples(), EXAMPLES.name).items():
        print(f"{name}: {figure.value} on {figure.rows} tuning examples")


if __name__ == "__main__":
    list_mistakes()
