"""Bytes as text, in whichever encoding an editor, a shell or a spreadsheet saved them."""

import codecs
import re
import unicodedata
from contextlib import suppress

from satirescout.core.files.problems import FilePath, InputFileError

SNIFF_BYTES = 4096

# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# What Chinese software writes: characters that are not part of a Latin word, punctuation and emoji.
_LIKELY_IN_GBK = re.compile(
    r"(?<![A-Za-z\u4e00-\u9fff])(?:[\u4e00-\u9fff]{2,}|[\u4e00-\u9fff](?![A-Za-z]))"
    r"|[\xa0-\u017f\u2010-\u27bf\u3000-\u303f\ufe0f\uff00-\uffef\U0001f000-\U0001faff]"
)
# Two common Chinese characters in a row. Western text hardly has four accented letters together.
_GBK_WORD = re.compile(rb"(?:[\xb0-\xf7][\xa1-\xfe]){2}")
# As UTF-8, a few Chinese words in GBK are valid too: 学习 reads as two letters that belong to no word.
_SURELY_UTF8 = re.compile(rb"[\xe0-\xf4]|[A-Za-z][\xc2-\xc5]|[\xc2-\xc5].[A-Za-z]")
_HALF_A_PAIR = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")
_ACCENT = re.compile(r"[\u0300-\u036f\u3099\u309a]")
# Only a few marks at a time, as normalising a long run of them takes quadratic time.
_LOOSE_ACCENT = re.compile(rf"\w{_ACCENT.pattern}{{1,4}}")
# The guess looks this far to each side of the first byte that is not UTF-8.
_GUESS_BYTES = 1 << 16
_NAMED_BINARIES = {
    b"PK\x03\x04": "is a zip archive or an Office file: unpack it, or save it as text",
    b"\xd0\xcf\x11\xe0": "is an Office file: save it as CSV or text",
    b"%PDF-": "is a PDF, not a text file",
}


def decode_text(data: bytes) -> str:
    """Never fails: a byte that fits no encoding becomes U+FFFD. A byte-order mark is dropped."""
    if encoding := wide_encoding(data):
        return data.decode(encoding, "replace")
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        start = error.start
    return data.decode(_guess(data, start), "replace")


def composed(text: str) -> str:
    """With each accent joined to its letter, where macOS or a PDF has written the two apart."""
    if text.isascii() or not _ACCENT.search(text):
        return text
    return _LOOSE_ACCENT.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


def as_utf8(lines: list[bytes]) -> list[bytes]:
    """Lines are judged together, as a short one says little. Those of a joined UTF-8 file stay as they are."""
    starts = [_first_fault(line) for line in lines]
    foreign = [line for line, start in zip(lines, starts, strict=True) if start is not None]
    if not foreign:
        return lines
    joined = b"".join(foreign)
    encoding = _guess(joined, next(start for start in starts if start is not None))
    valid = (line for line, start in zip(lines, starts, strict=True) if start is None)
    all_gbk = encoding == "gb18030" and _GBK_WORD.search(joined) and not any(map(_SURELY_UTF8.search, valid))
    return [
        line if start is None and not all_gbk else line.decode(encoding, "replace").encode()
        for line, start in zip(lines, starts, strict=True)
    ]


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or else by where the zero bytes fall."""
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:SNIFF_BYTES]
    if 0 not in head or len(head) < 4:
        return None
    zeros = [head[lane::4].count(0) / len(head[lane::4]) for lane in range(4)]
    if min(zeros[2:]) > 0.9 and zeros[0] < 0.5:
        return "utf-32-le"
    if min(zeros[:2]) > 0.9 and zeros[3] < 0.5:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if max(odd, even) > max(1, 5 * min(odd, even)):
        return "utf-16-le" if odd > even else "utf-16-be"
    if _first_fault(head) is None:
        return None
    # Chinese has few zero bytes but those of its line ends.
    for encoding, own, other in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        with suppress(UnicodeDecodeError):
            text = codecs.getincrementaldecoder(encoding)().decode(head)
            if "\0" not in text and ("\n" in text or own > max(0.2, 5 * other)):
                return encoding
    return None


def require_text(path: FilePath, data: bytes) -> None:
    """Refuse a file that starts as no text does. A stray control character is let through."""
    for magic, cause in _NAMED_BINARIES.items():
        if data.startswith(magic):
            raise InputFileError(path, cause)
    head = data[:SNIFF_BYTES]
    if not wide_encoding(head) and len(_CONTROL_BYTE.findall(head)) > max(8, len(head) // 20):
        raise InputFileError(path, "is a binary file, not text")


def _first_fault(data: bytes) -> int | None:
    """Where it stops being UTF-8."""
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError as error:
        return error.start
    return None


def _guess(data: bytes, fault: int) -> str:
    """The encoding of text that is not valid UTF-8 at `fault`."""
    # A space is never part of another character, so the sample may start at one.
    before = max(0, fault - _GUESS_BYTES)
    start = before and max(before, data.find(b" ", before, fault))
    sample = data[start : fault + _GUESS_BYTES]
    text = _HALF_A_PAIR.sub(b"\xc2\xa0", sample).decode(errors="replace")
    damaged = text.count("\ufffd")
    intact = _count_not_ascii(text) - damaged
    if intact > 2 * damaged:
        return "utf-8"
    with suppress(UnicodeDecodeError):
        as_gbk = codecs.getincrementaldecoder("gb18030")().decode(sample)
        # Windows-1252 often decodes as GBK too: the "’t" of "don’t" makes one character.
        unlikely = _count_not_ascii(_LIKELY_IN_GBK.sub("", as_gbk))
        if _GBK_WORD.search(sample) or 3 * unlikely < _count_not_ascii(as_gbk):
            return "gb18030"
    return "utf-8" if intact >= damaged else "cp1252"


def _count_not_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))
