"""Rebuild the story reader: about an hour of one core that has bfloat16."""

import json

from satirescout.analysis.encoder import load_encoder
from satirescout.analysis.reader.model import PARTS, THRESHOLDS
from satirescout.analysis.reader.outputs import CONTEXT_OUTPUTS
from satirescout.analysis.reader.reading import read_story
from satirescout.analysis.safety import subject
from satirescout.analysis.text import read
from training.artefacts import MODELS, write_card, write_weights
from training.reader.figures import measure
from training.reader.labels import labelled_stories
from training.reader.thresholds import START, fit_thresholds
from training.word_models import Recipe, fit

CREDIT = (
    "e5-small-v2 by Wang et al. (2022, MIT), fine-tuned on model-labelled Reddit stories, made-up "
    "passages, and short texts of r/SuicideWatch (umbrae/reddit-top-2.5-million), the C-SSRS Reddit set (Gaur et al. "
    "2019), Dreaddit (Turcan and McKeown 2019) and OpenAI's moderation set (Markov et al. 2022)."
)


def train_networks() -> None:
    # Imported here, so that the thresholds and the card can be refitted without PyTorch.
    from training.reader.context import encode_stories, fit_context
    from training.reader.export import export_context, export_story_encoder
    from training.reader.fine_tune import fine_tune

    tuned, context = fine_tune()
    export_story_encoder(tuned)
    load_encoder.cache_clear()
    encoder = load_encoder("reader")
    known = encode_stories(labelled_stories("train"), encoder)
    export_context(fit_context(known, encoder, context.state_dict()), list(CONTEXT_OUTPUTS))


def fit_words() -> None:
    stories = labelled_stories("train")
    features = [subject.word_features(read(story["text"])) for story in stories]
    model = fit(features, [bool(story["hold"]) for story in stories], Recipe(penalty=2, title=1, measures=1))
    write_weights(subject.WEIGHTS, model._asdict())


def write_thresholds(thresholds: dict[str, float]) -> None:
    (MODELS.parent / THRESHOLDS).write_text(json.dumps(thresholds, indent=2) + "\n", encoding="utf-8")


def calibrate() -> None:
    write_thresholds(START)
    dev = labelled_stories("dev")
    write_thresholds(fit_thresholds(dev, [read_story(story["title"], story["body"]) for story in dev]))


def main() -> None:
    train_networks()
    fit_words()
    calibrate()
    write_card("reader", PARTS, CREDIT, measure())


if __name__ == "__main__":
    main()
