"""Measures how many dev jokes get each written field. Nothing is fitted: `python -m training.satire_writing`."""

import re
from collections import Counter
from statistics import fmean

from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse
from training.labelled import rows


def _folded(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def coverage(headlines: list[str], *, on_satire_site: bool) -> dict[str, float]:
    """A premise is a headline's own if no other gets it, and it does not hold the headline word for word."""
    judge = load_classifier("builtin")
    found = {text: analyse(Subject(text, on_satire_site=on_satire_site), judge) for text in headlines}
    uses = Counter(analysis.absurd_premise for analysis in found.values())
    return {
        "own_premise": fmean(
            (premise := analysis.absurd_premise) is not None
            and uses[premise] == 1
            and _folded(text) not in _folded(premise)
            for text, analysis in found.items()
        ),
        "premise": fmean(bool(analysis.absurd_premise) for analysis in found.values()),
        "angle": fmean(bool(analysis.satire_angle) for analysis in found.values()),
        "twist": fmean(bool(analysis.dramatic_twist) for analysis in found.values()),
        "all_notes": fmean(all(dict(analysis.adaptation_notes).values()) for analysis in found.values()),
    }


def main() -> None:
    for name in ("satire/outlets.dev.jsonl.gz", "editorial/satire.dev.jsonl"):
        headlines = list(dict.fromkeys(row["text"] for row in rows(name) if row.get("satire", True)))
        for known in (False, True):
            shares = coverage(headlines, on_satire_site=known)
            listed = ", ".join(f"{field} {share:.3f}" for field, share in shares.items())
            print(f"{name}, {len(headlines)} jokes, site {'known' if known else 'unknown'}: {listed}")


if __name__ == "__main__":
    main()
