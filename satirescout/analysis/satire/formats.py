"""Detect a satire piece's format: a story, a list, a quiz, a caption and so on."""

import re
from typing import Literal

Form = Literal[
    "story", "list", "quiz", "caption", "explainer", "notice", "opinion", "interview", "media", "vox_pop"
]  # fmt: skip

_SECTIONS: dict[Form, str] = {
    "vox_pop": "american voices",
    "quiz": "quiz|quizzes|clickventures?|puzzles?|games",
    "caption": "(?:editorial )?cartoons?|comics?|(?:sunday )?magazine",
    "explainer": "infographics?|statshot|explainers?|timelines?",
    "notice": "weddings?|obituaries|obituary",
    "media": "podcasts?|the topical",
    "list": "lists?|slideshows?|horoscopes?",
    "opinion": "opinion|commentary|editorials?|blogs?|point ?/? ?counterpoint",
}
_COUNT = r"(?:\d{1,2}|10[01]|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_LISTED = (
    "things|ways|reasons|signs|tips|facts|times|photos|pictures|questions|steps|tricks|hacks|secrets|ideas"
    "|lessons|mistakes|moments|quotes|gifs|occasions|examples|rules|myths|origins|jobs|effects|pics"
    "|photographs|places|words|phrases|types|excuses"
)
_UNITS = (
    r"(?:years?|months?|weeks?|days?|hours?|minutes?|seconds?|percent|[mb]illion|thousand|in|out"
    r"|of \d+|[ap]\.?m)"
)
_HEADLINES: dict[Form, str] = {
    "vox_pop": r"^american voices\s?:",
    "interview": r"\b\d+ questions with\b|^(?:an? )?(?:exclusive )?interview with |^q ?& ?a with ",
    "media": r"^(?:podcast|listen|watch|episode \d+)\s?:|\bpodcast (?:episode|ep\b|#)"
    r"|^the (?:\w+ ){0,2}bee (?:weekly|podcast)"
    r"|: the [\w. '-]{3,40} interview$|^(?:exclusive\W+)?listen to |\bcompilation(?: \d+)?$"
    r"|^(?:\w+ )?this (?:\w+ )?video ",
    "quiz": r"^quiz\b|\bquiz[:!]|\btake (?:this|our|the) quiz|^(?:which|what (?:kind"
    r"|type) of) .{3,120}\b(?:are|is) your?\b.*\?$"
    r"|^which of your .*\?$|^how (?:many|much|well) .{0,120}\byou\b.*\?$|^how [^:]{3,40} are you\?$"
    r"|(?:^|[.!?:] )(?:can|are|do|did|could|have|will"
    r"|would) you\b[^:]*\?$",
    "explainer": r"(?:^|: )(?:what|everything) (?:you need )?to know\b|^(?:the )?pros and cons\b"
    r"|^(?:a )?timeline\b|^infographic\b"
    r"|^(?:sportsgraphic|statshot)\b|^what to (?:expect|\w+ (?:out|for|in|on|at|when|if))\b"
    r"|^q ?& ?a\b|^(?:the \w+ explains|explainer"
    r"|fact[- ]check\w*|myth vs\.? fact)\b"
    r"|^who is [\w.' -]{3,60}\?$|^a primer on |: what to expect$|(?:^|: )how to \w"
    r"|^how [\w' -]{3,40} works?$|^(?:here's )?(?:an? |the |y?our )(?:[\w'-]+ ){0,3}guide to\b|^tips for\b"
    r"|^an oral history\b"
    r"|^how (?!to |i |we |is |are |do |does |did |can |many |much )[^?:]+$"
    r"|^(?:an? )?(?:\w+ )?(?:look at|breakdown of) [^:]+$|^\w+ tutorial:|^(?:benefits|effects|features"
    r"|origins|history) of [^:]+$"
    r"|^(?:\w+ )?profile:|^what your .* says about |^we (?:asked|sat down with) \d"
    r"|\bby the numbers$|: (?:a timeline|myth vs\.? fact)$",
    "notice": r"^(?:obituary|in memoriam|wedding announcement)\s?:",
    "caption": r"^(?:photo|cartoon|pictured|caption|magazine)\s?:|\bthe week in pictures\b"
    r"|^editorial cartoon\b|^here's an? (?:picture|photo) of "
    r"|: [\"“‘'][^:]+[\"”'] by [\w.]+ [\w.]+$",
    "list": rf"(?:^|[:!?] )(?:the |these |here are |top "
    rf"|the top )*{_COUNT} (?!{_UNITS}\b)(?:[\w'-]+ ){{0,4}}(?:{_LISTED})\b(?! (?:more|less|as)\b)"
    rf"|\band {_COUNT} other \w|^(?:the )?top {_COUNT} |^(?:the|here are(?: the)?) {_COUNT} (?:most"
    r"|best|worst|\w+est)\b"
    rf"|^(?:the |here are )?{_COUNT} (?!{_UNITS}\b)(?:[\w'-]+ ){{0,5}}[\w']+s (?:that|you|every|we|i|he|she|they|to"
    r"|only)\b(?!.* (?:dead|killed|found)\b)"
    r"|^(?:biggest|best|worst|most \w+) (?:[\w'-]+ ){0,3}\w+s (?:of|from|in) |^the \d{1,2} (?!years"
    r"|days|hours)|\bthese \d{1,2} \w|^here are (?:\d|all |the )|^highlights (?:of|from) "
    r"|(?:^|: )\d{1,2} (?:[\w'-]+ ){0,3}(?:\w+s|people|men|women) (?:who|that|everyone|everybody)\b"
    r"(?!.* (?:dead|died|killed|found|arrested|charged)\b)"
    r"|^(?:the )?(?:best|worst) (?:[\w'-]+ ){0,3}\w+s (?:of|from|in) |^here(?:'s| is) .{0,40}\blist of |\W ?ranked$"
    rf"|(?:^|[:!?.] )here are (?:the )?{_COUNT} |\byour (?:\w+ )?horoscopes?\b|^horoscopes?\b"
    r"|^(?:the )?(?:best|worst) \w+s to |: the \d{1,2} (?:best|worst|most) "
    rf"|^\d{{1,2}} (?!{_UNITS}\b)(?:[\w'-]+ ){{0,4}}\w+s (?:your?|for (?:your?|when)) "
    r"|^(?:things|ways|reasons|signs|questions|lies|mistakes) (?!(?:are|get|go|not|still|of)\b)(?:\S+ ){3}|^goals of "
    r"|^the (?:best and worst|most [\w-]+ \w+s (?:from|of)) "
    rf"|^\d{{1,2}} (?:of (?:my|the|our|your) |(?!{_UNITS}\b)\w+s \w+ing )"
    r"|^find out what .* to say$|^ranked:|, ranked$",
    "opinion": r"^(?:opinion|op-ed|editorial|commentary|blog|point/counterpoint)\s?:|^(?:i|i'm|i've|i'll|i'd"
    r"|my|we|we're|we've|our|let's)\s"
    r"|^(?:why|if|when|please|give|let|how|am|don't|can|do) (?:[\w']+ ){0,2}(?:i|me|my|i'm)\b"
    # The first person, outside any quotation or attribution.
    r"|^(?!.*(?:[‘“\":]|(?:^| )')).* (?:i'm|i've|i'll|i'd|we're"
    r"|my(?= \w)|(?<!war )i (?:am|was|have|can|will|would|did|don't|didn't))\b",
}
_BY_HEADLINE = {form: re.compile(pattern) for form, pattern in _HEADLINES.items()}
_SECTION = re.compile(r"(?i)^(?:life|news|video): (?=\S)")
_VOX_POP = re.compile(r"what do you think\?\W{0,8}$")
_PLUG = re.compile(r"listen to this episode|subscribe (?:using|on|to) [\w ]{0,30}podcast")
_NOTICE = re.compile(r"\bbride\b|\bgroom\b|\bwed\b|\bwedding\b|\bmarried\b|\bvows\b|\bnewlyweds\b|\bcouple\b")
_TWO_NAMES = re.compile(r"(?:[\w.'-]+ ){2,3}(?:and|&) [\w.'-]+ [\w.'-]+")
_DEATH = re.compile(r"\bdied\b|\bpassed away\b|\bsurvived by\b")
_DATELINE = re.compile(r"[A-Z][A-Z.,' -]{2,40}[—–]")
_INTRODUCTION = re.compile(r"[.!?] (?:here are (?:the|some|\d+) |the onion (?:presents|examines|shares) )")
_QUESTION = re.compile(r"(?:is|are|could|can|does|do|did|will|should|has|was|what|who|why) [^:?]+\?")
_PUN = re.compile(r"(?:the )?[\w'-]+ (?:of|and|&|the) (?:the )?[\w'-]+|[\w'-]+(?: [\w'-]+)?")


