"""Recognise the stock situation that a headline's main verb announces, such as a worry or a confession."""

import re

_VERBS = {
    "belief": r"convinced|thinks|believes|assumes|(?:pretty |fairly )sure|confident|under (?:the )?impression",
    "hope": r"hoping|hopeful|holding out hope|looking forward|can[’']t wait",
    "worry": r"worried|worries|worrying|afraid|terrified|nervous|panics|(?:not |un)sure|wondering|concerned",
    "discovery": r"realizes|realises|discovers|learns|finds out|\w+ed to (?:learn|find|discover|see)",
    "delight": r"proud|excited|thrilled|delighted|relieved|impressed|pleased|celebrates|brags|boasts",
    "grievance": r"furious|outraged|annoyed|frustrated|offended|disgusted|disappointed|(?:sick|tired) of|complains",
    "confession": r"admits|confesses|concedes",
    "apology": r"apologi[zs]es?",
    "statement": r"announces?|vows|assures|reassures|insists|declares|clarifies|warns|reminds|defends|denies"
    r"|explains|proposes|pledges",
    "demand": r"demands?|begs|pleads|urges|refuses",
    "struggle": r"(?:struggl(?:es|ing)|trying|tries|attempts|scrambl(?:es|ing)|unable) to",
    "accident": r"accidentally|mistakenly|forgets to",
}
# The verb must follow a short subject, with no clause between them.
_SITUATION = re.compile(
    r"(?:(?!(?:who|that|which|if|when|after|before|as|to|not|never|no|and|but|while|an?|too|says)\b)[^\s:!?]+ ){1,5}?"
    rf"(?<![’']s )(?<!n[’']t )(?:{'|'.join(f'(?P<{name}>{verbs})' for name, verbs in _VERBS.items())}) \S+ \S",
    re.IGNORECASE,
)


def recognise_situation(headline: str) -> str | None:
    match = _SITUATION.match(headline[:300])
    return match.lastgroup if match else None
