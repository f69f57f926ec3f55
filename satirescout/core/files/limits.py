"""Limit what is read into memory at once. A file that is read line by line may be of any size."""

MEBIBYTE = 1 << 20

# After decompression. The largest real answer is an archive tree: 25,000 comments of about 2.5 kB.
MAX_DOCUMENT_BYTES = 64 * MEBIBYTE

# A saved answer is often one line.
MAX_LINE_BYTES = MAX_DOCUMENT_BYTES

# Parsed, a value takes up to 200 bytes however short it was. That archive tree has two million.
MAX_JSON_VALUES = 2_500_000

# A line of a dump, or one string in JSON: a record with 25,000 comments, or a page in a recording.
MAX_RECORD_BYTES = 16 * MEBIBYTE

# A row of a table, or a plain line. A spreadsheet's cell holds 32,767 characters.
MAX_ROW_BYTES = 2 * MEBIBYTE

# Of a file that a command keeps whole, such as questions or references.
MAX_HELD_ROWS = 100_000

# In a row. A spreadsheet can export a million empty lines.
MAX_BLANK_BYTES = 4 * MEBIBYTE

# A saved page or feed, which takes far more as a tree. Real ones are under 1 MB.
MAX_MARKUP_BYTES = 8 * MEBIBYTE

MAX_CONFIG_BYTES = MEBIBYTE // 4

# Arrays and objects inside one another. A level of replies takes five.
MAX_NESTING = 1024

# Reddit dumps are packed with `zstd --long=31`.
MAX_ZSTD_WINDOW_BYTES = 1 << 31


def in_words(size: int) -> str:
    return f"{size // MEBIBYTE} MiB" if size >= MEBIBYTE else f"{size // 1024} KiB"
