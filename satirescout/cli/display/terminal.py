"""Write to standard error, with markup and control codes in scraped text made harmless."""

from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from satirescout.core.files.sanitize import on_one_line


def error_console() -> Console:
    return Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    return Text(on_one_line(text), style=style)


def duration(seconds: float) -> str:
    if seconds >= 6000:
        return f"{seconds / 3600:.1f} h"
    return f"{seconds / 60:.0f} min" if seconds >= 100 else f"{max(1, seconds):.0f} s"


def kept_and_dropped(kept: int, drops: Mapping[str, int]) -> str:
    reasons = ", ".join(
        f"{count} {reason}" for reason, count in sorted(drops.items(), key=lambda drop: -drop[1])
    )
    return f"Kept {kept}, dropped {sum(drops.values())}" + (f" ({reasons})" if drops else "")


def show_error(message: str) -> None:
    error_console().print(plain("error: ", "bold red") + plain(message))
