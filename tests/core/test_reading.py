import bz2
import gzip
import lzma
import os
import tracemalloc

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.files import (
    InputFileError,
    TruncatedFileError,
    decode_text,
    join_document,
    limits,
    parse_json,
    read_byte_lines,
    read_chunks,
    read_json,
    read_text,
)

PACKERS = [gzip.compress, zstandard.compress, bz2.compress, lzma.compress]
WESTERN = "My fiancée didn’t say “no” – she’s naïve\nIt cost £40"
CHINESE = "标题,正文\n婆婆说：“不行” she didn’t"
ENCODED = [
    *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "cp1252", "gb18030")),
    *((WESTERN, f"utf-{bits}{order}") for bits in (16, 32) for order in ("", "-le", "-be")),
    ("I don’t think it’s fair", "cp1252"),
    ("I don’t think it’s fair", "gbk"),
    ("informação e ações", "cp1252"),
    ("Fiancée’s goose", "cp1252"),
    ("離婚後，前夫後悔了", "big5"),
    ("Man opens café", "cp1252"),
    ("Dog’s résumé", "mac_roman"),
    ("Wait… it’s “fine”", "mac_roman"),
    ("€80 for a naïve goose", "cp1252"),
    ("plain words\n" * 3000 + "婆婆说不行", "gbk"),
    (CHINESE, "gbk"),
    (CHINESE, "utf-16-le"),
]


def read_bytes(path):
    return join_document(path, read_chunks(path))


def read_lines(path):
    return (line.decode().rstrip("\r\n") for line in read_byte_lines(path))


@pytest.fixture
def save(tmp_path):
    def write(data):
        path = tmp_path / "saved.txt"
        path.write_bytes(data)
        return path

    return write


@pytest.mark.parametrize(("text", "encoding"), ENCODED, ids=lambda each: each[:12])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_ending_gives_the_same_text(save, text, encoding, ending):
    path = save(text.replace("\n", ending).encode(encoding))
    assert read_text(path) == text
    assert list(read_lines(path)) == text.split("\n")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_misread(text):
    assert decode_text(text.encode()) == text


def test_one_bad_byte_does_not_garble_a_utf8_text():
    assert decode_text(WESTERN.encode() + b"\xe2\n") == WESTERN + "\ufffd\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Свекровь сказала нет", "cp1251"),
        ("猫が市長に", "cp932"),
        ("고양이 시장", "cp949"),
        ("Teść śpi", "cp1250"),
    ],
)
def test_an_encoding_that_is_not_read_is_refused(save, text, encoding):
    with pytest.raises(InputFileError, match="save it as UTF-8"):
        read_text(save(text.encode(encoding)))


@pytest.mark.parametrize("pack", PACKERS)
def test_compression_is_told_by_content_and_all_frames_are_read(save, pack):
    assert read_bytes(save(pack(b"one\n") + pack(b"two\n"))) == b"one\ntwo\n"


def test_a_long_zstd_window_is_read(save):
    packer = zstandard.ZstdCompressor(compression_params=zstandard.ZstdCompressionParameters(window_log=31))
    stream = packer.compressobj()
    packed = stream.compress(b"row\n") + stream.flush()
    assert zstandard.get_frame_parameters(packed).window_size == 2**31
    assert read_bytes(save(packed)) == b"row\n"


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_a_truncated_file_gives_what_it_has_and_then_says_so(save, pack):
    rows = [f"row {number}" for number in range(60_000)]
    packed = pack("\n".join(rows).encode())
    read = []
    with pytest.raises(TruncatedFileError, match="cut short"):
        read.extend(read_lines(save(packed[:-200])))
    assert len(read) > 40_000
    assert read[:-1] == rows[: len(read) - 1]


@pytest.mark.parametrize("reader", [read_text, read_json, lambda path: list(read_lines(path))])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (gzip.compress(b""), "is empty"),
        (bytes(range(256)) * 4, "binary"),
        (bytes(512), "binary"),
        (b"PK\x03\x04", "zip"),
        (b"\x1f\x8bnot really gzip", "damaged"),
    ],
)
def test_an_unusable_file_is_named_with_its_cause(save, reader, data, cause):
    with pytest.raises(InputFileError, match=rf"saved\.txt .*{cause}") as caught:
        reader(save(data))
    assert not isinstance(caught.value, TruncatedFileError)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputFileError, match="gone does not exist"):
        read_bytes(tmp_path / "gone")
    with pytest.raises(InputFileError, match="is a folder"):
        read_bytes(tmp_path)


def test_a_forbidden_file_is_named(save):
    path = save(b"x")
    path.chmod(0)
    if os.access(path, os.R_OK):
        pytest.skip("this user can read every file")
    with pytest.raises(InputFileError, match="no permission"):
        read_bytes(path)


def test_limits_apply_after_decompression(save, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", limits.MEBIBYTE)
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", limits.MEBIBYTE)
    path = save(zstandard.compress(b"a" * 2 * limits.MEBIBYTE))
    with pytest.raises(InputFileError, match=r"too large.*1 MiB"):
        read_bytes(path)
    with pytest.raises(InputFileError, match="too long"):
        list(read_lines(path))


def test_json_past_the_nesting_limit_is_refused(save):
    depth = limits.MAX_NESTING + 1
    with pytest.raises(InputFileError, match="nested too deeply"):
        read_json(save(b"[" * depth + b"]" * depth))


def test_lone_surrogates_and_raw_control_characters_are_read():
    assert parse_json(b'["\\ud83d", "a\x00b"]') == ["\ud83d", "a\0b"]


def test_lines_are_read_in_flat_memory(save):
    path = save(gzip.compress((b"x" * 999 + b"\n") * 20_000, 1))
    tracemalloc.start()
    count = sum(1 for _ in read_lines(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 20_000
    assert peak < 4 * limits.MEBIBYTE


@given(st.binary())
def test_any_bytes_decode_to_text_that_utf8_can_hold(data):
    text = decode_text(data)
    assert text.encode().decode() == text
