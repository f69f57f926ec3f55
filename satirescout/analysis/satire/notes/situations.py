"""Recognise the stock situation that a headline's main verb announces, such as a worry or a confession."""

import re
from typing import NamedTuple

from satirescout.analysis.satire.notes.shapes import is_balanced

_VERBS = {
    "blindness": r"unaware|oblivious|has no idea|(?:doesn[’']t|fails to) (?:realize|notice)",
    "puzzle": r"(?:unsure|not sure|wonders|wondering|can[’']t (?:figure out|understand)|baffled|confused)"
    r"(?= (?:as to )?why )",
    "belief": r"convinced|thinks|believes|assumes|figures(?! out)|feels like|certain(?= (?:that|s?he"
    r"|they)\b)|(?:pretty |fairly )sure|confident|under (?:the )?impression",
    "hope": r"hoping|hopeful|holding out hope|looking forward|can[’']t wait|hopes|wishes|prays?(?= (?:that|for) )",
    "worry": r"worried|worries|worrying|afraid|terrified|nervous|panics|(?:not |un)sure|wondering|concerned",
    "discovery": r"realizes|realises|discovers|learns|finds out|\w+ed to (?:learn|find|discover|see)",
    "delight": r"proud|excited|thrilled|delighted|relieved|impressed|pleased|celebrates|brags|boasts",
    "grievance": r"furious|outraged|annoyed|frustrated|offended|disgusted|disappointed|(?:sick|tired) of|complains",
    "confession": r"admits|confesses|concedes",
    "apology": r"apologi[zs]es?",
    "statement": r"announces?|vows|assures|reassures|insists|declares|clarifies|warns?|reminds|defends|denies"
    r"|explains|proposes|pledges|claims|promises",
    "demand": r"demands?|begs|pleads|urges|refuses|calls? (?:for|on)|petitions?(?= \w+ to )",
    "struggle": r"(?:struggl(?:es|ing)|trying|tries|attempts|scrambl(?:es|ing)|unable) to|having (?:trouble"
    r"|hard time)",
    "ban": r"bans|outlaws|forbids|prohibits",
    "blame": r"(?:criticized|slammed|condemned|blasted|arrested|fined|fired|suspended|under (?:fire|investigation))"
    r" for|accused of",
    "praise": r"(?:praised|hailed|honored|applauded|lauded|commended) (?:for|as)",
    "offer": r"now (?:offering|offers|selling|sells)",
    "shortage": r"(?:running|runs?) out of",
    "pretence": r"pretend(?:s|ing)",
    "decision": r"(?:decides|resolves|opts) to",
    "preparation": r"(?:prepares|preparing|getting ready) (?:to|for)",
    "ordeal": r"forced to",
    "care": r"(?:careful|makes sure) to",
    "advice": r"recommends?|advises?",
    "rule": r"(?:now )?requires|requiring|mandates(?= (?:that|all) )",
    "labour": r"spends|has spent",
    "suspicion": r"clearly|obviously|(?:sounding|looking) suspiciously like",
    "regret": r"regrets|regretting",
    "accident": r"accidentally|mistakenly|inadvertently",
}
# The verb must follow a short subject, with no clause between them.
_SITUATION = re.compile(
    r"(?:(?:(?!(?:who|that|which|if|when|after|before|as|to|not|never|no|and|but|while|an?|too|says|for|by|with)\b)"
    r"[^\s:!?,]+ ){1,5}?"
    # These cannot be the verb of an inner clause, so they may follow one.
    r"|(?:\S+ ){1,2}(?:who|with) (?:[^\s:,]+ ){2,12}?(?=can[’']t (?:figure|understand)|unsure|not sure"
    r"|unaware|pretty sure|has no idea))"
    rf"(?<![’']s )(?<!n[’']t )(?:{'|'.join(f'(?P<{name}>{verbs})' for name, verbs in _VERBS.items())}) (?=\S+ \S)"
    r"(?:(?:(?<=reminds )|(?<=assures )|(?<=warns ))(?:\w+ ){1,2}(?=that ))?"
    r"(?:(?:that|about|by|with|of|over|at|for|after|as) )?",
    re.IGNORECASE,
)
_LONGEST = 300


class Situation(NamedTuple):
    name: str
    matter: str
    """The headline's words after the verb: what is believed, confessed or demanded."""


def recognise_situation(headline: str) -> Situation | None:
    match = _SITUATION.match(headline) if len(headline) <= _LONGEST else None
    if not (match and match.lastgroup and is_balanced(matter := headline[match.end() :])):
        return None
    return Situation(match.lastgroup, matter)
