"""`satirescout import`: load a feed or a full export into the library."""

from pathlib import Path
from typing import Annotated

import typer

from satirescout.cli.export import in_words
from satirescout.cli.options import Json
from satirescout.core.errors import ExitStatus


def import_(
    file: Annotated[Path, typer.Argument(help="An export or a crawl's feed, or - for standard input.")],
    keep_key: Annotated[
        bool, typer.Option("--keep-key", help="Keep this library's pseudonym key, and ignore the file's.")
    ] = False,
    with_passwords: Annotated[
        bool, typer.Option("--with-passwords", help="Let the file's users log in with its password hashes.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Load an export or a crawl's feed into the library."""
    from satirescout.cli.output import emit_json, say
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.library.transfer.load import load

    with Library.required(Config.load()) as library:
        loaded = load(library, file, keep_key=keep_key, with_passwords=with_passwords)
        locked_out = [user.name for user in library.users.all() if not user.password_hash]
    say(
        f"Imported {in_words(loaded.read)} into {library.database.name}. New records: {loaded.new_records:,}."
    )
    if loaded.read["user"] and locked_out:
        say(
            f"These cannot log in until `satirescout users add NAME` sets a password: {', '.join(locked_out)}"
        )
    if loaded.bad_rows:
        say(f"Skipped {loaded.bad_rows:,} bad row{'s' * (loaded.bad_rows != 1)}:", "yellow")
        for row in loaded.first_bad_rows:
            say(f"  row {row.number}: {row.cause}")
        if unnamed := loaded.bad_rows - len(loaded.first_bad_rows):
            say(f"  and {unnamed:,} more")
    if loaded.cut_short:
        say(loaded.cut_short, "yellow")
    if as_json:
        counts = {f"{name}s": loaded.read[name] for name in ("record", "mark", "observation", "run")}
        faults = {"bad_rows": loaded.bad_rows, "cut_short": bool(loaded.cut_short)}
        emit_json({**counts, "new_records": loaded.new_records, **faults})
    if loaded.bad_rows or loaded.cut_short:
        raise typer.Exit(ExitStatus.PARTIAL)
