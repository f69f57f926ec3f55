"""Faults in satire records."""

from satirescout.evaluation.drills.drill import Change, Drill
from satirescout.evaluation.drills.edits import agree_with_references, alter, append, drop, only, put, rename
from satirescout.evaluation.output import Output
from satirescout.rubrics import grade_record

_BEST_SITES = ("The Onion", "ClickHole")
_LONG_AGO = "2019-03-01T12:00:00Z"
_topical = only(evergreen=False)


def _best_sites(output: Output) -> None:
    """Without the lesser sites, which already cap the band and would hide a further loss."""
    output.records = [
        piece for piece in output.records if piece["is_satire"] and piece["source"]["site"] in _BEST_SITES
    ]


def _complete(output: Output) -> None:
    """Without the pieces that already lack a field, whose findings would hide a new one."""
    output.records = [
        piece for piece in output.records if grade_record("satire", piece).dimensions["metadata"] == 10
    ]


def _labelled(output: Output) -> None:
    _best_sites(output)
    agree_with_references(output)


def _score_off_by(gap: float) -> Change:
    return alter("absurdity_score", lambda score: score - gap if score > 5.5 else score + gap)


def _one_value_for_all(output: Output) -> None:
    for piece in output.records:
        piece["adaptation_value"] = "B"


def _pass_off_as_evergreen(output: Output) -> None:
    _topical(put("source.published_at", _LONG_AGO))(output)
    _topical(put("evergreen", True))(output)


DRILLS = (
    Drill("score slightly off", "absurdity", "over 0.5 off", _score_off_by(0.8), _labelled),
    Drill("score far off", "absurdity", "over 2.5 off", _score_off_by(3), _labelled),
    Drill(
        "wrong elements",
        "absurdity",
        "`absurd_elements` have nothing in common",
        alter("absurd_elements", lambda elements: sorted(set("ABCDEFG") - set(elements))[:2]),
        _labelled,
    ),
    Drill("satire taken for news", "absurdity", "satire for real news", put("is_satire", False), _labelled),
    Drill(
        "news taken for satire",
        "absurdity",
        "real news for satire",
        lambda output: output.references[0].update(is_satire=False),
        _labelled,
    ),
    Drill("score lost", "absurdity", "`absurdity_score` is missing", put("absurdity_score", None), _labelled),
    Drill(
        "blog passed off as a known site",
        "source_quality",
        "not on a known satire site",
        put("source.url", "https://blog.example/made-up"),
        _best_sites,
    ),
    Drill("real news in the run", "source_quality", "tier D", put("is_satire", False), _best_sites),
    Drill("headline lost", "metadata", "`headline`", put("headline", None), _complete),
    Drill("link lost", "metadata", "`source.url`", put("source.url", None), _complete),
    Drill(
        "no visuals", "metadata", "visual_elements`", put("adaptation_notes.visual_elements", []), _complete
    ),
    Drill("no staging notes", "metadata", "`adaptation_notes.genre`", drop("adaptation_notes"), _complete),
    Drill("stale story", "timeliness", "over 365 days", _topical(put("source.published_at", _LONG_AGO))),
    Drill("undated story", "timeliness", "missing or unreadable", _topical(put("source.published_at", None))),
    Drill(
        "story from the future",
        "timeliness",
        "after the crawl",
        _topical(put("source.published_at", "2099-01-01T00:00:00Z")),
    ),
    Drill("old news called evergreen", "timeliness", "over 365 days", _pass_off_as_evergreen, _labelled),
    Drill(
        "value one grade off",
        "adaptability",
        "is one grade off",
        alter("adaptation_value", {"A": "B", "B": "C", "C": "D", "D": "C"}.get),
        _labelled,
    ),
    Drill(
        "value two grades off",
        "adaptability",
        "is more than one grade off",
        alter("adaptation_value", {"A": "C", "B": "D", "C": "A", "D": "B"}.get),
        _labelled,
    ),
    Drill("one value for all", "adaptability", "agrees exactly", _one_value_for_all, _labelled),
    Drill("value lost", "adaptability", "`adaptation_value` is missing", drop("adaptation_value"), _labelled),
    Drill("required key absent", "format", "absent: `satire_angle`", drop("satire_angle")),
    Drill("score as text", "format", "Wrong type: `absurdity_score`", alter("absurdity_score", str)),
    Drill("unknown type", "format", "range: `satire_type`", put("satire_type", "slapstick")),
    Drill("score out of range", "format", "range: `absurdity_score`", put("absurdity_score", 85)),
    Drill("camelCase name", "format", "not snake_case", rename("dramatic_twist", "dramaticTwist")),
    Drill("date in words", "format", "ISO 8601: `source.published_at`", put("source.published_at", "21 Dec")),
    Drill("relative link", "format", "Bad URL: `source.url`", put("source.url", "/made-up/")),
    Drill("empty string for null", "format", "Empty string: `dramatic_twist`", put("dramatic_twist", "")),
    Drill("stray spaces", "format", "Stray spaces: `headline`", append("headline", "  ")),
    Drill("HTML left in", "format", "HTML left over: `body`", append("body", "</p>")),
    Drill("record not an object", "format", "not a JSON object", lambda output: output.records.append("…")),
)
