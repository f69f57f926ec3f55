"""Check `report`: compare the rendered documents with the run's records."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from satirescout.core.json_values import as_number, as_object, as_text
from satirescout.rubrics.model import Fault, ReportFacts, Skip, Verdict
from satirescout.rubrics.trend.outline import Passage, Section, link_key, read_outline
from satirescout.rubrics.trend.row import FEW_SLIPS, PLATFORMS, Row
from satirescout.rubrics.values import start_tags

REPORT_POINTS = {
    "array": 1.5,
    "table": 1,
    "platforms": 2,
    "highlights": 1,
    "takeaways": 1,
    "links": 3,
    "page": 0.5,
}
# A longer name comes before the name that it contains.
_TITLES = {
    "TikTok": "tiktok",
    "Instagram Reels": "instagram_reels",
    "Instagram": "instagram",
    "YouTube Shorts": "youtube_shorts",
    "YouTube": "youtube",
    "X": "x",
    "Pinterest": "pinterest",
    "Google Trends": "google_trends",
}
_TITLE = re.compile(rf"\b(?:{'|'.join(_TITLES)})\b", re.ASCII)
_INSIGHTS = {"highlights": ("Regional highlights", "地区亮点"), "takeaways": ("Takeaways", "要点")}
_COMPARED = ("trend_id", "platform", "region", "name", "rank", "views_or_posts", "growth_7d", "source_url")
_LINKING = frozenset({"src", "href", "rel"})


class ReportTally:
    def __init__(self) -> None:
        self._records: Counter[tuple[object, ...]] = Counter()
        self._links: defaultdict[str, set[str]] = defaultdict(set)
        self._names: set[str] = set()

    def see(self, row: Row) -> None:
        self._records[_fingerprint(row.raw)] += 1
        links = self._links[row.platform if row.platform and row.platform in PLATFORMS else ""]
        if row.link and row.url:
            links.add(link_key(row.link))
        if row.name:
            self._names.add(" ".join(row.name.split()))

    def verdicts(self, report: ReportFacts | None) -> dict[str, Verdict]:
        verdicts: dict[str, Verdict] = dict.fromkeys(REPORT_POINTS, Skip("no rendered report is in evidence"))
        if report is None:
            return verdicts
        if report.json_text is not None:
            verdicts["array"] = self._array(report.json_text)
        if report.html is not None:
            verdicts["page"] = self._page(report.html)
        if report.markdown is not None:
            outline = read_outline(report.markdown)
            by_platform = _platform_sections(outline)
            verdicts["table"] = _table(outline)
            verdicts["links"] = self._traceable(by_platform)
            verdicts |= {part: self._insight(outline, titles) for part, titles in _INSIGHTS.items()}
            platforms = verdicts["platforms"] = self._platforms(by_platform)
            summed_up = any(section.paragraphs for sections in by_platform.values() for section in sections)
            if verdicts["takeaways"] and not summed_up:
                platforms.append(Fault("`report.markdown` has neither summaries nor takeaways", ceiling=5))
        return verdicts

    def _array(self, text: str) -> list[Fault]:
        try:
            rows = json.loads(text)
        except (ValueError, RecursionError):
            rows = None
        if not isinstance(rows, list):
            return [Fault("`report.json_text` is not a JSON array", 1.5)]
        found = Counter(map(_fingerprint, rows))
        causes = {
            "lacks or alters records": self._records - found,
            "has rows that are no record": found - self._records,
        }
        return [
            Fault(f"`report.json_text` {cause} ({off.total()})", 1) for cause, off in causes.items() if off
        ]

    def _page(self, html: str) -> list[Fault]:
        loaded, linked = set(), set()
        for tag, attributes in start_tags(html, _LINKING):
            loaded.add(attributes.get("src"))
            if tag == "link" and "stylesheet" in attributes.get("rel", "").lower():
                loaded.add(attributes.get("href"))
            elif tag == "a":
                linked.add(link_key(attributes.get("href", "")))
        faults = []
        if any(not address.startswith("data:") for address in loaded if address is not None):
            faults.append(Fault("`report.html` loads another file, so it is not self-contained", 0.5))
        return faults + [
            Fault(f"`report.html` links to no `source_url` of {platform or 'an unknown platform'}", 0.5)
            for platform, links in self._links.items()
            if linked.isdisjoint(links)
        ]

    def _platforms(self, by_platform: dict[str, list[Section]]) -> list[Fault]:
        faults = []
        share = REPORT_POINTS["platforms"] / len(self._links)
        if "" in self._links:
            faults.append(Fault("`report.markdown` can have no section for an unknown `platform`", share))
        for title, platform in _TITLES.items():
            if platform not in self._links:
                continue
            if not (sections := by_platform.get(platform)):
                faults.append(Fault(f"`report.markdown` has no section for {title}", max(1, share)))
                continue
            if not any(section.paragraphs for section in sections):
                faults.append(Fault(f"`report.markdown` has no summary for {title}", max(0.5, share / 2)))
            if not any(section.rows for section in sections):
                faults.append(Fault(f"`report.markdown` has no top trends for {title}", max(0.5, share / 2)))
        return faults

    def _traceable(self, by_platform: dict[str, list[Section]]) -> list[Fault]:
        traced = [
            not row.links.isdisjoint(self._links.get(platform, ()))
            for platform, sections in by_platform.items()
            for section in sections
            for row in section.rows
        ]
        if not traced:
            return [Fault("`report.markdown` has no platform table, so no row links to a `source_url`", 3)]
        if not (lost := traced.count(False)):
            return []
        message = f"`report.markdown` has rows that link to no `source_url` of their platform ({lost} of {len(traced)})"
        return [Fault(message, 1 + 2 * lost / len(traced), ceiling=7 if lost > FEW_SLIPS else 9)]

    def _insight(self, outline: list[Section], titles: tuple[str, str]) -> list[Fault]:
        starts = [place for place, section in enumerate(outline) if _is_titled(section, titles)]
        if not starts:
            return [Fault(f'`report.markdown` has no heading "{titles[0]}"', 1)]
        passages = [
            each for section in _under(outline, starts[0]) for each in (*section.paragraphs, *section.rows)
        ]
        if self._names_a_row(passages):
            return []
        return [Fault(f'`report.markdown` names no trend of the run under "{titles[0]}"', 1)]

    def _names_a_row(self, passages: list[Passage]) -> bool:
        if any(not each.links.isdisjoint(links) for each in passages for links in self._links.values()):
            return True
        text = " ".join(word for each in passages for word in each.text.split())
        found = (name for name in self._names if name in text)
        return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.ASCII) for name in found)


def _table(outline: list[Section]) -> list[Fault]:
    if not any(section.rows for section in outline):
        return [Fault("`report.markdown` has no table", 1)]
    if ragged := sum(section.ragged_rows for section in outline):
        return [
            Fault(f"`report.markdown` has table rows with more or fewer cells than the head ({ragged})", 1)
        ]
    return []


def _platform_sections(outline: list[Section]) -> dict[str, list[Section]]:
    """A heading that names one platform claims its subsections, except under the highlights or takeaways."""
    found: defaultdict[str, list[Section]] = defaultdict(list)
    above: list[tuple[int, str | None]] = []
    for section in outline:
        above = [each for each in above if each[0] < section.level]
        owner = above[-1][1] if above else None
        named = set(_TITLE.findall(section.title))
        if section.level > 1 and not named and any(_is_titled(section, each) for each in _INSIGHTS.values()):
            owner = ""
        elif owner != "" and len(named) == 1 and section.level in (2, 3):
            owner = _TITLES[named.pop()]
        above.append((section.level, owner))
        if owner:
            found[owner].append(section)
    return found


def _is_titled(section: Section, titles: tuple[str, str]) -> bool:
    return any(title.casefold() in section.title.casefold() for title in titles)


def _under(outline: list[Section], start: int) -> Iterator[Section]:
    yield outline[start]
    for section in outline[start + 1 :]:
        if section.level <= outline[start].level:
            return
        yield section


def _fingerprint(record: object) -> tuple[object, ...]:
    values = map(as_object(record).get, _COMPARED)
    return tuple(as_text(value) or as_number(value) for value in values)
