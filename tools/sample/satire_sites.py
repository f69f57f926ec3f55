"""Serve the made-up satire as the three default sites would."""

import re
import tomllib
from datetime import datetime, timedelta
from pathlib import Path

from satirescout.sources.satire.sites import SITES
from tools.standin.wordpress import FakePost, FakeWordPress


def made_up_sites(now: datetime) -> list[FakeWordPress]:
    pieces = tomllib.loads(Path(__file__).with_name("satire.toml").read_text(encoding="utf-8"))["piece"]
    posts: dict[str, list[FakePost]] = {}
    for piece in sorted(pieces, key=lambda piece: piece["hours_old"]):
        # The prefix keeps a link from ever leading to a real story.
        slug = "-".join(["made-up-sample", *re.findall(r"[a-z0-9]+", piece["headline"].lower())[:7]])
        published = now - timedelta(hours=piece["hours_old"])
        post = FakePost(slug, piece["headline"], piece.get("body"), published, piece.get("section"))
        posts.setdefault(piece["site"], []).append(post)
    return [
        FakeWordPress(SITES[key].host, each, paged=SITES[key].cms == "wordpress")
        for key, each in posts.items()
    ]
