"""The usual script for dumps: `SUBREDDIT OUT DUMP...`. With `--decompress DUMP...`, it only counts bytes."""

import io
import json
import sys
from pathlib import Path

import zstandard


def opened(dump: str) -> zstandard.ZstdDecompressionReader:
    return zstandard.ZstdDecompressor(max_window_size=2**31).stream_reader(Path(dump).open("rb"))


def decompress(*dumps: str) -> None:
    size = 0
    for dump in dumps:
        with opened(dump) as stream:
            while chunk := stream.read(2**17):
                size += len(chunk)
    print(size)


def keep_matching(subreddit: str, output: str, *dumps: str) -> None:
    with Path(output).open("w", encoding="utf-8") as out:
        for dump in dumps:
            with io.TextIOWrapper(opened(dump), encoding="utf-8") as lines:
                out.writelines(line for line in lines if json.loads(line)["subreddit"] == subreddit)


if __name__ == "__main__":
    if sys.argv[1] == "--decompress":
        decompress(*sys.argv[2:])
    else:
        keep_matching(*sys.argv[1:])
