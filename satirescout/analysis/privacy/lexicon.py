"""Load the word lists that tell names and places from ordinary words. All entries are in lower case."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

# What people write and a dictionary lacks.
_INFORMAL = (
    "aita wibta tifu nta yta esh nah tldr tl dr op bf gf mil fil sil bil dh lol lmao btw idk imo ok tbh wtf "
    "omg bc af irl im ive id dont didnt cant wont isnt wasnt thats hes shes ill gonna wanna kinda tho ish "
    "yo yr yrs min mins hr hrs lbs kg km ft mph pm am th nd st rd reddit covid xbox iphone ipad youtube "
    "netflix tiktok instagram facebook snapchat whatsapp uber airbnb walmart fiance fiancee mum mums bday "
    "eachother payback january february july september october november december"
)


@dataclass(frozen=True, slots=True)
class Lexicon:
    words: frozenset[str]
    given_names: frozenset[str]
    common_surnames: frozenset[str]
    proper_nouns: frozenset[str]
    """Places, brands, holidays and the like, which are seldom anyone's surname."""
    public_names: frozenset[str]

    def is_word(self, token: str) -> bool:
        """Tell whether a token is ordinary English, whatever its case and its ending after an apostrophe."""
        if token in self.words and token != "o":
            return True
        stem = token.lower().replace("’", "'").removesuffix("n't").partition("'")[0]
        return stem != "o" and all(part in self.words for part in stem.split("-") if part)


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


@cache
def lexicon() -> Lexicon:
    package = files("satirescout.analysis")
    lists = json.loads(gzip.decompress(package.joinpath("models/names.json.gz").read_bytes()))
    public = package.joinpath("privacy/public_names.txt").read_text(encoding="utf-8").lower()
    lines = (line for line in public.splitlines() if not line.startswith("#"))
    informal = word_set(_INFORMAL)
    return Lexicon(
        words=informal.union(lists["words"].split()),
        given_names=word_set(lists["given_names"]) - informal,
        common_surnames=word_set(lists["common_surnames"]),
        proper_nouns=word_set(lists["proper_nouns"]),
        public_names=frozenset(name.strip() for line in lines for name in line.split(",")),
    )
