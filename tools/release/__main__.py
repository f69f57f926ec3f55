"""Write tests/releases/VERSION, by using the product on the made-up sample."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from satirescout import __version__
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.search.filters import Search
from satirescout.middlewares.har.recording import Recording
from tools.release.interface import interface

TARGET = Path(__file__).parents[2] / "tests" / "releases" / __version__
_STORED = ("library.db", "export.jsonl", "satirescout.toml", "recording.har")


def _use_the_product(folder: Path) -> set[str]:
    """Returns the names of the stats that it gave."""

    def run(*words: str, library: str = "library.db") -> str:
        plain = {name: value for name, value in os.environ.items() if name not in Config.setting_names()}
        line = [sys.executable, "-m", "satirescout.cli", *words]
        env = {**plain, "SATIRESCOUT_LIBRARY": library}
        return subprocess.check_output(line, cwd=folder, env=env, encoding="utf-8")

    run("init")
    scouted = json.loads(run("scout", "--json", "-sSATIRESCOUT_REPLAY=sample"))
    for entry, verdict in zip(scouted["shortlist"], ("used", "rejected", "starred"), strict=False):
        run("mark", entry["id"], verdict)
    with Library(str(folder / "library.db")) as library:
        (held,) = library.search.stories(Search(state="held"), count=1)
        library.history.add(Recording("sample").history)  # A replay keeps this out of the library.
    run("mark", held.key, "cleared")
    run("export", "--all", "-oexport.jsonl")
    recording = ("-sSATIRESCOUT_REPLAY=sample", "-sSATIRESCOUT_RECORD=recording.har")
    run("crawl", "reddit", "-asubreddit=AITA", *recording, library="off")
    stats = json.loads(Path(scouted["page"]).with_name("stats.json").read_bytes())
    return {name for name in stats if name.startswith(("benchmark/", "dropped/", "source/"))}


def main() -> None:
    if TARGET.exists():
        sys.exit(f"{TARGET} is there already, and a release is kept as it was: raise __version__ first")
    with tempfile.TemporaryDirectory() as name:
        stats = _use_the_product(Path(name))
        TARGET.mkdir(parents=True)
        for stored in _STORED:
            (TARGET / f"{stored}.gz").write_bytes(gzip.compress(Path(name, stored).read_bytes(), mtime=0))
    for listing, lines in (("interface.txt", interface()), ("stats.txt", stats)):
        (TARGET / listing).write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")


main()
