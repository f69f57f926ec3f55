"""Each analysis on texts made to slow it down: four times the text should take four times as long."""

import gc
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.bench import Bench
from benchmarks.near_matches import near_matches
from benchmarks.results import Result
from satirescout.analysis import similarity
from satirescout.analysis.analysers import story_card
from satirescout.analysis.drama import score_drama
from satirescout.analysis.privacy import mask
from satirescout.analysis.safety import assess_post
from satirescout.analysis.safety.phrases import PHRASES
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse
from satirescout.analysis.satire.screening import assess_piece, is_nsfw
from satirescout.analysis.story_cards.people import find_people
from satirescout.analysis.story_cards.places import find_places
from satirescout.analysis.story_cards.sentences import split_sentences
from satirescout.analysis.story_cards.sequels import needs_first_part
from satirescout.analysis.story_value import story_value
from satirescout.analysis.text import story_text
from satirescout.analysis.themes import ThemeFinder
from satirescout.records import RedditPost, SatirePiece

SHORT, LONG = 10_000, 40_000
TITLE = "Area Man Tells My Sister To Leave The Wedding"
BODY = "My sister (28F) refused to leave. It turned out that she had paid for the hall."

_CRAWLED = "2026-01-01T00:00:00Z"
_MARKS = [*" \n\t10.,:!?@#$-_*/\\|([)\"'“’aAİß中😀\u0301\u200b\u00a0\ufdfa\0\x1b\ud800", "\u0301\u0316"]
_PHRASES = [
    *("a ", "A ", "a. ", "a\n", "1 ", "1.", "1-", "1, ", "a@", "a.", "a-", "a'", "(a. ", '"a. ', "Mr. ", "I "),
    *("my sister ", "my sister (28F) ", "her ex's mom, Ann, ", "I (28F) ", "at the ", "at my house ", "NTA "),
    *("edit: ", "\nEdit: a", "\nUPDATE\n", "TL;DR ", "\noriginal post:\n", "cheated ", "not cheat day "),
    *("kill ", "killed it ", "he hit ", "hit ", "sexually ", "suicide squad ", "sex ", "I feel hopeless. "),
    *("my insta is ", "a at ", "a dot ", "u/", "zip ", "12 Elm ", "rue 1 ", "http://a", "202-555-0143 "),
    *("12 elm street", "1-800-555-0100x", "BE68 5390 0754 70347.5628", "weg 1 "),
    *("alpha mate ", "billionaire ", "vampire love tax ", "mafia boss fight news ", "总裁", "alpha", "#alphamate"),
    *("It turned out that she lied to me. ", "She screamed at me in the hall. ", "man who ", "says man, "),
    *("and then she said that we should go ", " ".join(phrase.words for phrase in PHRASES) + " "),
]  # fmt: skip
# Each copy differs, so that nothing is spared by a set or a cache.
_TEMPLATES = [
    "{word} ", "#{word} ", "#mafia{word}{word}{word}{word}wife ", "my friend {Word} ({age}F) ", "{Word}'s sister ",
    "202-555-{number:04} or ", "{word}@example.com ", "@{word}", "{number} {Word} Street, ", "{number} ",
    "{Word} found out that he had lied about it. ", "{Word} {Word}, {age}, said. ", "redd.it/{word} ",
]  # fmt: skip


def _post(title: str, body: str) -> RedditPost:
    source = {
        "subreddit": "stories",
        "source_url": "https://www.reddit.com/comments/a/",
        "crawl_time": _CRAWLED,
    }
    # A record needs a title that is not blank.
    content = {"title": f"{title}.", "selftext": body}
    return RedditPost.model_validate({"post_id": "a", "source": source, "content": content, "engagement": {}})


def _piece(title: str, body: str) -> SatirePiece:
    source = {"site": "example.com", "url": "https://example.com/a", "crawl_time": _CRAWLED}
    return SatirePiece.model_validate({"headline": f"{title}.", "body": body, "source": source})


def _satire(title: str, body: str) -> object:
    return analyse(Subject(title, body, on_satire_site=True), load_classifier("builtin"))


def _similarity(title: str, body: str) -> object:
    post = _post(title, body)
    copies = similarity.copies_among([similarity.Fingerprint.of(post)] * 2)
    return similarity.title_key(post), similarity.linked_posts(post), list(copies)


