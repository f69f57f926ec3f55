"""Question-and-answer accuracy of a model: python evaluate.py [DATASET] [--model M] [--json].

One file on the standard library alone, so that it can be copied anywhere and run.
"""

from __future__ import annotations

import argparse
import contextlib
import csv
import importlib
import inspect
import io
import json
import math
import multiprocessing
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

COLUMNS = ("question", "gold_answer")
DEFAULT_TIMEOUT = 30.0
_MOST_FILE_CHARACTERS = 8_000_000
_MOST_CHARACTERS = 200_000
_LONGEST_TIMEOUT = 86_400
# Importing a model may take far longer than one answer does.
_LEAST_LOAD_SECONDS = 120.0
# C0 and C1 controls, the marks that reorder what follows them, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_VALUE_START = re.compile(r"[^\s,]")

Model = Callable[[str], object]
NumberedRow = tuple[int, object]


class BadInput(Exception):
    """A data set, model or option that the user must fix. Exit status 2."""


class ModelFailed(Exception):
    """One question went unanswered. The message is the whole cause."""


# Scoring


def normalize(answer: object) -> str:
    return str(answer).strip().lower().replace(" ", "")


def evaluate(model: Model, dataset: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Measure a model's accuracy. It is given the question alone; `open_model` adds a time limit."""
    if not dataset:
        raise BadInput("the data set has no questions")
    errors = []
    for row in dataset:
        question, gold = row["question"], str(row["gold_answer"])
        try:
            pred = str(model(question))
        except (Exception, SystemExit) as error:
            errors.append({"question": question, "gold": gold, "pred": None, "cause": _cause(error)})
            continue
        if normalize(pred) != normalize(gold):
            errors.append({"question": question, "gold": gold, "pred": pred})
    correct = len(dataset) - len(errors)
    return {"total": len(dataset), "correct": correct, "accuracy": correct / len(dataset), "errors": errors}


def _cause(error: BaseException) -> str:
    if isinstance(error, ModelFailed):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


# Data sets


def default_dataset() -> Path:
    here = Path(__file__).resolve().parent
    packaged = here / "data" / "qa_dataset.json"
    return packaged if packaged.exists() else here / "qa_dataset.json"


def checked(source: object, rows: Iterable[NumberedRow]) -> list[dict[str, str]]:
    """Validate every row or raise, since a skipped question would change the accuracy unseen."""
    dataset = []
    for number, row in rows:
        if not isinstance(row, dict):
            raise BadInput(f"{source}: row {number}: it is not an object with question and gold_answer")
        for name in COLUMNS:
            if name not in row:
                found = ", ".join(repr(key[:40]) for key in list(row)[:12]) or "nothing"
                raise BadInput(f"{source}: row {number}: {name} is missing: the row has {found}")
            value = row[name]
            if value is None or not str(value).strip():
                raise BadInput(f"{source}: row {number}: {name} is empty")
            if isinstance(value, (list, dict)) or (isinstance(value, float) and not math.isfinite(value)):
                raise BadInput(f"{source}: row {number}: {name} must be text or a number")
            if len(str(value)) > _MOST_CHARACTERS:
                raise BadInput(f"{source}: row {number}: {name} is over {_MOST_CHARACTERS:,} characters long")
        dataset.append({name: str(row[name]) for name in COLUMNS})
    if not dataset:
        raise BadInput(f"{source} has no questions")
    return dataset


def load_dataset(path: Path) -> list[dict[str, str]]:
    """Read a JSON array, JSONL or CSV in UTF-8. `satirescout eval` reads every other file."""
    try:
        with path.expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(_MOST_FILE_CHARACTERS + 1).replace("\n\ufeff", "\n")
        if len(text) > _MOST_FILE_CHARACTERS:
            raise BadInput(f"{path} is over {_MOST_FILE_CHARACTERS:,} characters: use `satirescout eval`")
        if not text.strip():
            raise BadInput(f"{path} is empty")
        return checked(path, _json_rows(text) if text.lstrip()[0] in "[{" else _csv_rows(text))
    except UnicodeDecodeError:
        raise BadInput(
            f"{path} is compressed or not UTF-8: save it as UTF-8, or use `satirescout eval`"
        ) from None
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror or error}") from None
    except (ValueError, RecursionError, csv.Error) as error:
        raise BadInput(f"{path}: {error}") from None


def _json_rows(text: str) -> Iterator[NumberedRow]:
    """Arrays and objects, one after another and laid out in any way."""
    decoder = json.JSONDecoder(strict=False)
    position = number = 0
    while start := _VALUE_START.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            where = f"row {number + 1}: " if start[0] == "{" else ""
            raise ValueError(f"{where}it is not valid JSON: {error}") from None
        for row in value if isinstance(value, list) else [value]:
            number += 1
            yield number, {**{_column(key): row[key] for key in row}, **row} if isinstance(row, dict) else row


