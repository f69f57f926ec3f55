"""`satirescout export`: write the library's records, or the whole library, to a file."""

import os
import stat
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Annotated

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.options import AlwaysJson, Output, kind_of
from satirescout.core.errors import UsageError

_NOUNS = {
    "record": "record",
    "mark": "mark",
    "activity": "event",
    "generated": "generated text",
    "user": "user",
    "observation": "trend count",
    "run": "run",
}


@stopped_with("stopped before the export was finished")
def export(
    kind: Annotated[str | None, typer.Option(help="Only this kind of record, such as reddit.")] = None,
    everything: Annotated[
        bool,
        typer.Option(
            "--all", help="Add marks, notes, users, trend history, runs and the secret pseudonym key."
        ),
    ] = False,
    with_passwords: Annotated[
        bool, typer.Option("--with-passwords", help="With --all: add the board's password hashes.")
    ] = False,
    output: Output = None,
    _json: AlwaysJson = False,
) -> None:
    """Write every stored record as JSONL."""
    from satirescout.cli.display.refresh import RefreshProgress
    from satirescout.cli.output import destination, say
    from satirescout.core.config import Config
    from satirescout.core.files.sanitize import safe_line
    from satirescout.library.kv_store import PSEUDONYM_KEY
    from satirescout.library.library import Library
    from satirescout.library.transfer.dump import dump

    if everything and kind:
        raise UsageError("--all and --kind cannot be used together")
    if with_passwords and not everything:
        raise UsageError("--with-passwords needs --all")
    counts: Counter[str] = Counter()
    with Library.required(Config.load()) as library, destination(output, spare=library.database.name) as file:
        library.refresher.on_progress = RefreshProgress()
        library.refresher.for_export(kind_of(kind))
        if everything:
            _make_private(file)
            lines = dump(library, with_passwords=with_passwords)
        else:
            documents = library.records.documents(kind_of(kind))
            lines = (("record", safe_line(document.encode())) for document in documents)
        for line_type, line in lines:
            file.write(line)
            counts[line_type] += 1
    say(f"Exported {in_words(counts)} from {library.database.name}.")
    if counts[PSEUDONYM_KEY]:
        say("Keep this export secret: with its pseudonym key, anyone can test a guessed name.", "yellow")
    if counts["user"] and not with_passwords:
        say("Users' passwords are left out. To move them too, add --with-passwords here and to `import`.")


def in_words(counts: Mapping[str, int]) -> str:
    found = {noun: counts.get(name, 0) for name, noun in _NOUNS.items()}
    return ", ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in found.items() if n or noun == "record")


def _make_private(file: IO[bytes]) -> None:
    """Also a file that the shell opened. Not every file system has modes."""
    with suppress(OSError):
        if hasattr(os, "fchmod") and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            os.fchmod(file.fileno(), 0o600)
