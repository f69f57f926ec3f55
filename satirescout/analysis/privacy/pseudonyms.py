"""Derive pseudonyms that stay the same under one key, and cannot be traced back without it."""

import hmac
import re

_PSEUDONYM = re.compile(r"anon_[0-9a-f]{12}")


def pseudonym(author: str, key: bytes) -> str:
    name = author.strip().casefold().encode(errors="replace")
    return f"anon_{hmac.digest(key, name, 'sha256').hex()[:12]}"


def is_pseudonym(text: str) -> bool:
    return _PSEUDONYM.fullmatch(text) is not None