def without_section(headline: str) -> str:
    """Some feeds put the section before the headline, as in "Life: ..."."""
    return _SECTION.sub("", headline)


def recognise_form(headline: str, body: str | None = None, section: str | None = None) -> Form:
    title = " ".join(without_section(headline)[:400].lower().replace("’", "'").replace("\u200b", "").split())
    text = (body or "").strip()
    opening = text[:400].lower()
    # A story can end on a character asking the same question, inside quotation marks.
    if _VOX_POP.search(text[-60:].lower()) and not _DATELINE.match(text) and text[-1] not in '”"':
        return "vox_pop"
    name = (section or "").strip().lower().replace("-", " ")
    for form, pattern in _SECTIONS.items():
        if re.fullmatch(pattern, name):
            return form
    if _PLUG.search(opening):
        return "media"
    for form, found in _BY_HEADLINE.items():
        if found.search(title):
            return form
    if not text and _QUESTION.fullmatch(title):
        return "explainer"
    if not text:
        return "caption" if _PUN.fullmatch(title) else "story"
    if _DATELINE.match(text):
        return "story"
    if _INTRODUCTION.search(opening):
        return "explainer"
    if _TWO_NAMES.fullmatch(title) and _NOTICE.search(opening):
        return "notice"
    if len(title.split()) <= 3 and _DEATH.search(opening):
        return "notice"
    return "explainer" if "q: " in opening and "a: " in opening else "story"
