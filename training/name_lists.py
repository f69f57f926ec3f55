"""Build the word lists that tell names from ordinary words.

    python -m training.name_lists CENSUS_FOLDER WORD_LIST

CENSUS_FOLDER holds the 1990 US Census name files (`dist.all.last`, `dist.female.first`, `dist.male.first`).
WORD_LIST is SCOWL's `american-english`. Given names from other countries come from Faker.
"""

import re
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from training.artefacts import write_weights

CREDIT = (
    "Names: US Census Bureau, 1990 (public domain), and Faker (MIT, Copyright 2012 Daniele Faraglia). "
    "Words: SCOWL, Copyright 2000-2011 by Kevin Atkinson. Permission to use, copy, modify, distribute and "
    "sell these word lists, the associated scripts, the output created from the scripts, and its "
    "documentation for any purpose is hereby granted without fee, provided that the above copyright notice "
    "appears in all copies and that both that copyright notice and this permission notice appear in "
    "supporting documentation. Kevin Atkinson makes no representations about the suitability of this array "
    'for any purpose. It is provided "as is" without express or implied warranty.'
)
COMMON_SURNAMES = 2500
_LATIN_NAME = re.compile(r"[a-zß-ž]{3,12}")


def _census(path: Path) -> list[str]:
    """The names of one file, commonest first."""
    return [line.split()[0].lower() for line in path.read_text(encoding="ascii").splitlines()]


def _faker_given_names() -> set[str]:
    people = import_module("faker.providers.person")
    names: set[str] = set()
    for locale in iter_modules(people.__path__):
        provider = import_module(f"{people.__name__}.{locale.name}").Provider
        for field in ("first_names", "first_romanized_names"):
            if isinstance(listed := getattr(provider, field, None), dict | list | tuple):
                names.update(name.lower() for name in listed)
    return set(filter(_LATIN_NAME.fullmatch, names))


def main(census: Path, word_list: Path) -> None:
    entries = [entry for entry in word_list.read_text(encoding="utf-8").split() if entry.isalpha()]
    words = {entry for entry in entries if entry.islower()}
    capitalised = {entry.lower() for entry in entries if not entry.islower()}
    surnames = _census(census / "dist.all.last")
    female, male = _census(census / "dist.female.first"), _census(census / "dist.male.first")
    # A rare given name that is also a word ("So", "My", "Golden") is nearly always the word.
    given = {*female[:700], *male[:700]} | ({*female, *male} - words)
    given |= _faker_given_names() - words - (capitalised & set(surnames[:COMMON_SURNAMES]))
    lists = {
        "words": words,
        "given_names": given,
        "common_surnames": set(surnames[:COMMON_SURNAMES]),
        "proper_nouns": capitalised - words - set(surnames[:30_000]),
    }
    write_weights("names", {"credit": CREDIT} | {key: " ".join(sorted(each)) for key, each in lists.items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
