"""The built-in engine with a second opinion from MiniLM, on the fields where training found it to help."""

from collections.abc import Iterable
from pathlib import Path

from satirescout.analysis.satire.judgement import Judgement
from satirescout.analysis.satire.judges.builtin import BuiltinJudge
from satirescout.analysis.satire.judges.encoder import Encoder
from satirescout.analysis.satire.judges.features import Features
from satirescout.analysis.satire.judges.folding import fold
from satirescout.analysis.satire.judges.linear import Linear, read_weights
from satirescout.analysis.satire.judges.outputs import FIELDS, decide
from satirescout.records.satire import Engine


class SemanticJudge:
    name: Engine = "semantic"

    def __init__(self, builtin: BuiltinJudge, model_folder: Path | None = None) -> None:
        self._builtin = builtin
        self._encoder = Encoder(model_folder)
        stored = read_weights("satire-semantic")
        self._model = Linear(**stored["model"])
        self.fields: tuple[str, ...] = tuple(stored["fields"])

    def judge(self, headline: str, *, known_joke: bool = False) -> Judgement:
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
