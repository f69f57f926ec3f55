"""Backtest forecast rules on real Google and YouTube series, and ship any that beats "no change"."""

import gzip
import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.trends.forecast import Rule
from training.artefacts import MODELS, write_card
from training.labelled import LABELLED, fold_of

SERIES = LABELLED.parent / "corpus" / "trends"
PARTS = ["models/forecast.json"]
CREDIT = (
    "Measured on Google Trends series recorded by GeneralMills/pytrends (Apache-2.0) and on YouTube chart "
    "view counts collected by PARKJAEHYEONG922/youtube-trending-data (no licence stated)."
)
STEPS = [step / 20 for step in range(1, 20)]

Views = dict[int, tuple[datetime, int]]
"""A video's time of capture and lifetime views, by the day's ordinal."""


class Case(NamedTuple):
    growth: float
    outcome: float


def error(rule: Rule, cases: Sequence[Case]) -> float:
    """Mean absolute log error: twice too high and half too low cost the same."""
    return fmean(abs(math.log(rule.predict(case.growth) / case.outcome)) for case in cases)


def candidates(cases: Sequence[Case]) -> list[Rule]:
    """Fitted to `cases`, simplest first, so that a tie goes to the simpler."""

    def best(name: str, exponents: Sequence[float]) -> Rule:
        return min((Rule(name, exponent=power) for power in exponents), key=lambda rule: error(rule, cases))

    return [
        Rule("no change"),
        Rule("same growth again", exponent=1.0),
        best("damped growth", STEPS),
        best("partial rebound", [-step for step in STEPS]),
        Rule("typical decay", level=round(median(case.outcome for case in cases), 4)),
    ]


def google_cases(path: Path) -> list[Case]:
    """Every three points in a row of every term, in order of time."""
    text = path.read_text(encoding="utf-8")
    points = json.loads(text[text.index("{") :])["default"]["timelineData"]
    values = [point["value"] for point in points if not point.get("isPartial")]
    return [
        Case(this / last, following / this)
        for three in zip(values, values[1:], values[2:], strict=False)
        for last, this, following in zip(*three, strict=True)
        if last and this and following
    ]


def youtube_views(folder: Path) -> dict[str, Views]:
    videos: defaultdict[str, Views] = defaultdict(dict)
    for path in sorted(folder.glob("series_*.jsonl.gz")):
        for row in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            at = datetime.fromisoformat(row["captured_at"])
            videos[row["videoId"]][at.toordinal()] = (at, row["viewCount"])
    return dict(videos)


def youtube_cases(views: Views, span: int, ahead: int) -> Iterator[Case]:
    """The gain over `span` days, `ahead` days on. Growth so far is compounded to that horizon."""
    for today in sorted(views):
        ends = (today - span, today, today + ahead)
        if all(end in views and end - span in views for end in ends):
            last, this, later = (views[end][1] - views[end - span][1] for end in ends)
            if min(last, this, later) > 0:
                yield Case((this / last) ** (ahead / span), later / this)


def _halves(videos: dict[str, Views], span: int, ahead: int) -> tuple[list[Case], list[Case]]:
    halves: tuple[list[Case], list[Case]] = ([], [])
    for video, views in videos.items():
        halves[fold_of(video, 2)].extend(youtube_cases(views, span, ahead))
    return halves


def backtest(series: Path) -> tuple[dict[str, Rule], dict[str, Figure]]:
    """Return the rule for each kind of series that has one, and every candidate's error."""
    weekly = google_cases(series / "google" / "multiline_weekly_5y.txt")
    earlier, later = weekly[: len(weekly) // 2], weekly[len(weekly) // 2 :]
    daily = google_cases(series / "google" / "multiline_daily.txt")
    videos = youtube_views(series / "youtube")
    trials = {
        "google_weekly": (earlier, later, "fitted on the earlier half of the weeks"),
        "google_daily": (earlier, daily, "a day ahead; fitted on the earlier half of the weekly series"),
        "youtube_week": (*_halves(videos, 1, 7), "a day's gain a week on; fitted on the other videos"),
        "youtube_2_days": (*_halves(videos, 2, 2), "the next two days' gain; fitted on the other videos"),
    }
    winners, figures, proven = {}, {}, set()
    for trial, (fit, held_out, method) in trials.items():
        rules = candidates(fit)
        winners[trial] = min(rules, key=lambda rule: error(rule, fit))
        if error(winners[trial], held_out) < error(rules[0], held_out):
            proven.add(trial)
        for rule in rules:
            fitted = f"mean absolute log error; {method}, where it was {error(rule, fit):.3f}"
            figures[f"{trial}_{rule.name.replace(' ', '_')}"] = Figure(
                value=round(error(rule, held_out), 4),
                dataset=trial.replace("_", " "),
                rows=len(held_out),
                method=fitted + ("; chosen" if rule is winners[trial] else ""),
            )
    # Only the trials that look a week ahead decide; the others are cross-checks.
    deciding = {"interest": "google_weekly", "counter": "youtube_week"}
    return {kind: winners[trial] for kind, trial in deciding.items() if trial in proven}, figures


def main() -> None:
    if not SERIES.is_dir():
        raise SystemExit(f"error: no trend series in {SERIES}; they belong beside the LABELLED folder")
    winners, figures = backtest(SERIES)
    content = json.dumps({kind: asdict(rule) for kind, rule in winners.items()}, indent=2)
    (MODELS / "forecast.json").write_text(content + "\n", encoding="utf-8")
    write_card("forecast", PARTS, CREDIT, figures)


if __name__ == "__main__":
    main()
