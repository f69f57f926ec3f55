"""The harness, as `satirescout eval` and as one file copied alone. All data sets here are made up."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.files.sanitize import on_one_line
from satirescout.evaluation import evaluate as core
from tools.standin.server import json_reply

ROOT = Path(__file__).parents[2]
ROWS = [{"question": "中国的首都？", "gold_answer": "北京"}, {"question": "一减一？", "gold_answer": 0}]
TABLE = "question,gold_answer\r\n中国的首都？,北京\r\n一减一？,0\r\n"
MODEL = r"""
import asyncio, os, re, sys, threading, time
print("loading")
NOT_A_FUNCTION = 1

def answer(question):
    print("\x1b[2Jthinking")
    os.write(1, b"from a C library\n")
    if question == "raise":
        raise ValueError("no \x1b[31midea")
    if question == "exit":
        sys.exit(7)
    if question == "die":
        os._exit(9)
    if question == "read":
        input()
    if question == "hang":
        re.match("(a+)+$", "a" * 99 + "b")  # Holds the interpreter's lock, so no thread could time it out.
    if question == "linger":
        threading.Thread(target=time.sleep, args=[999]).start()
    return 4

async def later(question):
    await asyncio.sleep(0)
    return " 4 "
"""


@pytest.fixture(params=["command", "alone"])
def run(request, command, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "model.py").write_text(MODEL)
    if request.param == "command":
        return lambda *words, env=None: command("satirescout", "eval", *words, env=env)
    for name in ("evaluate.py", "qa_dataset.json"):
        shutil.copy(ROOT / name, tmp_path)
    return lambda *words, env=None: python(tmp_path, "-I", "-S", "evaluate.py", *words, env=env)


def python(folder, *words, env=None):
    options = {"cwd": folder, "env": {**os.environ, **(env or {})}, "encoding": "utf-8", "timeout": 60}
    return subprocess.run([sys.executable, *map(str, words)], capture_output=True, **options)


def asking(folder, *questions):
    path = folder / "set.json"
    path.write_text(json.dumps([{"question": each, "gold_answer": 4} for each in questions]))
    return path


def test_the_default_run_gets_about_half_of_twenty(run):
    done = run("--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["total"]) == (0, 20)
    assert 8 <= result["correct"] <= 12
    assert result["accuracy"] == result["correct"] / 20
    assert [list(each) for each in result["errors"]] == [["question", "gold", "pred"]] * (
        20 - result["correct"]
    )


def test_the_checkout_prints_the_figures_and_every_error():
    printed = python(ROOT, "evaluate.py").stdout
    result = core.evaluate(core.rules, core.load_dataset(core.default_dataset()))
    assert f"Total:    20\nCorrect:  {result['correct']}\nAccuracy: {5 * result['correct']}.00%" in printed
    assert all(text in printed for error in result["errors"] for text in error.values())


@pytest.mark.parametrize(
    ("pred", "gold", "right"),
    [
        ("\t New  York\n", "newyork", True),
        ("4", 4, True),
        (0, 0, True),
        ("", 0, False),
        ("4.0", 4, False),
        ("４", 4, False),
        ("北京。", "北京", False),
        ("北京市", "北京", False),
        ("a\tb", "ab", False),
        ("STRASSE", "straße", False),
    ],
)
def test_matching_is_no_looser_than_stated(pred, gold, right):
    assert core.evaluate(lambda _: pred, [{"question": "?", "gold_answer": gold}])["correct"] == right


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ROWS, ensure_ascii=False, indent=1),
        "\n\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS),
        TABLE,
        "My quiz\n\n" + TABLE.replace(",", ";").replace("gold_answer", "Gold Answer"),
    ],
    ids=["json", "jsonl", "csv", "spreadsheet"],
)
def test_every_format_and_encoding_gives_the_same_rows(tmp_path, text, encoding):
    (tmp_path / "set").write_bytes(text.encode(encoding))
    assert core.load_dataset(tmp_path / "set") == [ROWS[0], {**ROWS[1], "gold_answer": "0"}]


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_the_script_leaves_other_encodings_to_the_command(tmp_path, command, encoding):
    (tmp_path / "set").write_bytes(TABLE.encode(encoding))
    with pytest.raises(core.BadInput, match=r"not UTF-8.*satirescout eval"):
        core.load_dataset(tmp_path / "set")
    assert json.loads(command("satirescout", "eval", "set", "--json").stdout)["correct"] == 1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "is empty"),
        ("[]", "has no questions"),
        (json.dumps([ROWS[0], {"question": "?", "gold_answer": None}]), "row 2: gold_answer"),
        (json.dumps([ROWS[0], {"question": "?", "gold_answer": [1]}]), "row 2: gold_answer"),
        (json.dumps([ROWS[0], 5]), "row 2"),
        (json.dumps(ROWS[0]) + "\n{oops\n", "row 2"),
        (TABLE + "a,b,c\r\n", "row 4"),
        (TABLE + 'a,"b\r\n', "row 4"),
    ],
    ids=["empty", "no rows", "null", "list", "number", "jsonl", "extra cell", "open quote"],
)
def test_a_bad_data_set_is_refused_by_row(run, tmp_path, text, named):
    (tmp_path / "set").write_bytes(text.encode())
    done = run("set", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr


@pytest.mark.parametrize(
    ("spec", "timeout", "named"),
    [
        ("rulez", 1, "unknown model"),
        ("absent_module:answer", 1, "No module named"),
        ("json:absent", 1, "no attribute"),
        ("math:pi", 1, "not a function"),
        ("rules", float("nan"), "--timeout"),
    ],
)
def test_a_bad_model_is_named(spec, timeout, named):
    with pytest.raises(core.BadInput, match=named), core.open_model(spec, timeout):
        pass


@pytest.mark.parametrize(
    ("spec", "named"), [("mine.model:NOT_A_FUNCTION", "not a function"), ("llm", "LLM_URL")]
)
def test_a_bad_model_is_exit_2(run, spec, named):
    done = run("--model", spec)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr


def test_a_failing_model_loses_only_its_question(run, tmp_path):
    path = asking(tmp_path, "raise", "exit", "die", "read", "hang", "fine", "linger")
    done = run(path, "--model", "mine.model:answer", "--timeout", "1.5", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["correct"]) == (0, 2)
    assert [error["cause"] for error in result["errors"]] == [
        "ValueError: no \x1b[31midea",
        "SystemExit: 7",
        "the model's process ended with status 9",
        "EOFError: EOF when reading a line",
        "timed out after 1.5 s",
    ]
    assert "thinking" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr


def test_an_async_model_is_awaited(run, tmp_path):
    done = run(asking(tmp_path, "one", "two"), "--model", "mine.model:later", "--json")
    assert json.loads(done.stdout) == {"total": 2, "correct": 2, "accuracy": 1, "errors": []}


def test_llm_asks_the_endpoint_without_the_gold_answer(run, serve, tmp_path):
    asked = []

    def endpoint(seen):
        asked.append(seen)
        if b"refuse" in seen.body:
            return json_reply({"error": {"message": "no"}}, 400)
        return json_reply({"choices": [{"message": {"content": "Zebra"}, "finish_reason": "stop"}]})

    url = f"http://127.0.0.1:{serve(endpoint).port}/v1"
    (tmp_path / "set.csv").write_text("question,gold_answer\nrefuse,zebra\nstripes,zebra\n")
    env = {"SATIRESCOUT_LLM_URL": url, "SATIRESCOUT_LLM_MODEL": "m", "SATIRESCOUT_LLM_KEY": "made-up-key"}
    done = run("set.csv", "--model", "llm", "--json", env=env)
    result = json.loads(done.stdout)
    assert result["correct"] == 1
    assert "400" in result["errors"][0]["cause"]
    assert asked[-1].headers["authorization"] == "Bearer made-up-key"
    assert not any(b"zebra" in seen.body for seen in asked)
    assert "made-up-key" not in done.stdout + done.stderr


@given(st.text(st.characters(max_codepoint=0xA0) | st.sampled_from("北\u202e\u2028\ud800")))
def test_control_codes_are_never_printed_and_json_loses_nothing(text):
    result = core.evaluate(lambda _: text, [{"question": text, "gold_answer": f"{text}!"}])
    for as_json in (False, True):
        assert core.render(result, as_json).replace("\n", "").replace("\xa0", "").isprintable()
    assert json.loads(core.render(result, as_json=True)) == result


@given(st.sampled_from([b"", b"[", b'{"question":', TABLE.encode()]), st.binary(max_size=40))
def test_any_bytes_are_read_or_refused(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "any-bytes"
    path.write_bytes(start + rest)
    try:
        rows = core.load_dataset(path)
    except core.BadInput:
        return
    assert rows
    assert all(row["question"].strip() and row["gold_answer"].strip() for row in rows)


def test_it_escapes_all_that_the_other_commands_keep_from_a_terminal():
    """`evaluate.py` stands alone, so it has a pattern of its own."""
    shown = core.visible("".join(map(chr, range(0x10000))))
    assert on_one_line(shown) == shown
