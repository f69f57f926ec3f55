"""`satirescout schema`: print the JSON Schema of a kind of record."""

from typing import Annotated

import typer

from satirescout.cli.options import AlwaysJson, Kind


def schema(kind: Annotated[Kind, typer.Argument(case_sensitive=False)], _json: AlwaysJson = False) -> None:
    """Print the JSON Schema of a record."""
    from satirescout.cli.output import emit_json
    from satirescout.records.schema import schema_of

    emit_json(schema_of(kind.of_record))
