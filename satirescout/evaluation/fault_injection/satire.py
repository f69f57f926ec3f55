"""Plant faults in satire records."""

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
from satirescout.evaluation.fault_injection.fault import Change, by_dimension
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


FAULTS = by_dimension(
    absurdity=[
        ("score slightly off", "over 0.5 off", _score_off_by(0.8), _labelled),
        ("score far off", "over 2.5 off", _score_off_by(3), _labelled),
        (
            "wrong elements",
            "`absurd_elements` have nothing in common",
            alter("absurd_elements", lambda elements: sorted(set("ABCDEFG") - set(elements))[:2]),
            _labelled,
        ),
        ("satire taken for news", "satire for real news", put("is_satire", False), _labelled),
        (
            "news taken for satire",
            "real news for satire",
            lambda output: output.references[0].update(is_satire=False),
            _labelled,
        ),
        ("score lost", "`absurdity_score` is missing", put("absurdity_score", None), _labelled),
    ],
    source_quality=[
        (
            "blog passed off as a known site",
            "not on a known satire site",
            put("source.url", "https://blog.example/made-up"),
            _best_sites,
        ),
        ("real news in the run", "tier D", put("is_satire", False), _best_sites),
    ],
    metadata=[
        ("headline lost", "`headline`", put("headline", None), _complete),
        (
            "headline of random letters",
            "`headline` is not language",
            alter("headline", random_letters),
            _complete,
        ),
        ("angle of one letter", "`satire_angle` is not language", put("satire_angle", "x"), _complete),
        (
            "ungrammatical premise",
            "`absurd_premise` is ungrammatical",
            put("absurd_premise", "For a 60% of dentists, being think about a lunch is treated as news."),
            _complete,
        ),
        ("premise of another piece", "`absurd_premise` has nothing", _premise_of_another, _complete),
        ("link lost", "`source.url`", put("source.url", None), _complete),
        ("no visuals", "visual_elements`", put("adaptation_notes.visual_elements", []), _complete),
        ("no staging notes", "`adaptation_notes.genre`", drop("adaptation_notes"), _complete),
    ],
    gate=[("judgements that nothing can check", "Not scored", _disown)],
    timeliness=[
        ("stale story", "over 365 days", _topical(put("source.published_at", _LONG_AGO))),
        ("undated story", "missing or unreadable", _topical(put("source.published_at", None))),
        (
            "story from the future",
            "after the crawl",
            _topical(put("source.published_at", "2099-01-01T00:00:00Z")),
        ),
        ("old news called evergreen", "over 365 days", _pass_off_as_evergreen, _labelled),
    ],
    adaptability=[
        (
            "value one grade off",
            "is one grade off",
            alter("adaptation_value", {"A": "B", "B": "C", "C": "D", "D": "C"}.get),
            _labelled,
        ),
        (
            "value two grades off",
            "is more than one grade off",
            alter("adaptation_value", {"A": "C", "B": "D", "C": "A", "D": "B"}.get),
            _labelled,
        ),
        ("one value for all", "agrees exactly", _one_value_for_all, _labelled),
        ("value lost", "`adaptation_value` is missing", drop("adaptation_value"), _labelled),
    ],
    format=[
        ("required key absent", "absent: `satire_angle`", drop("satire_angle")),
        ("score as text", "Wrong type: `absurdity_score`", alter("absurdity_score", str)),
        ("unknown type", "range: `satire_type`", put("satire_type", "slapstick")),
        ("score out of range", "range: `absurdity_score`", put("absurdity_score", 85)),
        ("camelCase name", "not snake_case", rename("dramatic_twist", "dramaticTwist")),
        ("date in words", "ISO 8601: `source.published_at`", put("source.published_at", "21 Dec")),
        ("relative link", "Bad URL: `source.url`", put("source.url", "/made-up/")),
        ("empty string for null", "Empty string: `dramatic_twist`", put("dramatic_twist", "")),
        ("stray spaces", "Stray spaces: `headline`", append("headline", "  ")),
        ("HTML left in", "HTML left over: `body`", append("body", "</p>")),
        ("record not an object", "not a JSON object", lambda output: output.records.append("…")),
    ],
)
