"""Text made safe for a terminal."""

import re

# C0 and C1 controls but for tabs and line ends, and the marks that reorder what follows them.
_OBEYED = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"
_CONTROLS = re.compile(f"[{_OBEYED}]|\r(?!\n)")
_CONTROLS_AND_BREAKS = re.compile(f"[{_OBEYED}\t\n\r\u2028\u2029]+")


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def on_one_line(text: str) -> str:
    return _CONTROLS_AND_BREAKS.sub(" ", text)
