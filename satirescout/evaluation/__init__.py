"""Evaluate SatireScout: the question-and-answer harness, golden sets, fault injection and the benchmark."""
