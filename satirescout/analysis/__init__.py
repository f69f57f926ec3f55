"""Analyse text: masking, safety flags, scores, themes, story cards and search terms."""
