"""Find the surnames of private people. Given names, public figures and businesses stay."""

import re
from collections.abc import Iterable, Iterator

from satirescout.analysis.privacy.detail import Detail
from satirescout.analysis.privacy.lexicon import lexicon, word_set

_CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ž"
_LETTERS = r"[^\W\d_]{1,24}+"
WORD = rf"[{_CAPITAL}](?:['’](?=[A-Z]))?{_LETTERS}(?:-{_LETTERS})?(?!\w|['’]t\b)"
_PARTICLES = r"(?:(?:van|von|de|der|den|del|della|di|da|dos|du|la|le|bin|ter|al|el)[ -]){0,2}"
_TITLES = word_set(
    "mr mrs ms mx miss dr doctor prof professor officer detective judge coach nurse pastor rev reverend "
    "principal sgt sergeant"
)
_SHORT_TITLE = r"(?:(?<=Mr|Ms|Mx|Dr)|(?<=Mrs|Rev|Sgt)|(?<=Prof))"
_NAME = re.compile(rf"{WORD}(?:(?:{_SHORT_TITLE}\. ?| )(?:[A-Z]\.? ){{0,2}}{_PARTICLES}{WORD}){{1,7}}")
NAME_WORD = re.compile(WORD)
_ROLES = (
    r"(?:boss|manager|supervisor|co-?worker|colleague|employee|client|landlord|landlady|tenant|neighbou?r"
    r"|(?:room|flat|house|class|team)mate|(?:boy|girl)?friend|ex|bf|gf|husband|wife|partner|fianc[eé]e?"
    r"|(?:step-?|grand)?(?:mother|father|mom|mum|dad|sister|brother|son|daughter)(?:[ -]in[ -]law)?"
    r"|[mfsb]il|aunt|uncle|cousin|niece|nephew|teacher|doctor|dentist|therapist|lawyer|nanny|babysitter"
    r"|contractor|plumber|realtor|planner|photographer|owner|bride|groom|bridesmaid|customer)"
)
_INTRODUCED = re.compile(
    rf"(?:\b(?:my|our|his|her|their|the(?= \w+,)) (?:[\w'’-]+ ){{0,2}}{_ROLES}(?: ?\(\w{{2,4}}\))?(?: is)?"
    r"|(?<!user )(?<!brand )\bname(?: is| was|['’]s|:)|\b(?:man|woman|guy|girl|lady|someone) (?:named|called))"
    r"[,:]? {1,4}[(\"“]?\Z",
    re.IGNORECASE,
)
_DESCRIBED = re.compile(
    rf",? ?[(\[](?:[0-9]{{2}} ?[mf]|[mf] ?[0-9]{{2}})\b|(?:,| is| was) (?:my|our) (?:\w+ )?{_ROLES}\b"
    r"|,? \(?(?:(?:was )?born|dob|lives at)\b",
    re.IGNORECASE,
)
_PUBLIC_BEFORE = re.compile(
    r"\b(?:an?|the|san|santa|saint|st\.?|los|las|fort|lake|mount|port|new|starring|watch(?:ing|ed)?"
    r"|(?:looks?|looked|looking|sounds?|sounded|dressed(?: up)?) (?:\w+ )?(?:like|as)|fan of|listen\w* to"
    r"|(?:book|song|novel|album|film|movie|poem)s? by|actor|actress|singer|rapper|author|comedian|celebrity"
    r"|senator|president|governor|youtuber|congress\w+|character|real[ -]life"
    r"|(?:inspired|written|directed|played|sung|designed|employed|sponsored) by"
    r"|call (?:him|her|this \w+)|(?:live[ds]?|living|store|town) in"
    r"|(?:work|shop)\w* at) [\"“]?\Z",
    re.IGNORECASE,
)
_PUBLIC_AFTER = re.compile(
    r"(?:['’]s)?[\"”]? (?:movies?|films?|concerts?|songs?|albums?|novels?|fans?|posters?|tickets|podcasts?"
    r"|memes?|costume|impression|style|series|episodes?|quotes?|jersey|lookalike|store|outlet|& |and Sons)\b|\]\(http"
)
_DEALT_WITH = re.compile(
    r"(?:\A|[\n:>,] {0,4}|[.!?] |\b(?:t(?:old|ell)|m(?:et|eet)|saw|see|gave|give|paid|pay|sent|left|caught"
    r"|know[ns]?|knew|lent|lend|hat(?:e[ds]?|ing)|stand|found out|turns out|signed|enter|heard|forg[ai]ve"
    r"|(?:ask|call|text|email|messag|phon|marri|marry|dat|divorc|fir|hir|invit|confront|report|su|block|blam"
    r"|contact|ring|reach|follow|kiss|dump|visit|nam|sign|help|ow|evict|trust|thank|accus)(?:e?[ds]?|ing)"
    r"|with|to|for|from|at|by|near|into|beside|behind|likes"
    r"|and|about|against|is|was|am|i['’]m|it['’]s|dear|hi) )\Z",
    re.IGNORECASE,
)
_ACTS = re.compile(
    r"(?:['’]s [a-z]|,? (?:who|and (?:I|me|my|his|her))\b| (?:\w+ly |just |then |never |always )?"
    r"(?:[a-z]{2,}ed|is|was|has|had|will|would|can|did|does|said|says|told|took|stole|came|went|left|got|made|sent"
    r"|gave|kept|quit|sued|keeps|lives|works|owes|wants|thinks|wrote|broke|found|ran|threw|from"
    r"|(?:steal|lie|hate|refuse|claim|insist|live|text|call|tell|ask|come|park|treat|need|know|take|get)s)\b)"
)
# Two unfamiliar words are as often a brand or a place. They are a name where only a person would fit.
_PERSON_BEFORE = re.compile(
    r"\b(?:told|tell|met|(?:ask|text|email|messag|marri|marry|dat|divorc|fir|hir|invit|confront|block|kiss|dump"
    r"|evict|accus)(?:ed|ing)|(?:dinner|lunch|date|friends|affair|slept|sleeping|argu\w+|fight|lived?|living"
    r"|work(?:ed|ing)?) with|(?:talk\w*|spoke|speak\w*|married|engaged|apologi\w+|lied) to"
    r"|i['’]m|i am|dear|signed,) \Z",
    re.IGNORECASE,
)
_PERSON_AFTER = re.compile(
    r" (?:\w+ly |just |then )?(?:(?:told|asked|texted|called|emailed|owes|invited|accused|blocked) (?:me|us|my)"
    r"|said|sued|quit|moved (?:in|out)|came over|showed up|walked in|yelled|screamed|lied|cheated|stole|refused)\b"
    r"| and (?:I|his|her)\b|['’]s (?:wife|husband|mom|mother|dad|father|wedding|girlfriend|boyfriend)\b"
)
_NAME_ENDS = re.compile(r"[.,!?\n]|\Z| (?:for|to|at|in|on|about|last|yesterday)\b")
_NEARBY = 2000
_PLACE_WORDS = word_set(
    "street st road rd avenue ave boulevard blvd drive school high elementary middle academy college "
    "university institute hospital clinic dental medical memorial center centre library museum theater "
    "theatre stadium airport bridge county city beach creek springs falls valley island hills heights "
    "church salon bakery cafe restaurant hotel motors law realty insurance company group inc llc ltd "
    "foundation award"
)
# Each is in the name lists, and capitalised for another reason far more often.
_NEVER_SURNAMES = word_set(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july "
    "august september october november december christmas easter god english french german irish jr sr mom "
    "dad ii iii karen england so-and"
)
_MIDDLE_NAMES = word_set("ann anne beth jane jo kate louise lynn mae marie may rose sue")
_NEVER_GIVEN = (_NEVER_SURNAMES - {"april", "may", "june", "karen"}) | word_set(
    "santa san los las new von van"
)
# Each surname costs one more pass over the text.
_MOST_SURNAMES = 20
_LABELLED = re.compile(
    r"\b(?i:(?:(?:last|family|maiden|married) ?name|surname)(?: is| was|:|,| of| to| from)?) [(\"“]?"
    rf"(?P<surname>{_PARTICLES}{WORD})"
    r"|\b(?i:name(?: is|:)) {1,4}(?P<given>[a-z]{2,15}) (?:[a-z]\.? )?(?P<lower>[a-z]{3,24}+)(?![\w'’])"
)
_UNCAPITALISED = re.compile(
    rf"my {_ROLES},? (?P<given>[A-Za-z][a-z]{{2,14}}) (?P<surname>[a-z]{{4,24}}+)(?<!ly|ed|nt)(?<!ing)(?![\w'’/-])"
)
_FAMILY = re.compile(
    rf"he (?=[{_CAPITAL}])(?<=\b[Tt]he )(?:({WORD}) (?:family|household|residence)\b|([A-Z][a-z]{{3,20}})s\b)"
)


