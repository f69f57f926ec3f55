"""Check `resilience`: gaps are admitted, no metric is invented, links are kept, and the crawl does not loop."""

from collections import Counter

from satirescout.core.json_values import as_array, as_object, as_text
from satirescout.rubrics.model import Fault, RunFacts
from satirescout.rubrics.trend.row import FEW_SLIPS, Row
from satirescout.rubrics.values import strings_in

_MOST_REPEATS = 10


def check_fallbacks(row: Row) -> list[Fault]:
    faults = [*_hidden_gaps(row), *_inventions(row)]
    if row.url is None:
        faults.append(Fault("`source_url` is lost", 4))
    return faults


def _hidden_gaps(row: Row) -> list[Fault]:
    faults = []
    is_low = row.top.get("confidence") == "low"
    notes = " ".join(strings_in([row.top.get("notes"), row.top.get("note")]))
    for name, value in (("views_or_posts", row.volume), ("growth_7d", row.growth)):
        if value is not None:
            continue
        if name not in row.top or row.top[name] is not None:
            faults.append(Fault(f"`{name}` holds no number, and is not null", 2))
        if not is_low:
            faults.append(Fault(f"`{name}` is unknown, but `confidence` is not low", 1))
        if name not in notes:
            faults.append(Fault(f"`{name}` is unknown, and no note names it", 1))
    if row.region is None:
        faults.append(Fault('`region` is empty, and not "UNKNOWN"', 1))
    if not isinstance(row.top.get("related_hashtags"), list):
        faults.append(Fault("`related_hashtags` is no list; a gap should be []", 1))
    if as_text(row.top.get("mirror_url")) and not is_low:
        faults.append(Fault("`mirror_url` shows a third party's copy, but `confidence` is not low", 2))
    return faults


def _inventions(row: Row) -> list[Fault]:
    """Another scraper need not have `unit` or `growth_basis`, but a record that has them must fill them."""
    faults = []
    basis = row.top.get("growth_basis")
    if row.volume is not None:
        if row.platform == "pinterest":
            faults.append(Fault("`views_or_posts` is filled, though Pinterest gives only an index", 4))
        elif "unit" in row.top and not row.top["unit"]:
            faults.append(Fault("`views_or_posts` has no `unit` to say what was counted", 3))
    if row.growth is not None:
        if not basis and "growth_basis" in row.top:
            faults.append(Fault("`growth_7d` has no `growth_basis` to say how it was got", 4))
        elif not basis and row.growth in (0, 1):
            faults.append(Fault("`growth_7d` is exactly 0 or 1 with no `growth_basis`: it should be null", 4))
        elif row.platform == "google_trends" and basis == "source_change":
            faults.append(Fault("`growth_7d` claims a weekly change, but Google states only a spike", 4))
    return faults


class InventionTally:
    def __init__(self) -> None:
        self._records = self._invented = self._invented_or_lost = 0

    def see(self, row: Row) -> None:
        invented = bool(_inventions(row))
        self._records += 1
        self._invented += invented
        self._invented_or_lost += invented or row.url is None

    def verdict(self) -> list[Fault]:
        if self._invented > max(FEW_SLIPS, self._records / 2):
            cause, count, ceiling = "`views_or_posts` or `growth_7d` is mostly made up", self._invented, 5
        elif self._invented_or_lost > FEW_SLIPS:
            cause, count, ceiling = (
                "A metric is often made up, or `source_url` lost",
                self._invented_or_lost,
                7,
            )
        else:
            return []
        return [Fault(f"{cause} ({count} of {self._records} records)", ceiling=ceiling)]


class LoopTally:
    def __init__(self) -> None:
        self._requests: Counter[int] = Counter()

    def see(self, entry: object) -> None:
        request = as_object(as_object(entry).get("request"))
        if url := as_text(request.get("url")):
            self._requests[hash((url, as_text(as_object(request.get("postData")).get("text"))))] += 1

    def verdict(self, run: RunFacts) -> list[Fault]:
        # A request that names no region may be made, and retried, once for each.
        regions = len(as_array((run.arguments or {}).get("region"))) or 1
        most = max(self._requests.values(), default=0)
        if most <= _MOST_REPEATS * regions:
            return []
        return [Fault(f"The crawl loops: one `request.url` and body was sent {most} times", 7)]
