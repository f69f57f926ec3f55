"""Look up a country's code from its name in any language."""

import unicodedata
from collections import defaultdict
from functools import cache


def _fold(name: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", name.casefold()) if letter.isalnum())


@cache
def _codes_by_name() -> dict[str, set[str]]:
    from phonenumbers.geodata.locale import LOCALE_DATA

    codes = defaultdict(set)
    for code, names in LOCALE_DATA.items():
        for name in names.values():
            if not name.startswith("*"):  # A pointer to another language's name.
                codes[_fold(name)].add(code)
    return dict(codes)


def country_code(name: str) -> str | None:
    """Find the one country with this name, or a longer official name that starts or ends with it."""
    known, folded = _codes_by_name(), _fold(name)
    codes = known.get(folded) or {
        code
        for longer, each in known.items()
        if len(folded) > 2 and (longer.startswith(folded) or longer.endswith(folded))
        for code in each
    }
    return next(iter(codes)) if len(codes) == 1 else None
