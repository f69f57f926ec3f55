"""Recognise the text that a platform or a deletion tool leaves in place of a deleted one."""

import re
from functools import lru_cache

_GONE_MARKERS = frozenset({"[deleted]", "[removed]", "[ removed by reddit ]", "[deleted by user]"})
_LONGEST_MARKER = max(map(len, _GONE_MARKERS))
# Deletion tools overwrite a text with a short notice, alone or after random words.
_NOTICE_LENGTH = 700
_NOTICE_CUES = ("redact", "overwrit", "delete", "reddit history", "ereddicator", "shreddit", "in protest")
_TOOL = r"(?:(?<!to )redact\b|power ?delete ?suite|shreddit|ereddicator|nuke reddit history|reddit overwrite)"
_WIPED = r"(?:deleted|removed|edited|redacted|overwritten|anonymi[sz]ed|wiped|erased|scrubbed|cleared)"
_NOTICE = re.compile(
    r"^[ *_^(\[#]{0,12}(?:"
    r"(?:this|the) (?:original )?(?:post|comment|content|message|submission|text)\b(?:(?!\bi\b).){0,80}?"
    rf"(?:{_WIPED}\b(?:(?!\bi\b).){{0,160}}?{_TOOL}|overwritten by an? (?:open source )?script"
    rf"|{_WIPED} in protest (?:of|to|against) reddit)"
    rf"|(?:(?:comment|post) )?(?:mass )?{_WIPED}(?: and {_WIPED})? (?:with|by|using|via) \[?{_TOOL}"
    r"|deleted[ ^0-9.]{1,60}\[?what[ ^]{1,20}is[ ^]{1,20}this\?"
    r")|-- mass edited with (?:https://)?redact\.dev",
    re.MULTILINE,
)


def is_deleted(text: str | None) -> bool:
    """Tell whether an author, title or text is what Reddit or a deletion tool leaves in place of one."""
    if text is None:
        return False
    if len(text) <= _LONGEST_MARKER:
        return text.lower() in _GONE_MARKERS
    return text.startswith(("[ Removed by Reddit", "[ Removed by moderator")) or _is_wiped(text)


@lru_cache(maxsize=128)  # The filter and the grader ask about the same titles and texts.
def _is_wiped(text: str) -> bool:
    ending = text[-_NOTICE_LENGTH:].lower()
    return any(cue in ending for cue in _NOTICE_CUES) and _NOTICE.search(ending) is not None
