"""Cut a headline of no stock shape in two, so that its end can be held back."""

import re

from satirescout.analysis.satire.notes.shapes import Shape, is_balanced

# Each opens a phrase or a clause. The earlier kinds make the cleaner cut.
_SEAMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"[,;] (?=(?:just|still|only|then|also|says|\w+s|\w+ed) )|; | [—–] ",
        r" (?=(?:must|not|never|has no|still|already|now|actually|apparently|clearly|secretly|suddenly|somehow"
        r"|finally|turns out|after|since|except|only to|while|when|whenever|until|unless|before|without"
        r"|instead of|rather than|due to|thanks to|where) )",
        r" (?=(?:that|like|to(?! (?:the|an?|your|his|her|their)\b)|with|for|as|during|into|from|about|if) )",
        r" (?=(?:to|past|in|on|at|by|over|under|through|inside|behind) )",
    )
]
# A first part that ends on one of these is left hanging.
_HANGING = re.compile(
    r"(?i)(?:\b(?:an?|the|and|or|but|of|to|in|on|at|for|with|by|from|as|is|are|was|were|being|be|been|has|have|had|will|not|so"
    r"|that|who|what|how|if|when|just|only|even|ever|about|than|too|more|enough|his|her|their|its|your|this|all|right"
    r"|going|forced|required|attempt|trying|do|does|did|would|could|should|may|used|able|due|thanks|set|next|out|up|\w+ly|wants?|needs?|seems?|gets?|got|can|like|he|she|it|they|you)"
    r"|n[’']t|[’']s|:)$"
)
_INTRODUCTION = re.compile(r"(?i)((?:with|after|in|for|as|out of|to|amid|despite|\w+ing) [^,]+), ([^,]+)")
# In "Man Who ...", a preposition may belong to the inner clause.
_INNER_CLAUSE = re.compile(r"(?i)(?:\S+ ){1,3}(?:who|whose|that) ")
_TWO_JOINTS = re.compile(r"(?i)(?:to|for|with|in|on|at|by) (?:since|while|after|and|or|but|because) ")
_PREDICATE = re.compile(r"(?i)(?!(?:who|whose|that|with|in|at|on|from|to|for|as|\w+ing)\b)\S+ \S+")
_FEWEST_FIRST, _FEWEST_SECOND, _LONGEST = 3, 3, 260


def cut_in_two(headline: str, lead: str | None) -> Shape | None:
    if len(headline) > _LONGEST:
        return None
    if (match := _INTRODUCTION.fullmatch(headline)) and _is_clean(match[1], match[2]):
        return Shape("reveal", {"first": match[1], "second": match[2]})
    for seam in _SEAMS[:2] if _INNER_CLAUSE.match(headline) else _SEAMS:
        cuts = [(headline[: each.start()], headline[each.end() :]) for each in seam.finditer(headline)]
        if cuts := [cut for cut in cuts if _is_clean(*cut)]:
            first, second = min(cuts, key=lambda cut: abs(len(cut[0]) - len(cut[1])))
            return Shape("reveal", {"first": first.rstrip(","), "second": second})
    before, _, rest = headline.partition(f"{lead} ")
    if lead and not before and _PREDICATE.match(rest) and is_balanced(rest):
        return Shape("entrance", {"first": lead, "second": rest})
    return None


def _is_clean(first: str, second: str) -> bool:
    is_long = len(first.split()) >= _FEWEST_FIRST and len(second.split()) >= _FEWEST_SECOND
    is_broken = _HANGING.search(first) or _TWO_JOINTS.match(second)
    return is_long and not is_broken and is_balanced(first) and is_balanced(second)
