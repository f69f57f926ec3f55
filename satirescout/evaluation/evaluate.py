"""Question-and-answer accuracy of a model: python evaluate.py [DATASET] [--model M] [--json].

One file on the standard library alone, so that it can be copied anywhere and run.
"""

from __future__ import annotations

import argparse
import codecs
import contextlib
import csv
import importlib
import inspect
import io
import json
import math
import os
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

COLUMNS = ("question", "gold_answer")
DEFAULT_TIMEOUT = 30.0
_MOST_MEBIBYTES = 8
_MOST_CHARACTERS = 200_000
_LONGEST_TIMEOUT = 86_400
# Importing a model may take far longer than one answer does.
_LEAST_LOAD_SECONDS = 120.0
# C0 and C1 controls, the marks that reorder what follows them, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_REMARK = re.compile(r"^(?:```\w*[ \t]*$|// .*)", re.MULTILINE)
_VALUE_START = re.compile(r"[^\s,]")
# A Chinese word in GBK. Windows-1252 often decodes as GBK too, but seldom has four such bytes together.
_GBK_WORD = re.compile(rb"(?:[\xa1-\xf7][\xa1-\xfe]){2}|(?<![A-Za-z\x80-\xff])[\xa1-\xf7][\xa1-\xfe]")

Model = Callable[[str], object]
NumberedRow = tuple[int, object]


class BadInput(Exception):
    """A data set, model or option that the user must mend. Exit status 2."""


class ModelFailed(Exception):
    """One question went unanswered. The message is the whole cause."""


# Scoring


def normalize(answer: object) -> str:
    return str(answer).strip().lower().replace(" ", "")


