"""Gibberish is refused and real text is not. The texts written here are made up."""

import random

import pytest

from satirescout.analysis.gibberish import why_not_language
from satirescout.library.library import Library
from satirescout.reports.shortlist.ranking import build_shortlist
from tests.reports.libraries import CONFIG, post, store, tale

REAL = [
    "Meine Schwester hat ohne zu fragen mein Hochzeitskleid genommen, und die Familie schweigt dazu.",
    "Mi suegra llegó sin avisar y se quedó tres semanas; no sé cómo decirle a mi marido que ya no puedo más.",
    "Szwagier pożyczył ode mnie pieniądze przed świętami i do dziś twierdzi, że wszystko już zwrócił.",
    "Mae fy chwaer wedi cymryd fy ffrog heb ofyn, a nawr does neb yn y teulu yn siarad gyda fi.",
    "Mẹ chồng tôi đến ở ba tuần mà không báo trước, và tôi không biết phải nói thế nào.",
    "wo popo mei you da zhaohu jiu ban jin lai le, wo bu zhidao zenme ban",
    "Свекровь приехала без предупреждения и осталась на три недели.",
    "婆婆没打招呼就搬了进来，一住就是三个星期，我不知道该怎么跟丈夫说。",
    "婆婆沒打招呼就搬了進來，一住就是三個星期，我不知道該怎麼跟丈夫說。",
    "義母が何も言わずに引っ越してきて、もう三週間も居座っています。",
    "omg so my bf (23M) n i were at his moms n she legit threw my stuff out lmaooo idk wat 2 do",
    "NFL, NBC, CBS Sue FCC",
    "AITA?",
    "😂😂😂",
    "",
]


@pytest.mark.parametrize("text", REAL)
def test_real_text_in_any_language_is_let_be(text):
    assert why_not_language(text) is None


@pytest.mark.parametrize(
    "alphabet", ["abcdefghijklmnopqrstuvwxyz", list(map(chr, range(0x4E00, 0x9FA6)))], ids=len
)
def test_random_characters_are_refused(alphabet):
    draw = random.Random(1)
    for _ in range(50):
        text = " ".join("".join(draw.choices(alphabet, k=draw.randint(2, 8))) for _ in range(15))
        assert why_not_language(text) == "random characters", text


def test_any_text_gets_an_answer():
    draw = random.Random(2)
    for _ in range(300):
        text = "".join(draw.choices("aZ 0%'.,\n“İß中😂\ud800\x00-_", k=draw.randint(0, 200)))
        assert why_not_language(text) in (None, "random characters", "one passage repeated")


def test_the_fast_engine_lists_no_gibberish(tmp_path):
    salad = "My landlord lied. Divorce karma wedding revenge. I found out and she screamed! " * 12
    shuffled = " ".join(sorted(tale("b").split()))
    posts = post("real"), post("salad", selftext=salad, score=9000), post("heap", selftext=shuffled)
    config = CONFIG.model_copy(update={"engine": "builtin"})
    with Library(str(tmp_path / "library.db"), config) as library:
        store(library, *posts, config=config)
        assert [entry.id for entry in build_shortlist(library, config).entries] == ["real"]


def test_both_kinds_of_error_on_held_out_stories(labelled):
    from training.gibberish import stories

    real, draw = stories(held_out=True)[::4], random.Random(3)
    shuffled = [" ".join(draw.sample(words, len(words))) for text in real if len(words := text.split()) >= 50]
    assert sum(why_not_language(text) is not None for text in real) <= 0.003 * len(real)
    assert sum(why_not_language(text) is not None for text in shuffled) >= 0.98 * len(shuffled)
