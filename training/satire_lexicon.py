"""Counts the word lists of the headline parser: capitals, verbs, adjectives and articles.

Capitals and articles come from ordinary prose (sentence-case news headlines and Reddit stories), since
satire headlines capitalise every word and drop their articles. No dev row is read.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from training.artefacts import write_weights
from training.labelled import rows

Sentence = list[str]
Counts = defaultdict[str, Counter[str]]

_WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?|\d+|[^\w\s]")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_OWNERS = _set("my his her their your our")
_PREPOSITIONS = _set("of for with in on at from about into by without")
_BEFORE_NOUN = _OWNERS | _PREPOSITIONS | _set("a an the some these those two many new no other ^")
_BEFORE_BASE = _set("to will can would could should must won't can't don't didn't doesn't they we i you")
_BEFORE_THIRD = _set("he she it who just also still never always finally man woman trump")
_OBJECTS = _set("a an the his her their its him himself herself it up out off new he she")
_DEGREES = _set("very so too pretty extremely completely totally feel feels felt seems seemed i'm quite")
_PHRASE_ENDS = _PREPOSITIONS | _set(". , $ and to that but is was because when so")


def _sentences(text: str) -> Iterator[Sentence]:
    for part in re.split(r"(?<=[.!?:])\s+|\n", text.replace("’", "'")):
        if words := _WORD.findall(part):
            yield words


def _is_sentence_case(words: Sentence) -> bool:
    long = [word for word in words[1:] if len(word) > 3]
    return len(long) > 2 and sum(word.islower() for word in long) >= 0.5 * len(long)


def _read() -> tuple[list[Sentence], list[Sentence]]:
    """Prose whose capitals mean something, and every headline."""
    news = [row for name in ("outlets", "onion_or_not") for row in rows(f"satire/{name}.train.jsonl.gz")]
    texts = [row["text"] for row in news if not row["satire"]]
    texts += sorted({row["original"] for row in rows("satire/humicroedit.train.jsonl.gz")})
    for name in ("aita", "top_2013", "top_2024"):
        texts += [row.get("body") or "" for row in rows(f"stories/{name}.jsonl.gz")]
    prose = [words for text in texts for words in _sentences(text) if _is_sentence_case(words)]
    return prose, [
        words for row in news + rows("satire/misra.train.jsonl.gz") for words in _sentences(row["text"])
    ]


def _neighbours(sentences: list[Sentence]) -> tuple[Counts, Counts]:
    before: Counts = defaultdict(Counter)
    after: Counts = defaultdict(Counter)
    for sentence in sentences:
        words = ["^", *(word.lower() for word in sentence), "$"]
        for left, word, right in zip(words, words[1:], words[2:], strict=False):
            before[word][left] += 1
            after[word][right] += 1
    return before, after


def _among(counts: Counter[str], words: frozenset[str]) -> int:
    return sum(counts[word] for word in words)


def _capitals(prose: list[Sentence], in_headlines: Counts) -> dict[str, list[str]]:
    spellings: Counts = defaultdict(Counter)
    pairs: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for words in prose:
        for word in words[1:]:
            if word.isalpha():
                spellings[word.lower()][word] += 1
        for left, right in itertools.pairwise(words):
            if left.isalpha() and right.isalpha():
                pairs[f"{left} {right}".lower()][left.istitle() and right.istitle()] += 1
    common = {
        word
        for word, seen in spellings.items()
        if seen[word] >= 0.4 * seen.total() and (seen[word] > 1 or word in in_headlines)
    }
    names = [
        seen.most_common(1)[0][0]
        for word, seen in spellings.items()
        if word not in common
        and not seen[word] > 0.4 * seen.total()
        and seen.total() > 1
        and word in in_headlines
    ]
    named_pairs = [
        pair
        for pair, seen in pairs.items()
        if seen[True] > max(1, 1.5 * seen[False]) and common.intersection(pair.split())
    ]
    return {"common": sorted(common), "names": sorted(names), "pairs": sorted(named_pairs)}


def _verbs(before: Counts, after: Counts) -> dict[str, object]:
    """Each verb's -ing form, and in tenths how often a form that could be a noun is a verb."""
    gerunds, odds, pasts = {}, {}, {}
    for base in sorted(before):
        if not base.isalpha() or len(base) < 2:
            continue
        stems = [base + base[-1], base[:-1] if re.search("[^e]e$", base) else base]
        stems += [base[:-2] + "y"] if base.endswith("ie") else []
        gerund = max((stem + "ing" for stem in stems), key=lambda form: before.get(form, Counter()).total())
        past = base[:-1] + "ied" if re.search("[^aeiou]y$", base) else gerund[:-3].removesuffix("e") + "ed"
        past = base + "d" if base.endswith("e") else past
        as_verb = _among(before[base], _BEFORE_BASE)
        if not as_verb or not (gerund in before or past in before):
            continue
        if gerund not in before:
            gerund = past[:-2] + "ing" if not past.endswith("ied") else base + "ing"
        gerunds[base], pasts[past] = gerund, base
        odds[base] = round(10 * as_verb / (as_verb + _among(before[base], _BEFORE_NOUN) + 1))
        third = base + ("es" if re.search("(s|x|z|ch|sh|o)$", base) else "s")
        third = base[:-1] + "ies" if re.search("[^aeiou]y$", base) else third
        left, right = before.get(third, Counter()), after.get(third, Counter())
        verb = 2 * (_among(left, _BEFORE_THIRD) + _among(right, _OBJECTS)) + odds[base] / 5
        noun = _among(left, _BEFORE_NOUN) + _among(right, _set("are were have of $"))
        odds[third] = round(10 * verb / (verb + noun + 0.5))
    return {"gerunds": gerunds, "odds": odds, "pasts": pasts}


def _articles(prose: list[Sentence], before: Counts) -> dict[str, str]:
    """For each noun: "a", "the" or "own" when it seldom stands without one, else ""."""
    seen: Counts = defaultdict(Counter)
    for sentence in prose:
        words = [*(word.lower() for word in sentence), "$"]
        for left, word, right in zip(words, words[1:], words[2:], strict=False):
            if right in _PHRASE_ENDS:
                kind = (
                    "a"
                    if left in ("a", "an")
                    else "the"
                    if left == "the"
                    else "own"
                    if left in _OWNERS
                    else None
                )
                if kind or left in _PREPOSITIONS:
                    seen[word][kind or ""] += 1
    articles = {}
    for word, counts in seen.items():
        if (
            not word.isalpha()
            or counts.total() < 2
            or _among(before[word], _BEFORE_NOUN) < 0.12 * before[word].total()
        ):
            continue
        if counts[""] > 0.3 * counts.total():
            articles[word] = ""
        elif counts["own"] > 0.62 * counts.total():
            articles[word] = "own"
        else:
            articles[word] = "a" if counts["a"] >= 0.15 * counts.total() else "the"
    return articles


def main() -> None:
    prose, headlines = _read()
    before, after = _neighbours(prose + headlines)
    adjectives = [
        word for word, left in before.items() if _among(left, _DEGREES) >= max(2, 0.04 * left.total())
    ]
    lexicon = {
        **_capitals(prose, _neighbours(headlines)[0]),
        **_verbs(before, after),
        "articles": _articles(prose, before),
        "adjectives": sorted(word for word in adjectives if word.isalpha()),
    }
    write_weights("satire_lexicon", lexicon)


if __name__ == "__main__":
    main()
