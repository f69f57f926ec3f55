"""Checks a request against a service's OpenAPI description."""

import json


def assert_follows_spec(seen, spec_file, path):
    spec = json.loads(spec_file.read_text())
    assert spec["servers"][0]["url"].endswith(seen.host)
    shared = spec.get("components", {}).get("parameters", {})
    declared = [
        shared[entry["$ref"].rpartition("/")[2]] if "$ref" in entry else entry
        for entry in spec["paths"][path][seen.method.lower()]["parameters"]
    ]
    parameters = {entry["name"]: entry for entry in declared if entry["in"] == "query"}
    for name, entry in parameters.items():
        assert not entry["required"] or name in seen.query or name.lower() in seen.headers
    for name, value in seen.query.items():
        schema = parameters[name]["schema"]
        assert value in schema.get("enum", [value])
        if "items" in schema:
            assert set(value.split(",")) <= set(schema["items"]["enum"])
        if "maximum" in schema:
            assert schema["minimum"] <= int(value) <= schema["maximum"]
