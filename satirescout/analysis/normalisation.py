"""Normalise text to what a reader sees, for masking, flags and themes. Stored text is never changed."""

import html
import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

_ACCENTS = "\u0300-\u036f\u3099\u309a"
_INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u20e3\u3164\ufe00-\ufe0f"
    "\ufeff\U000e0000-\U000e007f"
)
# Wide spaces, ligatures, and circled, small, full-width and mathematical forms.
_VARIANTS = (
    "\u00a0\u2000-\u200a\u202f\u205f\u2460-\u2468\u24b6-\u24ea\u3000\ufb00-\ufb06\ufe50-\ufe6b\uff01-\uff5e"
    "\U0001d400-\U0001d7ff"
)
_LOOKALIKES = {
    "\u2010": "-",
    "\u2011": "-",
    "\u2212": "-",
    "\u2206": "Δ",
    "\u02bc": "'",
    "\u3002": ".",
    "&nbsp;": " ",
}
_MARKUP = "\\*_~`&"
_CUE = re.compile(
    f"[{re.escape(_MARKUP)}{_ACCENTS}{_INVISIBLE}{_VARIANTS}\u2010\u2011\u2206\u2212\u02bc\u3002]"
)
_CHANGE = re.compile(
    rf"(?P<hidden>[{_INVISIBLE}]++|&(?:amp;)?(?:#x200[bB]|#8203|#173|shy|zwn?j);"
    # A lone star between letters censors a word, and one between digits multiplies.
    r"|\*{2,}+|(?<![^\W_])\*|\*(?![^\W_])|\*(?=\w{1,30}+\*)|~~|`++"
    r"|(?<!\w)_++(?=\S)|(?<=[^\s_])_++(?!\w))"
    r"|\\{1,2}(?P<escaped>[!-/:-@\[\]-`{-~])"
    rf"|(?P<accents>(?<=\w)[{_ACCENTS}]{{1,4}})"
    r"|&(?:amp;)?(?P<entity>#[0-9]{2,3}|#[xX][0-9A-Fa-f]{2}|commat|period);"
    rf"|&nbsp;|[^{re.escape(_MARKUP)}{_ACCENTS}]"
)
_ASCII = bytes(range(128))
_ACCENT = re.compile(f"[{_ACCENTS}]")
# Only a few marks at a time, as normalising a long run of them takes quadratic time.
_LOOSE_ACCENT = re.compile(rf"\w[{_ACCENTS}]{{1,4}}")


def non_ascii(text: str) -> str:
    """Return the few characters outside ASCII, which are far quicker to search than the whole text."""
    return "" if text.isascii() else text.encode(errors="replace").translate(None, _ASCII).decode()


def composed(text: str) -> str:
    """Join each accent to its letter, where macOS or a PDF has written the two apart."""
    if not _ACCENT.search(non_ascii(text)):
        return text
    return _LOOSE_ACCENT.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


class NormalisedText:
    """A text without Markdown escapes and emphasis, invisible characters, wide forms and loose accents.

    Search `text`, then take `source_span` of a match to quote or replace it in `source`.
    """

    def __init__(self, source: str) -> None:
        self.source = self.text = source
        # For each change: where it starts and ends in `text`, then in `source`.
        self._changes: list[tuple[int, int, int, int]] = []
        if any(map(source.__contains__, _MARKUP)) or _CUE.search(non_ascii(source)):
            self._normalise()

    def _normalise(self) -> None:
        source, pieces = self.source, []
        copied = position = length = 0
        while cue := _CUE.search(source, position):
            start, position = cue.span()
            if not (change := _CHANGE.match(source, start)):
                continue
            if change["accents"]:
                if start == copied:
                    continue
                start -= 1
                plain = unicodedata.normalize("NFC", source[start : change.end()])
            elif change["hidden"]:
                plain = ""
            elif change["entity"]:
                plain = html.unescape(f"&{change['entity']};")
            else:
                plain = change["escaped"] or _plain_form(change[0])
            pieces += [source[copied:start], plain]
            length += start - copied + len(plain)
            copied = position = change.end()
            self._changes.append((length - len(plain), length, start, copied))
        if pieces:
            self.text = "".join(pieces) + source[copied:]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Map a span of `text` to the span of `source` that it came from."""
        first = self._source_of(start)[0]
        return first, self._source_of(end - 1)[1] if end > start else first

    def quote(self, start: int, end: int) -> str:
        """Return the exact slice of `source` behind a span of `text`."""
        return self.source[slice(*self.source_span(start, end))]

    def _source_of(self, index: int) -> tuple[int, int]:
        if before := bisect_right(self._changes, index, key=lambda change: change[0]):
            _, end, source_start, source_end = self._changes[before - 1]
            if index < end:
                return source_start, source_end
            index += source_end - end
        return index, index + 1


def _plain_form(variant: str) -> str:
    return _LOOKALIKES.get(variant) or unicodedata.normalize("NFKC", variant)


@lru_cache(maxsize=128)
def normalised(text: str) -> NormalisedText:
    """Normalise a text once for all the analyses that meet it in turn."""
    return NormalisedText(text)
