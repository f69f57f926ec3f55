"""Detect the encoding of bytes with charset-normalizer, and reject a guess that would garble the text."""

import re

# What English and Chinese software saves, commonest first. Among all encodings, a short text is a toss-up.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030", "big5", "mac_roman"]
_WIDE_ENCODINGS = [f"utf_{bits}{order}" for bits in (32, 16) for order in ("", "_le", "_be")]
# What a wrong encoding makes, and writing does not: a lost character, a capital after a small letter, a heap of
# accents, a sign or a lone Chinese character inside a word.
_MISREAD = re.compile(
    r"[\ufffd\x80-\x9f\ue000-\uf8ff]|(?<=[a-z])[À-ÖØ-ÞŒŠŸŽ]|(?<![\xa1-\xff])[\xa1-\xff]{4}"
    r"|(?<=[A-Za-z])[¡-§©ª¬¯±¶¸¿÷†‡‰ƒˆ˜•›‹‘∂-⋿◊](?=[^\W\d_])|(?<=[A-Za-z])[¡¿](?=[^\x00-\x7f])"
    r"|(?<=[a-z])[\u3400-\u9fff](?![^\x00-\x7f])|(?<!\S)(?:[ÒÔ][A-Z][a-z]|Ä[0-9])"
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_UNUSUAL = re.compile(r"[^\x00-\x7f\xa0‘’“”«»–—…•£€°©®™½àáâãäçèéêëíîïñóôõöúüßÉ]")
_SAMPLE_BYTES = 1 << 16


def is_utf8(data: bytes) -> bool:
    """Allow a few cut characters among whole ones. A leading NUL is UTF-16 or UTF-32 with no mark."""
    whole = lost = 0
    if not data.isascii():
        text = data.decode(errors="ignore")
        lost = len(data) - len(text.encode())
        whole = len(data) - lost - len(text.encode("ascii", "ignore"))
    return lost <= whole / 2 and 0 not in data[:2]


def looks_misread(text: str) -> bool:
    """Tell whether a text shows signs of a wrong encoding in over a fifth of its stretches outside ASCII."""
    return 5 * len(_MISREAD.findall(text)) > len(_NOT_ASCII.findall(text))


def _confirmed(sample: bytes, ranked: list[str]) -> str | None:
    """Nearly any bytes pass for Windows-1252 or GBK, so all but everyday Western text needs a browser to agree."""
    from w3lib.encoding import html_to_unicode

    sample = sample[:_SAMPLE_BYTES].replace(b"<", b" ")  # It would believe a declaration.
    texts = {name: text for name in ranked if not looks_misread(text := sample.decode(name, "replace"))}
    best = next(iter(texts), None)
    if best is None or not _UNUSUAL.search(texts[best]):
        return best
    guessed = html_to_unicode(None, sample)[1]
    return next((name for name, text in texts.items() if text == guessed), None)


def encoding_of(data: bytes) -> str | None:
    """Return None rather than a guess that may garble the text."""
    from charset_normalizer import from_bytes

    # It looks at a few short stretches only, so it is not given lines that say nothing.
    sample = data if 0 in data else b"".join(line for line in data.splitlines(True) if not line.isascii())
    names = _WIDE_ENCODINGS + _ENCODINGS if 0 in data else _ENCODINGS
    chaos = {
        name: round(match.chaos, 2)
        for match in from_bytes(sample, cp_isolation=names)
        for name in match.could_be_from_charset
    }
    ranked = sorted((name for name in names if name in chaos), key=chaos.__getitem__)
    return next(iter(ranked), None) if 0 in data else _confirmed(sample, ranked)


def decode_text(data: bytes) -> str:
    """Decode bytes without failing: in an encoding that is not read, what is not UTF-8 becomes U+FFFD."""
    encoding = "utf_8" if is_utf8(data) else encoding_of(data)
    return data.decode(encoding or "utf_8", "replace").removeprefix("\ufeff")