def _csv_rows(text: str) -> Iterator[NumberedRow]:
    lines = io.StringIO(text)
    # A spreadsheet's export may have a title above its header.
    found = (each for each in enumerate(lines, 1) if all(name in _column(each[1]) for name in COLUMNS))
    above, header = next(found, (0, ""))
    delimiter = csv.Sniffer().sniff(header[:1000], ",;\t").delimiter if header else ","
    names = [_column(cell) for cell in next(csv.reader([header], delimiter=delimiter))]
    if any(names.count(name) != 1 for name in COLUMNS):
        raise ValueError("it is not JSON, JSONL or a table headed question and gold_answer, once each")
    csv.field_size_limit(_MOST_FILE_CHARACTERS)
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        for cells in reader:
            if "".join(cells[len(names) :]).strip():
                raise csv.Error(f"it has {len(cells)} cells under a header of {len(names)}")
            if "".join(cells).strip() and list(map(_column, cells)) != names:
                yield (
                    above + reader.line_num,
                    {names[at]: cell.strip() for at, cell in enumerate(cells[: len(names)])},
                )
    except csv.Error as error:
        raise ValueError(f"row {above + reader.line_num}: {error}") from None


def _column(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


# Models

# The first rule whose keywords are all in the question answers it. Like a real model, it can be misled.
_RULES = (
    (("中国", "首都"), "北京"),
    (("法国", "首都"), "巴黎"),
    (("日本", "首都"), "东京"),
    (("澳大利亚",), "悉尼"),
    (("最高", "山"), "珠穆朗玛峰"),
    (("最大", "洋"), "太平洋"),
    (("最长", "河"), "长江"),
    (("行星",), "木星"),
    (("水", "化学式"), "H2O"),
    (("红楼梦",), "曹雪芹"),
    (("静夜思",), "李白"),
    (("一年", "月"), "12"),
    (("三角形", "内角和"), "180"),
)


def rules(question: str) -> str:
    """Answer by keywords, for trying the harness with nothing installed."""
    return next((answer for words, answer in _RULES if all(word in question for word in words)), "不知道")


def llm(question: str) -> str:
    """Query the OpenAI-compatible endpoint that the SATIRESCOUT_LLM_* variables name."""
    import urllib.request

    url, model, key = _endpoint()
    messages = [
        {"role": "system", "content": "Reply with the answer alone, in the language of the question."},
        {"role": "user", "content": question},
    ]
    body = json.dumps({"model": model, "messages": messages, "temperature": 0}).encode()
    request = urllib.request.Request(f"{url}/chat/completions", body, {"Content-Type": "application/json"})
    if key:
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    with urllib.request.urlopen(request) as response:
        reply = response.read()
    with contextlib.suppress(ValueError, LookupError, TypeError):
        if isinstance(answer := json.loads(reply)["choices"][0]["message"]["content"], str):
            return answer
    raise ModelFailed("the endpoint's reply is not a chat completion with text in it")


def _endpoint() -> tuple[str, str, str]:
    url, model, key = (os.getenv(f"SATIRESCOUT_LLM_{name}", "").strip() for name in ("URL", "MODEL", "KEY"))
    if not url.startswith(("http://", "https://")) or not model:
        raise BadInput("--model llm needs SATIRESCOUT_LLM_URL (http..., up to /v1) and SATIRESCOUT_LLM_MODEL")
    # The error that urllib would raise quotes the header.
    if not (key.isascii() and key.isprintable()):
        raise BadInput("SATIRESCOUT_LLM_KEY has a character that cannot be sent")
    return url.rstrip("/"), model, key


@contextlib.contextmanager
def open_model(spec: str, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Model]:
    """`rules`, `llm` or `package.module:function`."""
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise BadInput(f"--timeout must be more than 0 and at most {_LONGEST_TIMEOUT} seconds")
    spec = spec.strip()
    if spec.lower() == "rules":
        yield rules
        return
    if spec.lower() == "llm":
        spec = "llm"
        _endpoint()
    elif not re.fullmatch(r"\w[\w.-]*:\w[\w.]*", spec):
        raise BadInput(f"unknown model {spec!r}: use rules, llm or package.module:function")
    worker = _Worker(spec, timeout)
    try:
        try:
            worker.start()
        except ModelFailed as error:
            raise BadInput(f"cannot load model {spec!r}: {error}") from None
        yield worker.ask
    finally:
        worker.stop(grace=2)


class _Worker:
    """Run a model in a process of its own. A thread could not be stopped, and would share standard output."""

    def __init__(self, spec: str, timeout: float) -> None:
        self._spec, self._timeout = spec, timeout

    def start(self) -> None:
        self._pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(self._spec, far_end, self._pipe))
        self._process.start()
        far_end.close()
        self._reply(max(self._timeout, _LEAST_LOAD_SECONDS))

    def ask(self, question: str) -> str:
        if not self._process.is_alive():
            self.start()
        self._pipe.send(question)
        return self._reply(self._timeout)

    def stop(self, grace: float = 0) -> int | None:
        """Return the exit status. Within `grace` seconds the model may end by itself and tidy up."""
        self._pipe.close()
        self._process.join(grace)
        self._process.kill()
        self._process.join()
        return self._process.exitcode

    def _reply(self, seconds: float) -> str:
        if not self._pipe.poll(seconds):
            self.stop()
            raise ModelFailed(f"timed out after {seconds:g} s")
        try:
            reply = self._pipe.recv()
        except (EOFError, OSError):
            raise ModelFailed(f"the model's process ended with status {self.stop(grace=2)}") from None
        if isinstance(reply, ModelFailed):
            raise reply
        return str(reply)