def surnames_in(text: str, words: frozenset[bytes], *, identifying: bool) -> list[Detail]:
    """`identifying` says that the text gives a way to reach someone, so no name in it is a passing one."""
    found = list(_announced_surnames(text, words, identifying))
    return [*found, *mentions_of([text[start:end] for start, end, _ in found], text)] if found else []


def _announced_surnames(text: str, words: frozenset[bytes], identifying: bool) -> Iterator[Detail]:
    """Find the surnames that a given name, a title or a label points to."""
    for run in _NAME.finditer(text):
        if not text[run.start() - 1 : run.start()].isalnum():
            yield from _surnames_of(text, list(NAME_WORD.finditer(text, *run.span())), identifying)
    known = lexicon()
    for match in _FAMILY.finditer(text):
        group = match.lastindex or 0
        name = match[group].lower()
        if name in known.common_surnames and name not in known.public_names and is_rare(name):
            yield Detail(*match.span(group), "surname")
    if " i " in text or text.startswith(("i ", "my ")):  # A writer who uses no capitals.
        for match in _UNCAPITALISED.finditer(text):
            given, name = match["given"].lower(), match["surname"]
            if given in known.given_names and is_rare(name) and name not in known.given_names:
                yield Detail(*match.span("surname"), "surname")
    if not words.isdisjoint((b"name", b"surname", b"lastname")):
        for match in _LABELLED.finditer(text):
            if match["surname"] and _may_be_surname(match["surname"], introduced=True):
                yield Detail(*match.span("surname"), "surname")
            elif match["given"] in known.given_names and is_rare(match["lower"]):
                yield Detail(*match.span("lower"), "surname")


