"""Faults in satire records."""

from satirescout.evaluation.fault_injection.edits import (
    agree_with_references,
    alter,
    append,
    drop,
    only,
    put,
    random_letters,
    rename,
)
from satirescout.evaluation.fault_injection.fault import GATE, Change, InjectedFault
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


def _premise_of_another(output: Output) -> None:
    output.records[0]["absurd_premise"] = f"A far-fetched claim: “{output.records[-1]['headline']}”."


def _disown(output: Output) -> None:
    """With no engine named and no reference, two dimensions go unscored."""
    for piece in output.records:
        del piece["engine"]


FAULTS = (
    InjectedFault("score slightly off", "absurdity", "over 0.5 off", _score_off_by(0.8), _labelled),
    InjectedFault("score far off", "absurdity", "over 2.5 off", _score_off_by(3), _labelled),
    InjectedFault(
        "wrong elements",
        "absurdity",
        "`absurd_elements` have nothing in common",
        alter("absurd_elements", lambda elements: sorted(set("ABCDEFG") - set(elements))[:2]),
        _labelled,
    ),
    InjectedFault(
        "satire taken for news", "absurdity", "satire for real news", put("is_satire", False), _labelled
    ),
    InjectedFault(
        "news taken for satire",
        "absurdity",
        "real news for satire",
        lambda output: output.references[0].update(is_satire=False),
        _labelled,
    ),
    InjectedFault(
        "score lost", "absurdity", "`absurdity_score` is missing", put("absurdity_score", None), _labelled
    ),
    InjectedFault(
        "blog passed off as a known site",
        "source_quality",
        "not on a known satire site",
        put("source.url", "https://blog.example/made-up"),
        _best_sites,
    ),
    InjectedFault("real news in the run", "source_quality", "tier D", put("is_satire", False), _best_sites),
    InjectedFault("headline lost", "metadata", "`headline`", put("headline", None), _complete),
    InjectedFault(
        "headline of random letters",
        "metadata",
        "`headline` is not language",
        alter("headline", random_letters),
        _complete,
    ),
    InjectedFault(
        "angle of one letter",
        "metadata",
        "`satire_angle` is not language",
        put("satire_angle", "x"),
        _complete,
    ),
    InjectedFault(
        "ungrammatical premise",
        "metadata",
        "`absurd_premise` is ungrammatical",
        put("absurd_premise", "For a 60% of dentists, being think about a lunch is treated as news."),
        _complete,
    ),
    InjectedFault(
        "premise of another piece", "metadata", "`absurd_premise` has nothing", _premise_of_another, _complete
    ),
    InjectedFault("judgements that nothing can check", GATE, "Not scored", _disown),
    InjectedFault("link lost", "metadata", "`source.url`", put("source.url", None), _complete),
    InjectedFault(
        "no visuals", "metadata", "visual_elements`", put("adaptation_notes.visual_elements", []), _complete
    ),
    InjectedFault(
        "no staging notes", "metadata", "`adaptation_notes.genre`", drop("adaptation_notes"), _complete
    ),
    InjectedFault(
        "stale story", "timeliness", "over 365 days", _topical(put("source.published_at", _LONG_AGO))
    ),
    InjectedFault(
        "undated story", "timeliness", "missing or unreadable", _topical(put("source.published_at", None))
    ),
    InjectedFault(
        "story from the future",
        "timeliness",
        "after the crawl",
        _topical(put("source.published_at", "2099-01-01T00:00:00Z")),
    ),
    InjectedFault(
        "old news called evergreen", "timeliness", "over 365 days", _pass_off_as_evergreen, _labelled
    ),
    InjectedFault(
        "value one grade off",
        "adaptability",
        "is one grade off",
        alter("adaptation_value", {"A": "B", "B": "C", "C": "D", "D": "C"}.get),
        _labelled,
    ),
    InjectedFault(
        "value two grades off",
        "adaptability",
        "is more than one grade off",
        alter("adaptation_value", {"A": "C", "B": "D", "C": "A", "D": "B"}.get),
        _labelled,
    ),
    InjectedFault("one value for all", "adaptability", "agrees exactly", _one_value_for_all, _labelled),
    InjectedFault(
        "value lost", "adaptability", "`adaptation_value` is missing", drop("adaptation_value"), _labelled
    ),
    InjectedFault("required key absent", "format", "absent: `satire_angle`", drop("satire_angle")),
    InjectedFault("score as text", "format", "Wrong type: `absurdity_score`", alter("absurdity_score", str)),
    InjectedFault("unknown type", "format", "range: `satire_type`", put("satire_type", "slapstick")),
    InjectedFault("score out of range", "format", "range: `absurdity_score`", put("absurdity_score", 85)),
    InjectedFault("camelCase name", "format", "not snake_case", rename("dramatic_twist", "dramaticTwist")),
    InjectedFault(
        "date in words", "format", "ISO 8601: `source.published_at`", put("source.published_at", "21 Dec")
    ),
    InjectedFault("relative link", "format", "Bad URL: `source.url`", put("source.url", "/made-up/")),
    InjectedFault(
        "empty string for null", "format", "Empty string: `dramatic_twist`", put("dramatic_twist", "")
    ),
    InjectedFault("stray spaces", "format", "Stray spaces: `headline`", append("headline", "  ")),
    InjectedFault("HTML left in", "format", "HTML left over: `body`", append("body", "</p>")),
    InjectedFault(
        "record not an object", "format", "not a JSON object", lambda output: output.records.append("…")
    ),
)
