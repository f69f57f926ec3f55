"""Fit the linear models and the calibration around the exported encoder, and write both engines' cards."""

from satirescout.analysis.encoder import encoder_parts
from satirescout.analysis.satire.classifiers import load_classifier
from training.artefacts import write_card
from training.satire.calibration import calibrate
from training.satire.figures import detection_figures, editorial_figures, staging_figures, unfun_figures
from training.satire.headlines import train_headlines
from training.satire.linear import fit_detector, fit_editorial

_BUILTIN_PARTS = [
    "satire/classifiers/cues.toml",
    "models/satire-calibration.json.gz",
    "models/satire-detector.npz",
    "models/satire-editorial.npz",
]
_PARTS = {"builtin": _BUILTIN_PARTS, "semantic": [*_BUILTIN_PARTS, *encoder_parts("satire")]}
_CREDIT = (
    "Headlines: Misra and Arora (2023); lukefeilberg/onion (2020); caohungphu/CS114.L21 (2021). "
    "Ratings: West and Horvitz (2019). Editorial labels are model-labelled. "
    "Encoder: e5-small-v2 by Wang et al. (2022), fine-tuned."
)


def main() -> None:
    headlines = train_headlines()
    fitted = [headline for headline in headlines if not headline.calibrates]
    held_out = [headline for headline in headlines if headline.calibrates]
    fit_detector(fitted)
    fit_editorial([headline for headline in fitted if headline.satire])
    calibrate(held_out)
    for engine, parts in _PARTS.items():
        classifier = load_classifier(engine)
        figures = detection_figures(classifier) | unfun_figures(classifier) | editorial_figures(classifier)
        write_card(f"satire-{engine}", parts, _CREDIT, figures | staging_figures(classifier, held_out))


if __name__ == "__main__":
    main()
