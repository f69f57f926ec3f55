"""Count the crowd's verdict, in the communities that give one."""

import re
from collections import Counter

from satirescout.records.post import Post
from satirescout.records.story_card import Verdict

_COURT = re.compile(r"aita|wibta|amithe|amiwrong|amiana|wouldibethe")
_WORDS: dict[str, Verdict] = {
    "NTA": "NTA", "YWNBTA": "NTA", "NTAH": "NTA", "YTA": "YTA", "YWBTA": "YTA", "YTAH": "YTA",
    "ESH": "ESH", "NAH": "NAH", "INFO": "INFO",
}  # fmt: skip
_FLAIRS: dict[str, Verdict] = {
    "not the a-hole": "NTA",
    "not the asshole": "NTA",
    "asshole": "YTA",
    "everyone sucks": "ESH",
    "no a-holes here": "NAH",
    "no assholes here": "NAH",
    "not enough info": "INFO",
}
# "nah" and "info" are also plain words, so only capitals count for them.
_VOTE = re.compile(r"\b(?:(?i:ntah?|ytah?|ywn?bta|esh)|NAH|INFO)\b", re.ASCII)


def crowd_verdict(post: Post) -> Verdict | None:
    if not _COURT.match(post.origin.lower()):
        return None
    flair = (post.content.flair or "").lower().replace("poo mode", "").strip()
    if flaired := _FLAIRS.get(flair) or _WORDS.get(flair.upper()):
        return flaired
    votes: Counter[Verdict] = Counter()
    for comment in post.comments:
        top_level = comment.parent_id in (None, post.id, f"t3_{post.id}")
        if not top_level or not comment.is_live() or (comment.author or "").lower() == "automoderator":
            continue
        said = [_WORDS[word.upper()] for word in _VOTE.findall(comment.body or "")]
        # A comment that lists many verdicts is explaining the rules.
        if said and len(set(said)) < 3:
            votes[said[0]] += 1 if comment.score is None else max(comment.score, 0)
    (first, most), (_, next_most) = [*votes.most_common(2), (None, 0), (None, 0)][:2]
    return first if most > next_most else None
