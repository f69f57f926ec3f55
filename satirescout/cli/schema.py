"""`satirescout schema`: print the JSON Schema of a kind of record."""

from typing import Annotated

import typer

from satirescout.cli.options import AlwaysJson, kind_of


def schema(
    kind: Annotated[str, typer.Argument(help="A kind of record, such as reddit or story.")],
    _json: AlwaysJson = False,
) -> None:
    """Print the JSON Schema of a record."""
    from satirescout.cli.output import emit_json
    from satirescout.records.schema import schema_of

    emit_json(schema_of(str(kind_of(kind))))
