"""The nearest valid name, for error messages."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggest(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    nearest = get_close_matches(word.lower(), choices, n=1, cutoff=0.5)
    listed = f"choose from {', '.join(choices)}"
    return f"did you mean {nearest[0]}? Or {listed}" if nearest else listed
