"""Generate the JSON Schema of each kind of record as it is written."""

from typing import Any

from satirescout.records.kinds import KINDS

# These are None only on a record's way through the pipelines.
_ALWAYS_FILLED = ("drama", "safety", "grade")


def schema_of(kind: str) -> dict[str, Any]:
    schema = KINDS[kind].model_json_schema(mode="serialization")
    for shape in (schema, *schema["$defs"].values()):
        # A missing value is null, never an absent key.
        shape["required"] = list(shape["properties"])
    for name in set(_ALWAYS_FILLED) & set(schema["properties"]):
        schema["properties"][name] = schema["properties"][name]["anyOf"][0]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
