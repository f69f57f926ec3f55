"""Find the headline and written fields that count as missing: not language, or not about their piece."""

import re
from collections.abc import Mapping

from satirescout.analysis.gibberish import breaks_grammar, why_not_language
from satirescout.rubrics.satire.relevance import QUOTATION, find_unrelated

SENTENCES = ("absurd_premise", "satire_angle", "dramatic_twist")
PHRASES = tuple(f"adaptation_notes.{key}" for key in ("genre", "tone", "visual_elements", "dialogue_style"))
_LETTERS = re.compile(r"[^\W\d_]{2}|[^\W\d_A-Za-z]")
_LONGEST = 20_000


def find_unusable(headline: str | None, body: str | None, written: Mapping[str, list[str]]) -> dict[str, str]:
    """Give the cause for each field that holds nothing of use. `written` has each field's texts."""
    headline, body, causes = (headline or "")[:_LONGEST], (body or "")[:_LONGEST], {}
    if headline and (instead := why_not_language(headline)):
        causes["headline"] = f"is not language ({instead})"
    for path, texts in written.items():
        found = [_why_unreadable(text[:_LONGEST], f"{headline}\n{body}", path in SENTENCES) for text in texts]
        if found and all(found):
            causes[path] = found[0] or ""
    sentences = {
        path: written[path][0][:_LONGEST] for path in SENTENCES if written[path] and path not in causes
    }
    unrelated = find_unrelated("" if "headline" in causes else headline, body, sentences)
    return causes | dict.fromkeys(unrelated, "has nothing to do with the piece")


def _why_unreadable(text: str, piece: str, is_sentence: bool) -> str | None:
    if not _LETTERS.search(text):
        return "is not language (no word)"
    # The piece's own words are judged once, as its headline.
    own = QUOTATION.sub(lambda match: "…" if match[0][1:-1].rstrip("…") in piece else match[0], text)
    if instead := why_not_language(own):
        return f"is not language ({instead})"
    return "is ungrammatical" if is_sentence and breaks_grammar(own, piece) else None
