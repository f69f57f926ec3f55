"""The most that is read into memory at once. A file that is read line by line may be of any size."""

MEBIBYTE = 1 << 20

# After decompression. The largest real answer is an archive tree: 25,000 comments of about 2.5 kB.
MAX_DOCUMENT_BYTES = 96 * MEBIBYTE

# A saved answer is often one line.
MAX_LINE_BYTES = MAX_DOCUMENT_BYTES

# Arrays and objects inside one another. A level of replies takes five.
MAX_NESTING = 1024

# Reddit dumps are packed with `zstd --long=31`.
MAX_ZSTD_WINDOW_BYTES = 1 << 31
