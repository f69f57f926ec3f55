"""Run the bundled satire encoder on made-up texts."""

import gzip
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import numpy as np
import pytest

from satirescout.analysis.encoder import encoder_parts, load_encoder
from satirescout.core.errors import ModelError

TEXTS = [
    "goose made manager",
    "man eats hat",
    "senate adjourns early to watch a parade of ducks",
    "cat naps on",
]
NETWORK, TOKENIZER = encoder_parts("satire")


def sequences(encoder):
    tokenizer = encoder.tokenizer
    return [[tokenizer.cls_id, *tokenizer.tokenize(text).ids, tokenizer.sep_id] for text in TEXTS]


def test_a_result_depends_on_neither_its_batch_nor_its_thread():
    encoder = load_encoder("satire")
    with ThreadPoolExecutor(2) as pool:
        alone = list(pool.map(lambda ids: encoder.run([ids])[0], sequences(encoder)))
    for together, single in zip(encoder.run(sequences(encoder) * 3), alone * 3, strict=True):
        np.testing.assert_allclose(together["scores"], single["scores"], atol=1e-5)
    assert not np.allclose(alone[0]["scores"], alone[1]["scores"], atol=0.1)
    assert encoder.run([]) == []


def test_tokens_point_at_their_words_and_text_cannot_forge_a_separator():
    tokenizer, text = load_encoder("satire").tokenizer, "Café \ud800 zxqvish [SEP]"
    tokens = tokenizer.tokenize(text)
    assert list(dict.fromkeys(text[start:end] for start, end in tokens.offsets)) == [
        "Café",
        "zxqvish",
        "[",
        "SEP",
        "]",
    ]
    assert tokenizer.sep_id not in tokens.ids


def load_from_egg(monkeypatch, path, changes):
    with zipfile.ZipFile(path, "w") as egg:
        for part in (NETWORK, TOKENIZER):
            if (
                content := changes.get(part, files("satirescout.analysis").joinpath(part).read_bytes())
            ) is not None:
                egg.writestr(part, content)
    with zipfile.ZipFile(path) as egg:
        monkeypatch.setattr("satirescout.analysis.encoder.files", lambda _: zipfile.Path(egg))
        return load_encoder.__wrapped__("satire")


def test_a_model_loads_from_a_zipped_egg(monkeypatch, tmp_path):
    bundled = load_encoder("satire")
    zipped = load_from_egg(monkeypatch, tmp_path / "egg.zip", {})
    ids = sequences(bundled)[:1]
    assert zipped.run(ids)[0]["scores"].tolist() == bundled.run(ids)[0]["scores"].tolist()


@pytest.mark.parametrize(
    "changes",
    [{NETWORK: None}, {NETWORK: b"version 1\noid sha256"}, {TOKENIZER: gzip.compress(b"{")}],
    ids=range(3),
)
def test_a_missing_or_damaged_file_is_one_line_of_error(monkeypatch, tmp_path, changes):
    with pytest.raises(
        ModelError, match=r"\Acannot load the bundled satire model \(.+\); reinstall satirescout\Z"
    ):
        load_from_egg(monkeypatch, tmp_path / "egg.zip", changes)
