"""Report ratios, their spread and their targets, as Markdown."""

import math
import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HEADER = "| Work | Baseline | Figure | Baseline's | Ratio (range) | Target | Result |\n" + "|---" * 7 + "|"


@dataclass(frozen=True)
class Result:
    """`figures[n]` and `baselines[n]` were measured side by side, so each pair gives one ratio."""

    work: str
    baseline: str
    unit: str
    figures: list[float]
    baselines: list[float]
    at_least: float | None = None
    at_most: float | None = None

    def line(self) -> str:
        ratios = [figure / base for figure, base in zip(self.figures, self.baselines, strict=True)]
        if any(map(math.isnan, ratios)):
            return f"| {self.work} | {self.baseline} | | | | | lost in start-up noise: raise --scale |"
        ratio = median(ratios)
        spread = f"{min(ratios):.2f}-{max(ratios):.2f}" if len(ratios) > 1 else "one run"
        target = verdict = ""
        if self.at_least is not None:
            target, verdict = f"at least {self.at_least:g}x", "met" if ratio >= self.at_least else "short"
        if self.at_most is not None:
            target, verdict = f"at most {self.at_most:g}x", "met" if ratio <= self.at_most else "short"
        raw = [f"{_rounded(median(values))} {self.unit}" for values in (self.figures, self.baselines)]
        return (
            f"| {' | '.join([self.work, self.baseline, *raw, f'{ratio:.2f}x ({spread})', target, verdict])} |"
        )


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f} at the start"
    )