def mentions_of(surnames: Iterable[str], text: str) -> Iterator[Detail]:
    """Find surnames again where they stand alone, as in "the Okafors" or in a link."""
    known = lexicon()
    for surname in list(dict.fromkeys(surnames))[:_MOST_SURNAMES]:
        if is_rare(surname) and surname.lower() not in known.given_names:
            for match in re.finditer(rf"(?<![^\W_]){re.escape(surname)}(?=(?:e?s)?(?![^\W_]))", text, re.I):
                yield Detail(*match.span(), "surname")


def _surnames_of(text: str, run: list[re.Match[str]], identifying: bool) -> Iterator[Detail]:
    """Read one run of capitalised words, which may hold more than a name: "Yesterday Ana Ruiz"."""
    names = [word[0].lower().replace("’", "'") for word in run]
    start = run[0].start()
    if not _PLACE_WORDS.isdisjoint(names[1:]) and not (
        len(run) == 2
        and names[0] in lexicon().given_names
        and _INTRODUCED.search(text, max(0, start - 60), start)
    ):
        return
    first = 0
    while first < len(run) - 1:
        last = _last_word_of_name(text, run, names, first)
        if last is None:
            first += 1
            continue
        if not _is_public(text, run[first].start(), run[last].end(), names[first : last + 1], identifying):
            kept = first
            while (
                kept + 1 < last
                and names[kept + 1] in lexicon().given_names
                and names[kept + 1] not in _NEVER_GIVEN
            ):
                kept += 1
            # Initials stay, and a particle such as "van" goes with the surname.
            gap = re.match(r"\.? ?(?:[A-Z]\.? )*", text[run[kept].end() : run[kept + 1].start()])
            yield Detail(run[kept].end() + (gap.end() if gap else 0), run[last].end(), "surname")
        first = last + 1


