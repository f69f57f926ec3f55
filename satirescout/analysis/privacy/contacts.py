"""Details told by their punctuation or label: e-mail, handles, profile links, IPv6 and coordinates."""

import ipaddress
import re
from collections.abc import Iterator

from satirescout.analysis.privacy.detail import Detail

# Markdown escapes underscores, so names may hold backslashes.
_MAILBOX = r"(?<![\w.%+\\-])[\w.%+\\-]{1,64}+"
_AT = r" ?[\[({<]at[\])}>] ?"
_DOT = r"(?:\.| ?[\[({<]dot[\])}>] ?| dot )"
_ENDING = r"(?:com|net|org|edu|gov|io|co|uk|de|fr|ca|au)\b"
_PROVIDER = r"(?:gmail|googlemail|yahoo|hotmail|outlook|icloud|aol|protonmail|proton|gmx)"
_EMAIL = re.compile(
    rf"{_MAILBOX}(?: dot \w{{1,30}}){{0,2}}"
    rf"(?:(?:@|{_AT})(?:[\w-]{{1,63}}+{_DOT}){{1,6}}[a-z]{{2,24}}\b"
    rf"| ?@ ?{_PROVIDER}\b(?: ?{_DOT} ?{_ENDING}){{0,2}}"
    rf"| @ [\w-]{{2,63}}+(?:{_DOT}{_ENDING}){{1,2}}"
    rf"| at {_PROVIDER}(?:{_DOT}{_ENDING}){{1,2}}"
    rf"| at [\w-]{{2,63}}+(?: dot {_ENDING}){{1,2}})",
    re.IGNORECASE,
)
_EMAIL_CUE = re.compile(rb"at(?:[\])}>]| [\w-]{2,63}+(?: dot |\.(?:com|co|net|de|fr)\b| ?[\[(]dot))")
_HANDLE = re.compile(
    r"@(?<![\w\]@]@)(?![0-9]{1,4}(?:[ap]m|k|ish|mph)?\b|(?:everyone|here|home|work|school|me|the)\b)"
    r"[A-Za-z0-9_\\]{2,}+(?:\.[A-Za-z0-9_\\]++)*+",
    re.IGNORECASE,
)
_REDDITOR = re.compile(
    r"(?<![\w/\]])/?u\\?/(?!(?:and|her|him|you|your)(?![\w\\-]))[\w\\-]{3,}+", re.IGNORECASE
)
_PROFILE = re.compile(
    r"(?<![\w.-])(?:https?://)?(?:[a-z]{1,8}\.)?(?:"
    r"(?:facebook|fb|instagram|twitter|x|tiktok|snapchat|linkedin|onlyfans|venmo|patreon|pinterest|gofundme)"
    r"\.com/|threads\.(?:net|com)/|(?:t|wa|m|fb|paypal)\.me/|(?:cash|bsky)\.app/|twitch\.tv/|linktr\.ee/"
    r"|discord\.gg/|reddit\.com/u(?:ser)?/|youtube\.com/(?:@|(?:c|user|channel)/)|steamcommunity\.com/id/"
    r")[^\s\[\]()<>\"]*[\w/]|(?<![\w/\]])/user/[\w\\-]{3,}+",
    re.IGNORECASE,
)
_NETWORKS = (
    "insta|instagram|ig|snap|snapchat|tiktok|twitter|discord|telegram|venmo|cashapp|paypal|kik|skype"
    "|facebook|onlyfans|gamertag|username"
)
_LABELS = "handle|username|name|id|tag"
_NAMED_ACCOUNT = re.compile(
    rf"\b(?:{_NETWORKS})(?P<label> (?:{_LABELS}))?(?: is:? |'s |: ?| - )"
    r"[\"“]?(?P<name>\$?[a-z_][\w\\]{2,31}+(?:\.[\w\\]{1,31}+){0,3}(?:#[0-9]{4})?)(?![\w/]|:/)"
    r"(?P<last>(?= ?(?:[.,!)\"”\n]|$|if you\b)))?",
    re.IGNORECASE,
)
_ACCOUNT_WORDS = tuple(f"{_NETWORKS}|{_LABELS}".encode().split(b"|"))
_NOT_A_NAME = re.compile(
    r"private|public|open|gone|down|empty|full|fine|dead|fake|real|new|old|off|different|wrong|weird|toxic"
    r"|active|inactive|blank|bad|good|great|huge|popular|broken|hidden|there|here|mine|hers|his|not|now|too"
    r"|the|this|that|same|over|clean|normal|anonymous|irrelevant|relevant|\w+(?:ed|ing|ous|ful|less|ble)",
    re.IGNORECASE,
)
_OWNER = re.compile(r"\b(?:my|his|her|their|our) \Z", re.IGNORECASE)
_IPV6 = re.compile(r"(?<![\w:\]])(?:[0-9a-f]{0,4}:){2,7}[0-9a-f]{1,4}(?![\w])", re.IGNORECASE)
_IPV6_CUE = re.compile(rb":[0a-f]{0,4}:")
_DEGREES = r"[0-9]{1,3}(?:\.[0-9]{1,15})?° ?(?:[0-9.]{1,9}['′’] ?(?:[0-9.]{1,9}[\"″”] ?)?)?"
_COORDINATES = re.compile(
    r"(?<![\w.$])-?[0-9]{1,2}\.[0-9]{4,15}(?: ?[NS])?(?:, ?| )-?[0-9]{1,3}\.[0-9]{4,15}(?: ?[EW]\b)?"
    rf"|(?<![\w.]){_DEGREES}[NS],? ?{_DEGREES}[EW]\b"
)


