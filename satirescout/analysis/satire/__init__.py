"""Analyse satire: whether a text is a joke, what the joke is, and how it would play."""
