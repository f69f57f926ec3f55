"""Quote a headline's lead character whole, or not at all."""

import re

from satirescout.analysis.satire.classifiers.folding import locate_words
from satirescout.analysis.satire.classifiers.sources import Lead
from satirescout.analysis.story_cards.mentions import roles

# A lead opens its clause, after at most a possessive and one other word. Later on, it is often a bystander.
_BEFORE = re.compile(
    r"(?i)(?:^|[:!?] |[,!?][’'”\"] \w+s )(?:(?:this|these|the|an?) )?"
    r"(?P<words>(?:[\w.-]+(?:['’]s|s['’]) )?"
    r"(?:(?!(?:meet|more|when|if|why|how|after|for|to|is|no|another|every|one)\b)[\w.-]*[^\Ws][ -])?)$"
)
_POSSESSIVE = re.compile(r"(?i)['’]s$|s['’]$")
# "Wendy's Has ..." names a shop, and no owner.
_VERB = re.compile(r"(?i)(?:has|is|will|would|just|now|to|announces|unveils|introduces|releases)$")
_UNFINISHED = re.compile(r"(?i)[-/]| (?:of|and|&|(?:[io]n )?the) |, (?!\d)")
# The span has run on, past a verb or into the next clause.
_OVERRUN = re.compile(r"(?i) \w+[^\Wsu]s |[:;!?‘“”\"]| '")
_TAIL = re.compile(r"(?i)(?<=\b[js]r)\.|(?<=\.\w)\.|(?<=s)['’](?= )|,? [js]r\b\.?")
_NEXT_WORD = re.compile(r" ([\w-]+)(?![\w'’])")
_KIN = ("parent", "grandparent", "family", "kid", "child", "children", "friend", "roommate", "coworker")
_NOBODY = re.compile(
    r"(?i)i|me|we|us|you|he|she|it|they"
    r"|(?:\w+ )?(?:nation|america|americans|world|study|report|poll|people|everyone|someone)"
    r"|\d[\d,.%]*(?: .*)?|(?:.* )?(?:[mb]illions?|thousands|hundreds|dozens|majority|half|most|many|experts|sources)"
    r"|new (?!\w*(?:mom|dad|parent|father|mother|guy|hire|er|or|ee)s?$).*"
)


def quote_lead(headline: str, lead: Lead) -> str | None:
    """Of "Mayor's Wife", the lead is the wife. "Mayor's Speech" and "Ghost Of ..." give none."""
    span = locate_words(headline, lead.start, lead.end)
    before = span and _BEFORE.search(headline[: span[0]])
    if not span or not before:
        return None
    start, end = before.start("words"), span[1]
    if tail := _TAIL.match(headline, end):
        end = tail.end()
    following = _NEXT_WORD.match(headline, end)
    is_possessive = _POSSESSIVE.search(headline[start:end])
    if following and _is_role(following[1], plural=bool(is_possessive)):
        end = following.end()
    elif is_possessive and not (following and _VERB.match(following[1])):
        return None
    words = headline[start:end]
    is_doubtful = _UNFINISHED.match(headline, end) or _NOBODY.fullmatch(words) or _OVERRUN.search(words)
    return None if is_doubtful else words


def _is_role(word: str, *, plural: bool) -> bool:
    """Except after a possessive, a word such as "Nurses" may be the verb."""
    noun = word.lower().removesuffix("s") if plural else word.lower()
    return noun in roles().gender or (plural and noun in _KIN)
