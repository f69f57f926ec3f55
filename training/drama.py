"""Fits the hook and conflict models, measures them through the product's own code, and writes the card."""

from training import drama_conflict, drama_hook
from training.artefacts import write_card

_CREDIT = (
    "Fitted on Reddit posts collected by albechen/aita-nlp-classification (MIT), "
    "umbrae/reddit-top-2.5-million (PDDL 1.0), patjiang/trendrpy and jlfud/4300-Flask-React-Template "
    "(no licence stated). Betrayal and humour labels are model-labelled."
)


def main() -> None:
    drama_hook.train()
    drama_conflict.train()
    parts = ["drama/cues.toml", "models/hook.json.gz", "models/conflict.json.gz"]
    write_card("drama", parts, _CREDIT, drama_hook.measure() | drama_conflict.measure())


if __name__ == "__main__":
    main()
