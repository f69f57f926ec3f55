"""Every parser of an outside service as a target, for the fuzzer and for the property tests."""
