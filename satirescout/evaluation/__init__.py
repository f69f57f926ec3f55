"""Measuring SatireScout: the question-and-answer harness, golden sets, fault drills and the benchmark."""