_finder = cache(ThemeFinder)


class Analysis(NamedTuple):
    # Within `satirescout.analysis`: where its patterns are.
    package: str
    run: Callable[[str, str], object]


def _card_patterns(title: str, body: str) -> object:
    """The model is left out: it reads fixed windows, so its cost is the same for any text of a length."""
    text = story_text(title, body)
    return split_sentences(text), find_people(text), find_places(text), needs_first_part(title, body)


ANALYSES = {
    "Masking": Analysis("privacy", lambda title, body: mask(story_text(title, body))),
    "Safety": Analysis("safety", lambda title, body: assess_post(title, body, [body])),
    "Drama": Analysis("drama", lambda title, body: score_drama(_post(title, body))),
    "Satire": Analysis("satire", _satire),
    "Satire screening": Analysis("satire.screening", lambda *text: (assess_piece(*text), is_nsfw(*text))),
    "Themes": Analysis("themes", lambda title, body: _finder().find(story_text(title, body))),
    "A story card's patterns": Analysis("story_cards", _card_patterns),
    "Satire story card": Analysis("story_cards", lambda title, body: story_card(_piece(title, body))),
    "Story value": Analysis("story_value", lambda title, body: story_value(_post(title, body))),
    "Similarity": Analysis("similarity", _similarity),
}


def hostile(size: int, package: str, samples: int = 3) -> Iterator[str]:
    """Texts of about `size` characters, in the same order at any size."""
    for unit in (*_MARKS, *_PHRASES, *near_matches(f"satirescout.analysis.{package}", samples)):
        yield unit * (size // len(unit))
    # A run inside a story, which neither trimming nor a look at the first words can spare.
    for mark in _MARKS:
        yield f"I told my wife {mark * size}"[: size - 20] + " update: jo@a.com/ 1"
    for template in _TEMPLATES:
        words = map("".join, product(ascii_lowercase, repeat=4))
        numbered = zip(range(size // 4), words, strict=False)
        copies = (template.format(word=w, Word=w.title(), number=n, age=n % 80 + 10) for n, w in numbered)
        yield "".join(copies)[:size]


def cpu_seconds(analysis: Analysis, text: str) -> float:
    """As the title or as the body, whichever is slower."""

    def once(title: str, body: str) -> float:
        started = time.process_time()
        analysis.run(title, body)
        return time.process_time() - started

    return max(once(text, BODY), once(TITLE, text))


def _quickest(analysis: Analysis, pair: tuple[str, str], runs: int) -> list[float]:
    """The two take turns, so that a slow spell falls on both. Each run differs, to miss the caches."""
    rounds = [[cpu_seconds(analysis, " " * run + text) for text in pair] for run in range(1, runs + 1)]
    return [min(times) for times in zip(*rounds, strict=True)]


class Worst(NamedTuple):
    """`short` and `long` are the seconds of the text whose time grows most; `slowest` is of any text."""

    short: float
    long: float
    slowest: float

    @property
    def ratio(self) -> float:
        return self.long / self.short


def worst_case(analysis: Analysis, runs: int = 3) -> Worst:
    """Every text is timed once. The ten slowest, where a fault would show, are then timed with care."""
    analysis.run(TITLE, BODY)
    # The models' millions of objects would add a full collection to one text or another by chance.
    gc.freeze()
    pairs = zip(hostile(SHORT, analysis.package), hostile(LONG, analysis.package), strict=True)
    slow = sorted(pairs, key=lambda pair: cpu_seconds(analysis, pair[1]))[-10:]
    times = [_quickest(analysis, pair, runs) for pair in slow]
    gc.unfreeze()
    short, long = max(times, key=lambda pair: pair[1] / pair[0])
    return Worst(short, long, max(long for _, long in times))


def worst_cases(runs: int = 3) -> dict[str, Worst]:
    return {name: worst_case(analysis, runs) for name, analysis in ANALYSES.items()}


def hostile_texts(bench: Bench) -> Iterator[Result]:
    for name, worst in worst_cases(bench.runs).items():
        work = f"{name}, CPU time on {LONG:,} hostile characters (slowest text: {worst.slowest:.2f} s)"
        # In step is 4, and quadratic is 16.
        yield Result(work, f"{SHORT:,} characters", "s", [worst.long], [worst.short], at_most=6)
