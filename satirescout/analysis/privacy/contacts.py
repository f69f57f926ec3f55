"""Find e-mail addresses, spelled out or not, and handles, profile links, IPv6 and coordinates."""

import ipaddress
import re
from collections.abc import Iterator

from satirescout.analysis.privacy.detail import Detail
from satirescout.analysis.privacy.lexicon import lexicon

_MAILBOX = r"(?<![\w.%+-])(?P<mailbox>[\w.%+-]{1,64}+(?:['’](?!s\b)[\w.%+-]{1,40}+){0,3})"
_AT = r"(?: ?[\[({<] ?(?:at|@) ?[\])}>] ?| -at- )"
_DOT = r"(?:\.| ?[\[({<] ?(?:dot|\.) ?[\])}>] ?| (?:dot|period|-dot-|\.) )"
_ENDING = r"(?:com|net|org|edu|gov|io|co|uk|de|fr|ca|au|nz|ie|nl|es|eu|ch|se|br|cn|jp|ru|za|info|biz)\b"
_PROVIDERS = (
    "gmail|googlemail|yahoo|ymail|hotmail|outlook|icloud|aol|protonmail|proton|gmx|yandex|fastmail|qq"
)
_PROVIDER = rf"(?:{_PROVIDERS})\b"
_EMAIL = re.compile(
    rf"{_MAILBOX}(?P<parts>(?:(?!\.){_DOT}\w{{1,30}}+| (?:underscore|dash) \w{{1,30}}+){{0,3}})"
    rf"(?:(?:@|{_AT})(?:[\w-]{{1,63}}+{_DOT}){{1,6}}[a-z]{{2,24}}\b"
    rf"|(?: ?@ ?|{_AT}){_PROVIDER}(?: ?{_DOT} ?{_ENDING}){{0,2}}"
    rf"| ?@ ?[\w-]{{2,63}}+(?:{_DOT}{_ENDING}){{1,2}}"
    rf"| (?P<at>at) (?:(?P<provider>{_PROVIDER})(?:(?:{_DOT}| ){_ENDING}){{0,2}}"
    rf"|[\w-]{{2,63}}+(?:{_DOT}[\w-]{{2,63}}+)??(?:{_DOT}{_ENDING}){{1,2}}(?!/)))",
    re.IGNORECASE,
)
_EMAIL_WORDS = frozenset([b"dot", *_PROVIDERS.encode().split(b"|")])
_EMAIL_CUE = re.compile(rb"at(?: ?[\])}>]|- | [\w-]{2,63}+(?:\.[a-z]| \. | period ))")
_MAIL_BEFORE = re.compile(r"\b(?:e-?mail|mail|write|reach|contact|address)\b[^.!?\n]{0,20}\Z", re.IGNORECASE)
_NOT_A_MAILBOX = re.compile(
    r"me|him|her|us|them|it|one|is|was|up|out|you|support|(?:work|look|job|account|shop|intern|start)\w{0,4}",
    re.IGNORECASE,
)
_HANDLE = re.compile(
    r"@(?<![\w\]@]@)(?![0-9]{1,4}(?:[ap]m|k|ish|mph)?\b|(?:everyone|here|home|work|school|me|the)\b)"
    r"[A-Za-z0-9_]{2,}+(?:\.[A-Za-z0-9_]++)*+",
    re.IGNORECASE,
)
_REDDITOR = re.compile(
    r"(?<![\w/\]])/?(?:u/(?!(?:and|her|him|you|your)(?![\w-]))|r/u_)[\w-]{3,}+", re.IGNORECASE
)
_PROFILE = re.compile(
    r"(?<![\w.-])(?:https?://)?(?:[a-z]{1,8}\.)?(?:"
    r"(?:facebook|fb|instagram|twitter|x|tiktok|snapchat|linkedin|onlyfans|venmo|patreon|pinterest|gofundme)"
    r"\.com/|threads\.(?:net|com)/|(?:t|wa|m|fb|paypal)\.me/|(?:cash|bsky)\.app/|twitch\.tv/|linktr\.ee/"
    r"|discord\.gg/|reddit\.com/(?:u(?:ser)?/|r/u_)|youtube\.com/(?:@|(?:c|user|channel)/)|steamcommunity\.com/id/"
    # A member's page on any forum: Lemmy, Discourse, Stack Exchange, XenForo, Mastodon.
    r"|(?:[\w-]{1,40}+\.){1,3}[a-z]{2,12}+/(?:u/|@|(?:users|members)/(?=[\w.-]{0,60}[0-9]))"
    r")[^\s\[\]()<>\"]*[\w/]|(?<![\w/\]])/user/[\w-]{3,}+",
    re.IGNORECASE,
)
_PROFILE_CUE = re.compile(rb"/(?:(?<=\.[a-z]{2}/)|(?<=\.[a-z]{3}/)|user/|users/|members/|u/|@)")
_LONGEST_SITE = 60
_NETWORKS = (
    "insta|instagram|ig|snap|snapchat|tiktok|twitter|discord|telegram|venmo|cashapp|paypal|kik|skype"
    "|facebook|fb|onlyfans|gamertag|username|handle|twitch|wechat|whatsapp|psn|reddit|youtube|tumblr|bluesky"
)
_ACCOUNT = (
    r"[\"“]?(?P<name>(?-i:(?:[A-Z][a-z]{1,20}+-){2,3}[0-9]{1,5})"
    r"|\$?[a-z_]\w{2,31}+(?:\.\w{1,31}+){0,3}+(?:#[0-9]{4})?)(?![\w/]|:/)"
)
_NAMED_ACCOUNT = re.compile(
    rf"\b(?:{_NETWORKS})(?P<label> (?:handle|user ?name|name|id|tag))?(?: account| page| profile)?"
    r"(?:(?P<is> is:? (?:@ )?|['’]s |: ?| - | = )|,? (?:(?:as|at|under|was|is called|called|it['’]?s|@) )?\(?)"
    rf"{_ACCOUNT}(?P<last>(?= ?(?:[.,!)\"”\n]|$|if you\b)))?",
    re.IGNORECASE,
)
_HYPHENATED = re.compile(r"(?:-\w{1,31}+){1,3}")
_ACCOUNT_ON = re.compile(rf"(?<![\w./@\[]){_ACCOUNT}[\"”]? on (?:{_NETWORKS})\b", re.IGNORECASE)
_NETWORK_WORDS = frozenset(_NETWORKS.encode().split(b"|"))
# Digits, an underscore or a dot inside it, as in no word. Not a console, a site or a missing space.
_COINED = re.compile(r"(?!ps[0-9]|covid|.*\.(?:com|net|org)$).*(?:[0-9_$]|\.(?-i:[a-z]{3}))", re.IGNORECASE)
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


