import json

import pytest
from jsonschema import Draft202012Validator


@pytest.mark.parametrize("kind", ["reddit", "satire", "trend"])
def test_real_output_fits_the_printed_schema_and_a_missing_key_does_not(command, sample_outputs, kind):
    validator = Draft202012Validator(json.loads(command("satirescout", "schema", kind).stdout))
    records = sample_outputs[kind].records
    assert [error.message for record in records for error in validator.iter_errors(record)] == []
    assert not validator.is_valid({name: value for name, value in records[0].items() if name != "notes"})
    assert not validator.is_valid({**records[0], "grade": None})
