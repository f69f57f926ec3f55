"""Fits both satire engines on train rows, and writes their cards from dev rows."""

from dataclasses import asdict

import numpy as np
from scipy.special import expit

from satirescout.analysis.satire.classifiers.builtin import BuiltinClassifier
from satirescout.analysis.satire.classifiers.outputs import FIELDS, decide
from satirescout.analysis.satire.classifiers.semantic import SemanticClassifier, blend
from training.artefacts import write_card, write_weights
from training.labelled import fold_of
from training.satire_detector import fit_detector
from training.satire_editorial import Lessons, fit_builtin, fit_semantic, prepare
from training.satire_figures import agreement, detection_figures, editorial_figures, unfun_figures
from training.satire_headlines import own_labels, reference_labels, train_headlines
from training.satire_matrices import Array, quantise

_BUILTIN_PARTS = [
    "satire/classifiers/cues.toml",
    "models/satire-detector.json.gz",
    "models/satire-editorial.json.gz",
]
_SEMANTIC_PARTS = [
    *_BUILTIN_PARTS,
    "models/satire-semantic.json.gz",
]
_CREDIT = (
    "Headlines: Misra and Arora (2023); lukefeilberg/onion (2020); caohungphu/CS114.L21 (2021). "
    "Ratings: West and Horvitz (2019). Editorial labels are model-labelled. "
    "Vectors: all-MiniLM-L6-v2 by Sentence Transformers, converted to ONNX by Xenova."
)
_MEASURE_OF = {
    "absurdity_score": "absurdity_spearman",
    "satire_type": "type_accuracy",
    "absurd_elements": "elements_f1",
    "adaptation_value": "adaptation_exact",
    "evergreen": "evergreen_accuracy",
}
_WORTHWHILE_GAIN = 0.01
_FOLDS = 4


def main() -> None:
    headlines = train_headlines()
    detector, logits = fit_detector(headlines)
    write_weights("satire-detector", asdict(detector))
    satire = [headline.text for headline in headlines if headline.satire]
    lessons = prepare(reference_labels(), own_labels(headlines), satire, logits)
    nothing = np.zeros(len(lessons.labels), bool)
    model = fit_builtin(lessons, nothing)
    write_weights(
        "satire-editorial", asdict(quantise(lessons.word_names, model.coef_, model.intercept_, 0.03))
    )
    model = fit_semantic(lessons, nothing)
    opinion = quantise(lessons.meaning_names, model.coef_, model.intercept_, 0.002)
    write_weights("satire-semantic", {"model": asdict(opinion), "fields": _fields_that_gain(lessons, logits)})
    _write_cards()


def _fields_that_gain(lessons: Lessons, logits: dict[str, float]) -> list[str]:
    """The fields on which the semantic engine beats the built-in one, by cross-validation on train."""
    builtin, opinions = _out_of_fold(lessons)
    chances = [float(expit(logits[text])) for text in lessons.texts[: len(lessons.labels)]]
    readings = list(zip(chances, builtin.tolist(), opinions.tolist(), strict=True))
    alone, helped = (
        agreement(
            [decide(chance, blend(ours, theirs, fields)) for chance, ours, theirs in readings], lessons.labels
        )
        for fields in ((), FIELDS)
    )
    for measure in _MEASURE_OF.values():
        print(
            f"satire, cross-validated {measure:<20} builtin {alone[measure]:.3f}, semantic {helped[measure]:.3f}"
        )
    return [
        field
        for field, measure in _MEASURE_OF.items()
        if helped[measure] - alone[measure] >= _WORTHWHILE_GAIN
    ]


def _out_of_fold(lessons: Lessons) -> tuple[Array, Array]:
    folds = np.array([fold_of(text, _FOLDS) for text in lessons.texts[: len(lessons.labels)]])
    builtin, opinions = np.zeros((2, len(folds), max(span.stop for span in FIELDS.values())))
    for fold in range(_FOLDS):
        held_out = folds == fold
        unseen = np.flatnonzero(held_out)
        builtin[unseen] = fit_builtin(lessons, held_out).predict(lessons.words[unseen])
        opinions[unseen] = fit_semantic(lessons, held_out).predict(lessons.meanings[unseen])
    return builtin, opinions


def _write_cards() -> None:
    builtin = BuiltinClassifier()
    # Both engines take satire_probability from the one detector.
    detection = detection_figures(builtin)
    for judge, parts in ((builtin, _BUILTIN_PARTS), (SemanticClassifier(builtin), _SEMANTIC_PARTS)):
        figures = detection | unfun_figures(judge) | editorial_figures(judge)
        write_card(f"satire-{judge.name}", parts, _CREDIT, figures)


if __name__ == "__main__":
    main()
