"""The bundled golden sets keep their mix, and say what they are."""

import json
from collections import Counter
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from satirescout.records import SatireAnalysis


def load(name):
    return json.loads(files("satirescout.evaluation").joinpath("data", name).read_bytes())


TRAIN, TEST = load("train_dataset.json"), load("test_dataset.json")


def test_the_train_set_has_the_exact_mix():
    sites = Counter(row["source"]["site"] for row in TRAIN)
    types = Counter(row["satire_type"] for row in TRAIN)
    assert sites == {"The Onion": 20, "ClickHole": 12, "The Babylon Bee": 8}
    assert types == {"social": 16, "absurdist": 12, "political": 8, "dark_humor": 4}
    assert Counter(row["adaptation_value"] for row in TRAIN) == {"A": 8, "B": 16, "C": 10, "D": 6}


def test_the_test_set_has_every_type_and_the_hard_cases():
    types = Counter(row["satire_type"] for row in TEST)
    cases = {row["case"]: row for row in TEST}
    assert len(TEST) == 15
    assert len(types) == 4
    assert min(types.values()) >= 2
    assert set(cases) == {None, "borderline", "highly_sensitive", "old_classic"}
    assert cases["borderline"]["absurdity_score"] <= 2
    assert cases["highly_sensitive"]["adaptation_value"] == "D"
    assert cases["old_classic"]["evergreen"]
    assert cases["old_classic"]["source"]["published_at"] < "2010"


def test_no_piece_appears_twice():
    rows = TRAIN + TEST
    assert len({row["headline"].lower() for row in rows}) == len(rows)
    assert len({row["source"]["url"] for row in rows}) == len(rows)


@pytest.mark.parametrize("rows", [TRAIN, TEST], ids=["train", "test"])
def test_every_row_is_marked_and_links_to_no_real_site(rows):
    for row in rows:
        assert row["made_up"] is True
        assert row["labelled_by"] == "model"
        assert urlsplit(row["source"]["url"]).hostname.endswith(".example")


@pytest.mark.parametrize("rows", [TRAIN, TEST], ids=["train", "test"])
def test_every_row_is_fully_labelled_in_the_records_vocabulary(rows):
    for row in rows:
        labels = SatireAnalysis.model_validate(row).model_dump(
            exclude={"satire_probability", "engine", "notes"}
        )
        assert labels == {name: row[name] for name in labels}
        assert all(value not in (None, []) for value in labels.values())
        assert all(labels["adaptation_notes"].values())
