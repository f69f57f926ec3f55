"""Standard error, on which scraped text is only ever text."""

import re

from rich.console import Console
from rich.text import Text

# C0 and C1 controls, and the marks that reorder what follows them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")


def error_console() -> Console:
    return Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    return Text(_CONTROLS.sub(" ", text), style=style)


def show_error(message: str) -> None:
    error_console().print(plain("error: ", "bold red") + plain(message))