def contact_details(text: str, outline: bytes, words: frozenset[bytes]) -> Iterator[Detail]:
    if "@" in text or not _EMAIL_WORDS.isdisjoint(words) or _EMAIL_CUE.search(outline):
        yield from _emails(text)
        yield from (Detail(*match.span(), "handle") for match in _HANDLE.finditer(text))
    if "/" in text:
        if b"u/" in outline or b"r/u_" in outline:
            yield from (Detail(*match.span(), "handle") for match in _REDDITOR.finditer(text))
        if link := _PROFILE_CUE.search(outline):
            profiles = _PROFILE.finditer(text, max(0, link.start() - _LONGEST_SITE))
            yield from (Detail(*match.span(), "profile") for match in profiles)
    if ":" in text and _IPV6_CUE.search(outline):
        yield from (Detail(*match.span(), "ip") for match in _IPV6.finditer(text) if _is_ipv6(match[0]))
    if "°" in text or b".0000" in outline:
        yield from (Detail(*match.span(), "location") for match in _COORDINATES.finditer(text))
    for network in _NETWORK_WORDS & words:
        yield from _accounts(text, outline, network)


def _emails(text: str) -> Iterator[Detail]:
    position = 0
    while match := _EMAIL.search(text, position):
        if match["at"] and not _spells_an_email(match):
            position = match.end("at")  # "Reach me at jo.co at gmail": the real one may start inside.
        else:
            position = match.end()
            yield Detail(*match.span(), "email")


def _spells_an_email(match: re.Match[str]) -> bool:
    """Tell "jo at yahoo.ca" from "I work at Yahoo" and "I saw it at example.com"."""
    mailbox, domain = match["mailbox"], match.string[match.end("at") + 1 : match.end()].lower()
    if match["parts"] or (_COINED.match(mailbox) and not mailbox[0].isdigit()):
        return True
    if _NOT_A_MAILBOX.fullmatch(mailbox):
        return False
    if "dot" in domain or (match["provider"] and domain != match["provider"].lower()):
        return True
    if (match["at"] == "AT" and not mailbox.isupper()) or (
        match["provider"] and not lexicon().is_word(mailbox)
    ):
        return True
    is_name = mailbox.lower() in lexicon().given_names or not lexicon().is_word(mailbox)
    return (
        is_name and _MAIL_BEFORE.search(match.string, max(0, match.start() - 32), match.start()) is not None
    )


def _accounts(text: str, outline: bytes, network: bytes) -> Iterator[Detail]:
    """Find the account names on either side of each mention of a network."""
    position = -1
    while (position := outline.find(network, position + 1)) >= 0:
        if (match := _NAMED_ACCOUNT.match(text, position)) and _names_an_account(match):
            rest = _HYPHENATED.match(text, match.end("name"))
            yield Detail(match.start("name"), rest.end() if rest else match.end("name"), "handle")
        if outline.endswith(b" on ", 0, position):
            match = _ACCOUNT_ON.search(text, max(0, position - 48), position + len(network) + 1)
            if match and (_COINED.match(match["name"]) or _is_alias(match)):
                yield Detail(*match.span("name"), "handle")


def _is_alias(match: re.Match[str]) -> bool:
    lead = match.string[max(0, match.start() - 12) : match.start()].lower()
    name, known = match["name"].lower(), lexicon()
    is_coined = not known.is_word(name) and name not in known.given_names
    return is_coined and lead.endswith((" by ", " as ", " is ", "'s ", "’s ", "'m ", "’m ", "follow "))


def _is_ipv6(candidate: str) -> bool:
    try:
        ipaddress.IPv6Address(candidate)
    except ValueError:
        return False
    return len(candidate) > 6


def _names_an_account(match: re.Match[str]) -> bool:
    """Tell "my insta is janedoe" from "my insta is private" and "her insta is full of cats"."""
    name = match["name"]
    if _COINED.match(name):
        return True
    if not match["is"] or not name.isalpha():
        return False
    owned = match["label"] or _OWNER.search(match.string, max(0, match.start() - 8), match.start())
    if not lexicon().is_word(name):
        return bool(owned) or (":" in match["is"] and name.islower())
    if not match["label"] and match[0].lower().startswith(("reddit", "handle", "youtube", "whatsapp")):
        return False
    return bool(owned) and match["last"] is not None and not _NOT_A_NAME.fullmatch(name)
