"""Fuzz one parser with atheris, which is installed apart: `pip install atheris`.

    python -m tools.fuzz reddit.listing -- -max_total_time=30

What follows `--` goes to libFuzzer. A folder there gives more seeds, and is only read.
Inputs and findings are kept in build/fuzz, and the next run goes on from them.
"""

import argparse
import importlib
import sys
from pathlib import Path
from random import Random

from tools.fuzz.damage import damaged


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.fuzz", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("target", nargs="?", help="leave it out to list them")
    parser.add_argument("options", nargs="*", help="for libFuzzer")
    arguments = parser.parse_args()
    try:
        atheris = importlib.import_module("atheris")
    except ModuleNotFoundError:
        parser.error("atheris is missing: pip install atheris")
    with atheris.instrument_imports(include=["satirescout.sources"]):
        from tools.fuzz.targets import TARGETS
    if arguments.target not in TARGETS:
        parser.error(f"choose a target: {' '.join(TARGETS)}")
    target = TARGETS[arguments.target]

    def mutate(body: bytes, longest: int, seed: int) -> bytes:
        changed: bytes = damaged(body, Random(seed)) if seed % 3 else atheris.Mutate(body, longest)
        return changed[:longest]

    def check(body: bytes) -> None:
        target.check(body)

    # libFuzzer writes new inputs to the first folder that it is given.
    folder = Path("build", "fuzz", arguments.target)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "seed").write_bytes(target.seed)
    options = ["-max_len=12000", "-len_control=0", "-timeout=20", f"-artifact_prefix={folder}-", str(folder)]
    atheris.Setup([sys.argv[0], *options, *arguments.options], check, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