def _last_word_of_name(text: str, run: list[re.Match[str]], names: list[str], first: int) -> int | None:
    known, name, start = lexicon(), names[first], run[first].start()
    is_title = name in _TITLES and text[start - 1 : start] not in (";", ":")  # "TL;DR"
    is_given = name.partition("-")[0] in known.given_names and name not in _NEVER_GIVEN
    if not (is_title or is_given or is_rare(name)):
        return None
    introduced = bool(
        _INTRODUCED.search(text, max(0, start - 60), start) or _DESCRIBED.match(text, run[-1].end())
    )
    if first + 2 == len(run) and not is_title and _is_only_a_person(text, run[first], run[-1], is_given):
        return first + 1
    last = None
    for index in range(first + 1, min(len(run), first + 4)):
        if _may_be_surname(run[index][0], introduced=introduced and index == len(run) - 1):
            last = index
        elif names[index] not in known.given_names:
            break
    if last is None or (introduced and last == len(run) - 1) or is_title:
        return last
    surname = names[last]
    # In a title-case line every word has a capital: "Told Anna Long Ago".
    if known.is_word(surname) and last + 1 < len(run):
        return None
    if not is_given:
        is_only_a_surname = is_rare(surname) and surname not in known.given_names
        return last if surname in known.common_surnames and is_only_a_surname and len(name) > 3 else None
    # "Will Jones come?" and "Hope Tyler sees this".
    opens_sentence = text[max(0, start - 3) : start].rstrip(' "“')[-1:] in ".!?\n"
    return None if opens_sentence and known.is_word(name) and surname in known.given_names else last


def _is_only_a_person(text: str, given: re.Match[str], surname: re.Match[str], is_given: bool) -> bool:
    """Decide by its setting a pair that the lists cannot: "met Oluwa Adeyemi", "Grace Kim owes me"."""
    known, name, start = lexicon(), surname[0].lower(), given.start()
    if (
        name in _NEVER_SURNAMES
        or name in _MIDDLE_NAMES
        or name in _TITLES
        or surname[0].isupper() != given[0].isupper()
    ):
        return False
    if known.is_word(name) and name not in known.given_names and "-" not in name:
        return False
    is_subject = _PERSON_AFTER.match(text, surname.end())
    is_object = _PERSON_BEFORE.search(text, max(0, start - 24), start)
    if is_given and name in known.given_names:
        # In "I told Sarah Mike lied" they are two people.
        opens = text[max(0, start - 3) : start].rstrip(' "“')[-1:] in ".!?\n"
        closes = _NAME_ENDS.match(text, surname.end())
        return bool(is_subject and opens and given[0].lower() not in ("will", "hope", "may", "guy")) or bool(
            is_object and closes
        )
    is_unfamiliar = is_rare(name) or ("-" in name and _has_common_surname(name))
    return (
        bool(is_subject or is_object)
        and is_unfamiliar
        and len(name) > 3
        and (is_given or not given[0].isupper())
        and given.end() + 1 == surname.start()
    )


def _may_be_surname(word: str, *, introduced: bool) -> bool:
    known, name = lexicon(), word.lower()
    if (
        name in _NEVER_SURNAMES
        or name in _TITLES
        or word.isupper()
        or (word[0].islower() and " " not in word)
    ):
        return False
    if name in _MIDDLE_NAMES or _has_common_surname(name):
        return name not in _MIDDLE_NAMES
    if introduced:
        return len(name) > 2 and (name not in known.given_names or not known.is_word(name))
    return is_rare(name) and name not in known.given_names


def _has_common_surname(name: str) -> bool:
    parts = name.split("-")
    return not lexicon().common_surnames.isdisjoint(parts) and "and" not in parts


def is_rare(word: str) -> bool:
    known, name = lexicon(), word.lower()
    return not (known.is_word(name) or name in known.proper_nouns or name in _NEVER_SURNAMES)


def _is_public(text: str, start: int, end: int, names: list[str], identifying: bool) -> bool:
    before = max(0, start - 60)
    if _INTRODUCED.search(text, before, start) and _DESCRIBED.match(text, end):
        return False
    pairs = (f"{first} {last}" for index, first in enumerate(names) for last in names[index + 1 :])
    if not lexicon().public_names.isdisjoint(pairs):
        return True
    if _INTRODUCED.search(text, before, start) or _DESCRIBED.match(text, end):
        return False
    if _PUBLIC_BEFORE.search(text, before, start) or _PUBLIC_AFTER.match(text, end):
        return True
    # Most full names in a story are a celebrity's, dropped in passing. A private person takes part in it.
    takes_part = _DEALT_WITH.search(text, before, start) or _ACTS.match(text, end) or names[0] in _TITLES
    takes_part = takes_part or bool(_PERSON_BEFORE.search(text, before, start))
    given = text[start:end].partition(" ")[0]
    return not (identifying or takes_part) and text.count(given, max(0, start - _NEARBY), end + _NEARBY) < 2
