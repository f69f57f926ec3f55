"""The headlines here are made up."""

import os
import re
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.classifiers.encoder import REPOSITORY, Encoder
from satirescout.analysis.satire.classifiers.outputs import FIELDS
from satirescout.core.errors import UsageError
from tests.test_docs import section
from training.satire_figures import editorial_figures, unfun_figures
from training.satire_headlines import key_of, own_labels, train_headlines

ENGINES = ("builtin", "semantic")
JOKE = "Area Man Can't Believe Coworker Still Talking About Sandwich"
NEWS = "EU ministers meet in Brussels as coronavirus cases rise in France"
SURREAL = "Local Goose Promoted To Regional Manager"
HEADLINES = [
    JOKE,
    NEWS,
    "Senate Republicans Vow To Block Own Bill",
    SURREAL,
    "Grieving Widow Asked To Return Coffin By Friday",
    "7 Spoons You Will Never Own",
]
FLOORS = {
    "detection_misra": 0.80,
    "detection_outlets": 0.83,
    "detection_onion_or_not": 0.76,
    "detection_uk_outlets": 0.68,
    "absurdity_unfun_spearman": 0.38,
    "type_accuracy": 0.62,
    "adaptation_exact": 0.50,
    "absurdity_spearman": 0.45,
}


@pytest.fixture(scope="module")
def semantic():
    try:
        return load_classifier("semantic")
    except UsageError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(params=ENGINES)
def judge(request):
    return request.getfixturevalue("semantic") if request.param == "semantic" else load_classifier("builtin")


def test_a_joke_is_told_from_news(judge):
    joke, news = judge.judge(JOKE), judge.judge(NEWS)
    assert joke.satire_probability > 0.5 > news.satire_probability
    assert judge.judge(SURREAL).absurdity_score > joke.absurdity_score > news.absurdity_score
    assert news.absurdity_score <= 3
    assert joke.absurd_elements
    assert not news.absurd_elements


def test_type_value_and_evergreen_follow_the_text(judge):
    joke, _, senate, _, widow, spoons = map(judge.judge, HEADLINES)
    assert (senate.satire_type, senate.evergreen) == ("political", False)
    assert widow.satire_type == "dark_humor"
    assert spoons.adaptation_value == "D"
    assert joke.adaptation_value in "AB"
    assert joke.evergreen


def test_case_and_punctuation_change_nothing(judge):
    spellings = [JOKE.upper(), JOKE.lower(), f"“{JOKE}!”", JOKE.replace("'", "’"), JOKE.replace(" ", " - ")]
    assert {judge.judge(spelling) for spelling in spellings} == {judge.judge(JOKE)}


@given(st.text() | st.sampled_from(HEADLINES))
def test_any_text_gets_a_judgement_in_range_whatever_its_case(text):
    judge = load_classifier("builtin")
    prediction = judge.judge(text)
    assert 0 <= prediction.satire_probability <= 1
    assert 1 <= prediction.absurdity_score <= 10
    assert judge.judge(text.upper()) == judge.judge(text.lower()) == prediction


@pytest.mark.parametrize("text", ["", "?!", "x" * 40_000, "a9é " * 10_000, "\ud800"], ids=range(5))
def test_odd_texts_are_judged(judge, text):
    assert 1 <= judge.judge(text).absurdity_score <= 10


def test_the_semantic_engine_changes_its_own_fields_and_no_others(semantic):
    pairs = [(semantic.judge(text), load_classifier("builtin").judge(text)) for text in HEADLINES]
    changed = {
        field
        for field in ("satire_probability", *FIELDS)
        if any(getattr(ours, field) != getattr(theirs, field) for ours, theirs in pairs)
    }
    assert semantic.name == "semantic"
    assert changed
    assert changed <= set(semantic.fields)


def test_the_model_loads_from_a_folder(semantic):
    from huggingface_hub import try_to_load_from_cache

    folder = Path(try_to_load_from_cache(REPOSITORY, "tokenizer.json")).parent
    assert load_classifier("semantic", folder).judge(JOKE) == semantic.judge(JOKE)


@pytest.fixture
def no_hub(semantic, monkeypatch):
    def refuse(*_):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)


@pytest.mark.usefixtures("no_hub")
def test_a_cached_model_needs_no_network():
    assert sum(value * value for value in Encoder().encode("a goose")) == pytest.approx(1, abs=1e-4)


@pytest.mark.usefixtures("no_hub")
def test_a_model_out_of_reach_names_the_folder_setting(monkeypatch):
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    with pytest.raises(UsageError, match=r"\Acannot fetch.*SATIRESCOUT_SEMANTIC_MODEL.*\Z"):
        Encoder()


@pytest.mark.usefixtures("semantic")
@pytest.mark.parametrize("names", [(), ("tokenizer.json", "model.onnx")])
def test_an_empty_or_damaged_folder_names_the_folder_setting(tmp_path, names):
    for name in names:
        (tmp_path / name).write_text("damaged")
    with pytest.raises(UsageError, match="SATIRESCOUT_SEMANTIC_MODEL"):
        load_classifier("semantic", tmp_path)


def test_a_missing_extra_names_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(UsageError, match=re.escape('pip install ".[semantic]"')):
        load_classifier("semantic", tmp_path)


def test_an_unknown_engine_is_refused():
    with pytest.raises(UsageError, match="builtin or semantic"):
        load_classifier("oracle")


def test_all_bundled_weights_stay_under_two_megabytes():
    models = files("satirescout.analysis").joinpath("models")
    assert sum(len(path.read_bytes()) for path in models.iterdir() if path.is_file()) < 2_000_000


@pytest.mark.parametrize("engine", ENGINES)
def test_the_card_is_fresh_and_above_the_floors(engine):
    card = bundled_card(f"satire-{engine}")
    assert card, "the engine has changed since it was measured: make train"
    assert [name for name, floor in FLOORS.items() if card.figures[name].value < floor] == []


@pytest.mark.usefixtures("labelled")
def test_the_engine_earns_what_its_card_says(judge):
    card = bundled_card(f"satire-{judge.name}")
    # Quantised arithmetic differs a little between processors.
    tolerance = 0.03 if judge.name == "semantic" else 0.001
    for name, figure in (editorial_figures(judge) | unfun_figures(judge)).items():
        assert figure.value == pytest.approx(card.figures[name].value, rel=tolerance, abs=tolerance), name


@pytest.mark.usefixtures("labelled")
def test_own_labels_belong_to_satire_of_the_train_sets():
    headlines = train_headlines()
    labelled = {key_of(text) for text in own_labels(headlines)}
    assert labelled
    assert labelled <= {key_of(headline.text) for headline in headlines if headline.satire}


def test_the_manual_shows_the_figures_of_the_cards():
    page = section("accuracy.md", "Satire")
    table = re.findall(r"^\| `(\w+)` \|[^|]+\| (\d+) \| ([\d.]+) \| ([\d.]+) \|$", page, re.MULTILINE)
    builtin, semantic = (bundled_card(f"satire-{engine}").figures for engine in ENGINES)
    assert {name: tuple(map(float, cells)) for name, *cells in table} == {
        name: (figure.rows, figure.value, semantic[name].value) for name, figure in builtin.items()
    }
