"""`satirescout export`."""

from typing import Annotated

import typer

from satirescout.cli.options import AlwaysJson, Kind, Output


def export(
    kind: Annotated[Kind | None, typer.Option(case_sensitive=False, help="Only this kind of record.")] = None,
    output: Output = None,
    _json: AlwaysJson = False,
) -> None:
    """Write every stored record as JSONL."""
    from satirescout.cli.output import destination, say
    from satirescout.config import Config
    from satirescout.files.json_lines import safe_line
    from satirescout.library.library import Library

    count = 0
    with Library.required(Config.load()) as library, destination(output, spare=library.database.name) as file:
        for document in library.shelf.documents(kind and kind.of_record):
            file.write(safe_line(document.encode()))
            count += 1
    say(f"Exported {count:,} record{'s' * (count != 1)} from {library.database.name}.")
