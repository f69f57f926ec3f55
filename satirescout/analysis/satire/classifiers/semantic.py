"""The built-in engine with a second opinion from MiniLM, on the fields where training found it to help."""

from collections.abc import Iterable
from pathlib import Path

from satirescout.analysis.satire.classifiers.builtin import BuiltinClassifier
from satirescout.analysis.satire.classifiers.encoder import Encoder
from satirescout.analysis.satire.classifiers.features import Features
from satirescout.analysis.satire.classifiers.folding import fold
from satirescout.analysis.satire.classifiers.linear import Linear, read_weights
from satirescout.analysis.satire.classifiers.outputs import FIELDS, decide
from satirescout.analysis.satire.prediction import Prediction
from satirescout.records.satire import Engine


class SemanticClassifier:
    name: Engine = "semantic"

    def __init__(self, builtin: BuiltinClassifier, model_folder: Path | None = None) -> None:
        self._builtin = builtin
        self._encoder = Encoder(model_folder)
        stored = read_weights("satire-semantic")
        self._model = Linear(**stored["model"])
        self.fields: tuple[str, ...] = tuple(stored["fields"])

    def judge(self, headline: str, *, known_joke: bool = False) -> Prediction:
        folded = fold(headline)
        reading = self._builtin.read(folded)
        opinion = self._model.score(vector_features(self._encoder.encode(folded)) | reading.cues)
        outputs = blend(reading.outputs, opinion, self.fields)
        return decide(reading.satire_probability, outputs, known_joke=known_joke)


def vector_features(vector: Iterable[float]) -> Features:
    return {f"v:{index}": value for index, value in enumerate(vector)}


def blend(builtin: list[float], opinion: list[float], fields: Iterable[str]) -> list[float]:
    outputs = list(builtin)
    for span in (FIELDS[field] for field in fields):
        outputs[span] = [
            (ours + theirs) / 2 for ours, theirs in zip(builtin[span], opinion[span], strict=True)
        ]
    return outputs
