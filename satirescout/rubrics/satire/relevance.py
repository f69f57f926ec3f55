"""Find the fields of a satire record that have nothing to do with its piece."""

import re
from collections.abc import Iterator, Mapping

from satirescout.analysis.gibberish import bundled_model
from satirescout.analysis.satire.screening import foreign_language

QUOTATION = re.compile(r'“[^“”]*”|"[^"]*"')
_WORD = re.compile(r"[^\W\d_]{3,}")
_STEM, _FEWEST_BODY_WORDS = 4, 40
# Cosines. Each is a little under the lowest that a field of the golden sets, or a real headline, has with its piece.
_HEADLINE, _PREMISE, _TWIST = 0.1, 0.13, 0.04


def find_unrelated(headline: str, body: str, sentences: Mapping[str, str]) -> Iterator[str]:
    """Name each such field. A fair angle may be about anything, so it is doubted only with the premise."""
    piece, premise = f"{headline}\n{body}", sentences.get("absurd_premise", "")
    if len(body.split()) >= _FEWEST_BODY_WORDS and _is_apart(headline, body, body, _HEADLINE):
        yield "headline"
    yield from (path for path, text in sentences.items() if _misquotes(text, piece))
    if _is_apart(premise, headline, piece, _PREMISE):
        yield from (path for path, text in sentences.items() if _is_apart(text, headline, piece, _PREMISE))
    elif _is_apart(sentences.get("dramatic_twist", ""), f"{premise} {piece}", piece, _TWIST):
        yield "dramatic_twist"


def _terms(text: str) -> set[str]:
    glue = bundled_model().glue_words
    return {word[:_STEM] for word in _WORD.findall(text.lower()) if word not in glue}


def _is_apart(text: str, wording: str, piece: str, least: float) -> bool:
    """Whether an English text shares no word with `wording`, and no meaning with `piece`."""
    if (
        not (text and wording)
        or _terms(text) & _terms(wording)
        or foreign_language(text)
        or foreign_language(piece)
    ):
        return False
    # A good paraphrase may share no word, so the encoder decides. Few records get this far.
    from satirescout.analysis.embedding import embed_texts

    own, whole, opening = embed_texts([text, piece, piece.partition("\n")[0]])
    return bool(max(own @ whole, own @ opening) < least)


def _misquotes(text: str, piece: str) -> bool:
    """Whether it is built round quotations, and the piece has none of them."""
    quoted = _terms(" ".join(QUOTATION.findall(text)))
    known = _terms(piece) if len(quoted) >= 4 else set()
    return bool(known) and 3 * len(quoted & known) < len(quoted) and len(_terms(text) & known) < 3