def evaluate(model: Model, dataset: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The model is given the question and nothing else. `open_model` gives one with a time limit."""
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
    """Every row, or none: a skipped question would change the accuracy unseen."""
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
    """A JSON array, JSONL or CSV, told apart by content."""
    try:
        with path.expanduser().open("rb") as file:
            data = file.read((_MOST_MEBIBYTES << 20) + 1)
        if len(data) > _MOST_MEBIBYTES << 20 or data.startswith((b"\x1f\x8b", b"(\xb5/", b"\xfd7z", b"BZh")):
            raise BadInput(f"{path} is compressed or over {_MOST_MEBIBYTES} MiB: use `satirescout eval`")
        text = _REMARK.sub("", re.sub("\r\n?", "\n", _decode(data)).replace("\ufeff", ""))
        if not text.strip():
            raise BadInput(f"{path} is empty")
        rows = _json_rows(text) if text.lstrip()[0] in "[{" else _csv_rows(text)
        return checked(path, ((number, _respelled(row)) for number, row in rows))
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror or error}") from None
    except RecursionError:
        raise BadInput(f"{path}: it is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{path}: {str(error).partition('; use sys.')[0]}") from None


def _decode(data: bytes) -> str:
    encodings = ["utf-8", "gb18030" if _GBK_WORD.search(data) else "cp1252"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise ValueError("it is not UTF-8, UTF-16, GBK or Windows-1252 text")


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
            yield number, row


def _csv_rows(text: str) -> Iterator[NumberedRow]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True)
        rows = (cells for cells in reader if "".join(cells).strip())
        with contextlib.suppress(csv.Error):
            # A spreadsheet's export may have a title above its header.
            names = ([_column(cell) for cell in cells] for cells in rows)
            if header := next((each for each in names if all(each.count(name) == 1 for name in COLUMNS)), []):
                break
    else:
        raise ValueError("it is not JSON, JSONL or a table headed question and gold_answer, once each")
    try:
        for cells in rows:
            if [_column(cell) for cell in cells] == header:
                continue
            if "".join(cells[len(header) :]).strip():
                raise csv.Error(f"it has {len(cells)} cells under a header of {len(header)}")
            yield reader.line_num, {header[at]: cell.strip() for at, cell in enumerate(cells[: len(header)])}
    except csv.Error as error:
        raise ValueError(f"row {reader.line_num}: {error}") from None


def _column(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def _respelled(row: object) -> object:
    return {**{_column(key): value for key, value in row.items()}, **row} if isinstance(row, dict) else row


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
    """A keyword simulator, for trying the harness with nothing installed."""
    return next((answer for words, answer in _RULES if all(word in question for word in words)), "不知道")


def llm(question: str) -> str:
    """Asks the OpenAI-compatible endpoint that the SATIRESCOUT_LLM_* variables name."""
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
    """A model in a process of its own. A thread could not be stopped, and would share standard output."""

    _BOOT = (
        "import sys; sys.path[:] = sys.argv[3:]; import runpy; "
        "runpy.run_path(sys.argv[1])['_serve'](sys.argv[2])"
    )

    def __init__(self, spec: str, timeout: float) -> None:
        self._spec, self._timeout = spec, timeout
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        line = [sys.executable, "-u", "-c", self._BOOT, __file__, self._spec, *map(str, sys.path)]
        pipe = subprocess.PIPE
        self._process = process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe)
        self._replies: queue.Queue[bytes] = queue.Queue()
        self._readers = [_follow(process.stdout, self._replies.put), _follow(process.stderr, _relay)]
        try:
            self._reply(max(self._timeout, _LEAST_LOAD_SECONDS))
        except ModelFailed:
            self.stop()
            raise

    def ask(self, question: str) -> str:
        if self._process is None:
            self.start()
        assert self._process
        assert self._process.stdin
        # A process that has died is reported by the missing reply.
        with contextlib.suppress(OSError):
            self._process.stdin.write(json.dumps(question).encode() + b"\n")
            self._process.stdin.flush()
        return self._reply(self._timeout)

    def stop(self, grace: float = 0) -> int | None:
        """Returns the exit status. Within `grace` seconds the model may end by itself and tidy up."""
        process, self._process = self._process, None
        if process is None:
            return None
        assert process.stdin
        with contextlib.suppress(OSError):
            process.stdin.close()
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(grace)
        finally:
            process.kill()
        for reader in self._readers:
            reader.join(1)
        return process.wait()

    def _reply(self, seconds: float) -> str:
        try:
            line = self._replies.get(timeout=seconds)
        except queue.Empty:
            self.stop()
            raise ModelFailed(f"timed out after {seconds:g} s") from None
        if not line.endswith(b"\n"):
            raise ModelFailed(f"the model's process ended with status {self.stop(grace=2)}")
        answered, text = json.loads(line)
        if not answered:
            raise ModelFailed(text)
        return str(text)


def _follow(stream: IO[bytes] | None, take: Callable[[bytes], object]) -> threading.Thread:
    """Hands over each line as it comes, and then an empty one."""

    def read() -> None:
        assert stream
        with stream:
            for line in stream:
                take(line)
        take(b"")

    thread = threading.Thread(target=read, daemon=True)
    thread.start()
    return thread


def _relay(line: bytes) -> None:
    if line:
        sys.stderr.write(visible(line.decode(errors="replace").rstrip()) + "\n")


def _serve(spec: str) -> None:
    """The worker's side: a reply for the import, then one for each question. Prints go to standard error."""
    import asyncio

    questions, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    del sys.argv[1:]
    # One loop for the whole run, since an async client is bound to the loop that it first ran in.
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)

    def reply(answered: bool, text: str) -> None:
        replies.write(json.dumps([answered, text]).encode() + b"\n")
        replies.flush()

    try:
        model = llm if spec == "llm" else _import_model(spec)
    except BaseException as error:
        reply(False, _cause(error))
        return
    reply(True, "")
    for line in questions:
        try:
            answer = model(json.loads(line))
            reply(True, str(loop.run_until_complete(answer) if inspect.isawaitable(answer) else answer))
        except BaseException as error:
            reply(False, _cause(error))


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
