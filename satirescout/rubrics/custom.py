"""Turn a team's own rubric into one that the graders run."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from satirescout.core import plugins
from satirescout.core.json_values import as_object
from satirescout.rubrics.model import Dimension, Fault, Part, Rubric, Skip, Verdict
from satirescout.rubrics.reddit import REDDIT


def _verdict(check: plugins.Check, record: Mapping[str, Any]) -> Verdict:
    try:
        share = check.test(record)
    except Exception as error:
        # A grader takes any JSON without raising. The error's text could quote the record.
        return Skip(f"the check `{check.name}` raised {type(error).__name__}")
    if share is None:
        return Skip(f"the check `{check.name}` could not judge it")
    if not isinstance(share, int | float) or not 0 <= share <= 1:
        return Skip(f"the check `{check.name}` must return a bool, a number from 0 to 1, or None")
    return (
        [Fault(check.message or f"The check `{check.name}` was missed", 100 * (1 - share))]
        if share < 1
        else []
    )


def custom_rubric(rubric: plugins.Rubric) -> Rubric[Mapping[str, Any]]:
    return Rubric(
        name=rubric.name,
        target=rubric.target,
        # Meeting a team's own target must never earn the last letter.
        letters=(*REDDIT.letters[:2], ("pass", min(rubric.target, REDDIT.letters[2][1])), REDDIT.letters[3]),
        dimensions=tuple(
            Dimension(check.name, check.weight, (Part(check.name, 100, partial(_verdict, check)),))
            for check in rubric.checks
        ),
        view=lambda record, reference, context: as_object(record),
        kinds=tuple(rubric.kinds),
    )
