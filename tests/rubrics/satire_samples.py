"""A made-up satire record and card. The story was never published, and the card's figures are invented."""

from datetime import UTC, datetime, timedelta

from satirescout.analysis.model_cards import Figure, ModelCard, hash_engine
from satirescout.records.satire import SatirePiece

CRAWLED = datetime(2026, 3, 10, 12, tzinfo=UTC)
ABSENT = object()
NO_CARDS = {"satire-builtin": None}
FIGURES = {
    "absurdity_points": 6.0,
    "absurdity_points_site_known": 7.5,
    "absurdity_within_1_5": 0.7,
    "adaptation_points": 7.6,
    "adaptation_exact": 0.5,
    "adaptation_within_one": 0.9,
    "adaptation_chance": 0.3,
}


def days_old(days):
    return {"source.published_at": (CRAWLED - timedelta(days=days)).isoformat()}


def piece(changes=None, **top):
    record = SatirePiece(
        headline="Local Man Appoints Himself Harbourmaster Of Hotel Pool",
        body="He has begun charging the inflatables for their moorings.",
        is_satire=True,
        satire_probability=0.9,
        absurd_premise="A guest runs the hotel pool as a working port.",
        satire_angle="Petty authority",
        satire_type="absurdist",
        absurd_elements=["A", "C"],
        dramatic_twist="The lifeguard applies for a berth.",
        absurdity_score=8.5,
        adaptation_value="A",
        evergreen=False,
        engine="builtin",
        adaptation_notes={
            "genre": "mockumentary",
            "tone": "deadpan",
            "visual_elements": ["peaked cap"],
            "dialogue_style": "official",
            "estimated_duration": "60s",
        },
        safety={"needs_review": False, "flags": []},
        source={
            "site": "The Onion",
            "url": "https://theonion.com/made-up-for-a-test/",
            "published_at": CRAWLED - timedelta(days=1),
            "section": "Local",
            "crawl_time": CRAWLED,
        },
    ).model_dump(mode="json")
    for path, value in {**(changes or {}), **top}.items():
        section, _, key = path.rpartition(".")
        holder = record[section] if section else record
        if value is ABSENT:
            del holder[key]
        else:
            holder[key] = value
    return record


def cards(engine="builtin", stale=False, **figures):
    parts = []
    card = ModelCard(
        name=f"satire-{engine}",
        parts=parts,
        engine_hash="0" if stale else hash_engine(f"satire-{engine}", parts),
        credit="Made up",
        figures={
            name: Figure(value=value, dataset="a made-up set", rows=100, method="invented")
            for name, value in (FIGURES | figures).items()
        },
    )
    return {card.name: card}


def messages(grade, dimension):
    return " | ".join(finding.message for finding in grade.findings if finding.dimension == dimension)
