"""Offer every parser of an outside service as a target, for the fuzzer and the property tests."""