class _VisibleOutput(io.TextIOWrapper):
    def write(self, text: str) -> int:
        return super().write("\n".join(map(visible, text.split("\n"))))


def _serve(spec: str, pipe: Any, parents_end: Any) -> None:
    """Reply once for the import, then once for each question. What the model prints goes to standard error."""
    import asyncio

    parents_end.close()
    os.dup2(2, 1)
    sys.stdout = sys.stderr = _VisibleOutput(os.fdopen(os.dup(2), "wb"), "utf-8", line_buffering=True)
    del sys.argv[1:]
    # One loop for the whole run, since an async client is bound to the loop that it first ran in.
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    with contextlib.suppress(EOFError, OSError, KeyboardInterrupt):
        try:
            model = llm if spec == "llm" else _import_model(spec)
        except BaseException as error:
            pipe.send(ModelFailed(_cause(error)))
            return
        pipe.send("")
        while True:
            question = pipe.recv()
            try:
                answer = model(question)
                pipe.send(str(loop.run_until_complete(answer) if inspect.isawaitable(answer) else answer))
            except BaseException as error:
                pipe.send(ModelFailed(_cause(error)))


def _import_model(spec: str) -> Model:
    module, _, names = spec.partition(":")
    sys.path.insert(0, str(Path.cwd()))
    found: Any = importlib.import_module(module)
    for name in names.split("."):
        found = getattr(found, name)
    if not callable(found):
        raise ModelFailed(f"{names} is not a function")
    model: Model = found
    return model


# Output


def visible(text: str) -> str:
    """Control codes as JSON escapes: harmless to a terminal, and still there to explain a mismatch."""
    return _UNSAFE.sub(lambda found: json.dumps(found[0])[1:-1].replace("\x7f", r"\u007f"), text)


def render(result: Mapping[str, Any], as_json: bool = False) -> str:
    if as_json:
        lines = json.dumps(result, ensure_ascii=False, indent=2).split("\n")
    else:
        lines = [
            f"Total:    {result['total']}",
            f"Correct:  {result['correct']}",
            f"Accuracy: {result['accuracy']:.2%}",
            f"Errors:   {len(result['errors'])}",
        ]
        for error in result["errors"]:
            lines += ["", f"Question:   {error['question']}", f"Gold:       {error['gold']}"]
            lines.append(f"Prediction: {'(none)' if error['pred'] is None else error['pred']}")
            if "cause" in error:
                lines.append(f"Cause:      {error['cause']}")
    return "".join(f"{visible(line)}\n" for line in lines)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Question-and-answer accuracy of a model.")
    parser.add_argument("dataset", nargs="?", type=Path, help="JSON, JSONL or CSV (default: qa_dataset.json)")
    parser.add_argument("--model", default="rules", help="rules (default), llm or package.module:function")
    parser.add_argument("--timeout", type=float, default=DEFAULT_TIMEOUT, help="seconds for each answer")
    parser.add_argument("--json", action="store_true", help="print only JSON on standard output")
    options = parser.parse_args(arguments)
    try:
        dataset = load_dataset(options.dataset or default_dataset())
        with open_model(options.model, options.timeout) as model:
            result = evaluate(model, dataset)
    except BadInput as error:
        sys.stderr.write(f"error: {visible(str(error))}\n")
        return 2
    except KeyboardInterrupt:
        return 130
    try:
        # UTF-8 whatever the locale, and closed here so that a failed write is seen here.
        with os.fdopen(os.dup(1), "wb") as output:
            output.write(render(result, options.json).encode())
    except OSError as error:
        sys.stderr.write(f"error: cannot write to standard output: {error.strerror}\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
