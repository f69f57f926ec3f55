"""Measures the masking rules. They have no weights, so only the card is written."""

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.privacy import find_personal_details
from satirescout.analysis.text import story_text
from training.artefacts import write_card
from training.labelled import Row, is_held_out, rows

CREDIT = (
    "Measured on Microsoft's presidio-research synthetic set (MIT; identities from Fake Name Generator, "
    "CC BY-SA 3.0 US) and on r/AmItheAsshole posts (albechen/aita-nlp-classification, MIT)."
)
CONTACT_TYPES = ("EMAIL_ADDRESS", "PHONE_NUMBER", "CREDIT_CARD", "IBAN_CODE", "US_SSN", "IP_ADDRESS")
HELD_OUT = "held-out fifth, by a hash of the template"


def masked_shares(texts: list[Row], types: tuple[str, ...]) -> list[float]:
    """For each labelled span of these types, the share of its letters and digits that is masked."""
    shares = []
    for row in texts:
        masked = {
            index for start, end, _ in find_personal_details(row["text"]) for index in range(start, end)
        }
        for span in row["spans"]:
            if span["type"] in types:
                telling = [
                    index for index in range(span["start"], span["end"]) if row["text"][index].isalnum()
                ]
                shares.append(sum(index in masked for index in telling) / len(telling))
    return shares


def _figure(hits: list[bool], dataset: str, method: str) -> Figure:
    return Figure(value=round(sum(hits) / len(hits), 3), dataset=dataset, rows=len(hits), method=method)


def main() -> None:
    texts = rows("pii/presidio_synth.jsonl.gz")
    held_out = [row for row in texts if is_held_out(str(row["template_id"]))]
    contacts, every_contact = masked_shares(held_out, CONTACT_TYPES), masked_shares(texts, CONTACT_TYPES)
    addresses = masked_shares(held_out, ("STREET_ADDRESS",))
    dates = masked_shares(held_out, ("DATE_TIME", "AGE"))
    stories = [story_text(row["title"], row["body"]) for row in rows("stories/aita.jsonl.gz")]
    untouched = [not find_personal_details(story) for story in stories if is_held_out(story)]
    pii = "presidio_synth spans"
    figures = {
        "contact_recall": _figure([share == 1 for share in contacts], pii, f"wholly masked; {HELD_OUT}"),
        "contact_recall_all": _figure(
            [share == 1 for share in every_contact], pii, "wholly masked; all templates, seen ones included"
        ),
        "address_recall": _figure([share == 1 for share in addresses], pii, f"wholly masked; {HELD_OUT}"),
        "address_touched": _figure([share > 0 for share in addresses], pii, f"masked in part; {HELD_OUT}"),
        "dates_and_ages_kept": _figure([share == 0 for share in dates], pii, f"untouched; {HELD_OUT}"),
        "aita_untouched": _figure(untouched, "aita", "nothing masked; held-out fifth, by a hash of the text"),
    }
    write_card("privacy", [], CREDIT, figures)


if __name__ == "__main__":
    main()