def contact_details(text: str, outline: bytes) -> Iterator[Detail]:
    """`outline` is the text in lower-case ASCII with every digit a zero; it says which patterns to try."""
    if "@" in text or _EMAIL_CUE.search(outline):
        yield from (Detail(*match.span(), "email") for match in _EMAIL.finditer(text))
        yield from (Detail(*match.span(), "handle") for match in _HANDLE.finditer(text))
    if "/" in text:
        if b"u/" in outline or b"u\\/" in outline:
            yield from (Detail(*match.span(), "handle") for match in _REDDITOR.finditer(text))
        if re.search(rb"\.[a-z]{2,3}/", outline) or b"/user/" in outline:
            yield from (Detail(*match.span(), "profile") for match in _PROFILE.finditer(text))
    if ":" in text and _IPV6_CUE.search(outline):
        yield from (Detail(*match.span(), "ip") for match in _IPV6.finditer(text) if _is_ipv6(match[0]))
    if "°" in text or b".0000" in outline:
        yield from (Detail(*match.span(), "location") for match in _COORDINATES.finditer(text))
    if _may_name_an_account(outline):
        accounts = filter(_names_an_account, _NAMED_ACCOUNT.finditer(text))
        yield from (Detail(*match.span("name"), "handle") for match in accounts)


def _may_name_an_account(outline: bytes) -> bool:
    for joint in (b" is", b"'s ", b":", b" - "):
        position = -1
        while (position := outline.find(joint, position + 1)) >= 0:
            if outline.endswith(_ACCOUNT_WORDS, 0, position):
                return True
    return False


def _is_ipv6(candidate: str) -> bool:
    try:
        ipaddress.IPv6Address(candidate)
    except ValueError:
        return False
    return len(candidate) > 6


def _names_an_account(match: re.Match[str]) -> bool:
    """Tells "my insta is janedoe" from "my insta is private" and "her insta is full of cats"."""
    name = match["name"]
    if not name.isalpha():
        return True
    owned = match["label"] or _OWNER.search(match.string, max(0, match.start() - 8), match.start())
    return bool(owned) and match["last"] is not None and not _NOT_A_NAME.fullmatch(name)
