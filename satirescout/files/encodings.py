"""Bytes as text, in whichever encoding an editor, a shell or a spreadsheet saved them."""

import codecs
import re

from satirescout.files.problems import FilePath, FileProblem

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
_NAMED_BINARIES = {
    b"PK\x03\x04": "is a zip archive or an Office file: unpack it, or save it as text",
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
    except UnicodeDecodeError:
        return _decode_legacy(data)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or else by where the zero bytes fall."""
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:SNIFF_BYTES]
    if head.count(0) < 2 or len(head) < 4:
        return None
    zeros = [head[lane::4].count(0) / len(head[lane::4]) for lane in range(4)]
    if min(zeros[2:]) > 0.9 and zeros[0] < 0.5:
        return "utf-32-le"
    if min(zeros[:2]) > 0.9 and zeros[3] < 0.5:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if odd > 0.2 and odd > 5 * even:
        return "utf-16-le"
    if even > 0.2 and even > 5 * odd:
        return "utf-16-be"
    return None


def require_text(path: FilePath, data: bytes) -> None:
    """Refuse a file that starts as no text does. A stray control character is let through."""
    for magic, cause in _NAMED_BINARIES.items():
        if data.startswith(magic):
            raise FileProblem(path, cause)
    head = data[:SNIFF_BYTES]
    if not wide_encoding(head) and len(_CONTROL_BYTE.findall(head)) > max(2, len(head) // 20):
        raise FileProblem(path, "is a binary file, not text")


def _decode_legacy(data: bytes) -> str:
    as_utf8 = data.decode(errors="replace")
    damaged = as_utf8.count("\ufffd")
    intact = _count_not_ascii(as_utf8) - damaged
    if intact > 2 * damaged:
        return as_utf8
    try:
        as_gbk = data.decode("gb18030")
    except UnicodeDecodeError:
        pass
    else:
        # Windows-1252 often decodes as GBK too: the "’t" of "don’t" makes one character.
        unlikely = _count_not_ascii(_LIKELY_IN_GBK.sub("", as_gbk))
        if _GBK_WORD.search(data) or 3 * unlikely < _count_not_ascii(as_gbk):
            return as_gbk
    return as_utf8 if intact >= damaged else data.decode("cp1252", "replace")


def _count_not_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))
