"""Text of several lines, made safe for a terminal."""

import re

# C0 and C1 controls but for tabs and line ends, and the marks that reorder what follows them.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", text)
