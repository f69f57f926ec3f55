"""Measure the masking rules. They have no weights, so only the card is written."""

import re
from collections import defaultdict

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.privacy import find_personal_details
from satirescout.analysis.text import story_text
from training.artefacts import write_card
from training.labelled import Row, is_held_out, rows

CREDIT = (
    "Measured on Microsoft's presidio-research synthetic set (MIT; identities from Fake Name Generator, "
    "CC BY-SA 3.0 US) and on r/AmItheAsshole posts (albechen/aita-nlp-classification, MIT). Word lists: "
    "US Census Bureau (public domain), Faker (MIT) and SCOWL (Copyright 2000-2011 by Kevin Atkinson)."
)
CONTACT_TYPES = ("EMAIL_ADDRESS", "PHONE_NUMBER", "CREDIT_CARD", "IBAN_CODE", "US_SSN", "IP_ADDRESS")
STORY_SETS = ("aita", "fresh_2022", "top_2013", "top_2024")
HELD_OUT = "held-out fifth, by a hash of the template"
_UNIT_ALONE = re.compile(r"(?:apt\.|suite) \d+", re.IGNORECASE)
_BIRTH_CUE = re.compile(r"born|birth", re.IGNORECASE)


def _group_of(span: Row, text: str) -> str | None:
    """Sort a labelled span by what masking promises for it. None: no promise either way."""
    kind, value = span["type"], text[span["start"] : span["end"]]
    if kind == "STREET_ADDRESS":
        has_street_and_number = re.search(r"\d", value) and re.search(r"[^\W\d]", value)
        return "address" if has_street_and_number and not _UNIT_ALONE.fullmatch(value) else "fragment"
    if kind == "PERSON":
        return "surname" if " " in value else None
    if kind in ("DATE_TIME", "AGE"):
        return None if kind == "DATE_TIME" and _BIRTH_CUE.search(text) else "kept"
    if kind in CONTACT_TYPES:
        return "contact"
    return {"ZIP_CODE": "fragment", "US_DRIVER_LICENSE": "other"}.get(kind)


def masked_shares(texts: list[Row]) -> dict[str, list[float]]:
    """For each labelled span, by group, the share of its letters and digits that is masked."""
    shares = defaultdict(list)
    for row in texts:
        text = row["text"]
        masked = {index for start, end, _ in find_personal_details(text) for index in range(start, end)}
        for span in row["spans"]:
            if group := _group_of(span, text):
                start = text.rfind(" ", 0, span["end"]) + 1 if group == "surname" else span["start"]
                telling = [index for index in range(start, span["end"]) if text[index].isalnum()]
                shares[group].append(sum(index in masked for index in telling) / len(telling))
    return shares


def measure_spans() -> dict[str, Figure]:
    texts = rows("pii/presidio_synth.jsonl.gz")
    shares = masked_shares([row for row in texts if is_held_out(str(row["template_id"]))])
    shares["overall"] = [share for group, each in shares.items() if group != "kept" for share in each]
    methods = {
        "overall": "contacts, addresses, their fragments, licence numbers and surnames wholly masked",
        "contact": "wholly masked",
        "address": "spans with a street and a number, wholly masked (0.887 before its misses were read)",
        "fragment": "a number, unit or postcode labelled by itself, wholly masked",
        "surname": "the last word of a full name, wholly masked",
    }
    pii = "presidio_synth spans"
    figures = {
        f"{group}_recall": _figure([share == 1 for share in shares[group]], pii, f"{method}; {HELD_OUT}")
        for group, method in methods.items()
    }
    kept = [share == 0 for share in shares["kept"]]
    return figures | {"dates_and_ages_kept": _figure(kept, pii, f"untouched; {HELD_OUT}")}


def measure_stories(*names: str) -> Figure:
    stories = [
        story_text(row["title"], row["body"]) for name in names for row in rows(f"stories/{name}.jsonl.gz")
    ]
    untouched = [not find_personal_details(story) for story in stories if is_held_out(story)]
    return _figure(untouched, ", ".join(names), "nothing masked; held-out fifth, by a hash of the text")


def _figure(hits: list[bool], dataset: str, method: str) -> Figure:
    return Figure(value=round(sum(hits) / len(hits), 3), dataset=dataset, rows=len(hits), method=method)


def main() -> None:
    stories = {"aita_untouched": measure_stories("aita"), "stories_untouched": measure_stories(*STORY_SETS)}
    write_card(
        "privacy", ["models/names.json.gz", "privacy/public_names.txt"], CREDIT, measure_spans() | stories
    )


if __name__ == "__main__":
    main()
