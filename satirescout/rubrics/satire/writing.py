"""Find the headline and written fields that count as missing: not language, or not about their piece."""

import re
from collections.abc import Mapping

from satirescout.analysis.gibberish import breaks_grammar, bundled_model, why_not_language

SENTENCES = ("absurd_premise", "satire_angle", "dramatic_twist")
PHRASES = tuple(f"adaptation_notes.{key}" for key in ("genre", "tone", "visual_elements", "dialogue_style"))
_UNRELATED = "has nothing to do with the piece"
_QUOTATION = re.compile(r'“([^“”]*)”|"([^"]*)"')
_WORD = re.compile(r"[^\W\d_]{3,}")
_LETTERS = re.compile(r"[^\W\d_]{2}|[^\W\d_A-Za-z]")
_LONGEST, _STEM = 6000, 4


def find_unusable(headline: str | None, body: str | None, written: Mapping[str, list[str]]) -> dict[str, str]:
    """Give the cause for each field that holds nothing of use. `written` has each field's texts."""
    headline, body = (headline or "")[:_LONGEST], (body or "")[:_LONGEST]
    piece, causes = f"{headline}\n{body}", {}
    if headline and (instead := why_not_language(headline)):
        causes["headline"] = f"is not language ({instead})"
    for path, texts in written.items():
        found = [_why_unreadable(text[:_LONGEST], piece, path in SENTENCES) for text in texts]
        if found and all(found):
            causes[path] = found[0] or ""
    return {
        path: _UNRELATED for path in SENTENCES if any(_misquotes(each, piece) for each in written[path])
    } | causes


def _why_unreadable(text: str, piece: str, is_sentence: bool) -> str | None:
    if not _LETTERS.search(text):
        return "is not language (no word)"
    # The piece's own words are judged once, as its headline.
    own = _QUOTATION.sub(lambda match: "…" if match[0][1:-1].rstrip("…") in piece else match[0], text)
    if instead := why_not_language(own):
        return f"is not language ({instead})"
    return "is ungrammatical" if is_sentence and breaks_grammar(own, piece) else None


def _terms(text: str) -> set[str]:
    glue = bundled_model().glue_words
    return {word[:_STEM] for word in _WORD.findall(text.lower()) if word not in glue}


def _misquotes(text: str, piece: str) -> bool:
    """Whether it is built round quotations, and the piece has none of them."""
    quoted = _terms(" ".join(match[0] for match in _QUOTATION.finditer(text[:_LONGEST])))
    known = _terms(piece) if len(quoted) >= 4 else set()
    return bool(known) and 3 * len(quoted & known) < len(quoted) and len(_terms(text) & known) < 3
