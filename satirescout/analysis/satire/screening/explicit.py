"""Detect explicit sexual content. Swearing, and sex as a topic in the news, are not that."""

from functools import partial

from satirescout.analysis.safety.matching import Phrase, PhraseBook
from satirescout.analysis.text import TokenizedText, read, story_text

_sexual = partial(Phrase, "sexual")
_OWN = r"his|her|my|your|their|own"
_ORGAN = r"cocks?|dicks?|penis(?:es)?|pussy|vaginas?|tits|nipples?|genitals|balls|anus"

# `sure` marks what is explicit even in passing, deep in an article.
EXPLICIT = (
    _sexual(
        "blowjob blowjobs handjob handjobs rimjob rimjobs cumshot cumshots gangbang gangbangs bukkake "
        "cunnilingus fellatio fellate fellates fellated fellating anilingus jizz jizzed cumming "
        "fleshlight buttplug titfuck",
        not_before=r"alan|in|of",
        not_after=r"ga|georgia",
        sure=True,
    ),
    _sexual(
        "masturbate masturbates masturbated masturbating masturbation masturbator orgasm orgasms orgasming "
        "ejaculate ejaculates ejaculated ejaculating ejaculation dildo dildos vibrator vibrators clit "
        "clitoris boner boners hentai bdsm fisting semen creampie cums"
    ),
    _sexual("orgy orgies", not_after="of"),
    _sexual("cum", not_before=r"summa|magna|\w+(?=-)", not_after="laude"),
    _sexual("job jobs", before="blow|rim", sure=True),
    _sexual("sex", before=r"oral|anal|group|rough|kinky|phone|hardcore|doggy[ -]style"),
    _sexual("sex", after=r"toys?|dolls?|positions?|swings?|dungeons?", not_before="same|opposite"),
    _sexual(
        "porn porno pornography",
        before=r"hardcore|gay|lesbian|amateur|anal|incest|fetish|watch\w*",
    ),
    _sexual("porn porno", after=r"scenes?|videos?|shoots?|clips?", not_before=r"food|property|revenge"),
    _sexual("jerk jerks jerked jerking jack jacks jacked jacking", after=r"(?:(?:him|me)(?:self)? )?off"),
    _sexual("cock cocks", before=rf"{_OWN}|hard|huge|big|massive", not_after=r"up|and bull|crow\w*"),
    _sexual("dick pussy tits", before=_OWN, not_after=r"van|cheney|tracy|clark|wolf|moves?|cats?|off|riot"),
    _sexual("dick", after="pics?"),
    _sexual("erection erections", not_after="of"),
    _sexual(
        "suck sucks sucked sucking lick licks licked licking stroking stroked fondling fondles",
        after=rf"(?:(?:{_OWN}|an?|some|\w+'s) ){{0,2}}(?:{_ORGAN})",
        sure=True,
    ),
    _sexual("erect throbbing engorged", after=_ORGAN, sure=True),
    _sexual(
        "fuck fucks fucked fucking",
        after=rf"(?:{_OWN}) (?:wife|husband|girlfriend|boyfriend|mom)|each other|(?:\w+ )?in the ass",
    ),
    _sexual(
        "fuck",
        before=r"(?:wants?|wanted|like|love|trying) to",
        not_after=r"(?:\w+ )?(?:up|with|off|over|around)",
    ),
    _sexual("plug plugs beads", before="butt|anal"),
)
_ANY = PhraseBook(EXPLICIT)
_SURE = PhraseBook(phrase for phrase in EXPLICIT if phrase.sure)
_EACH = [PhraseBook([phrase]) for phrase in EXPLICIT]


def is_nsfw(headline: str, body: str | None = None) -> bool:
    """Detect explicit content: one phrase in a headline; in a body an unmistakable one, or two others."""
    if _ANY.evidence(read(headline)):
        return True
    reading = read(story_text(headline, body))
    if not body or not _ANY.evidence(reading):
        return False
    if _SURE.evidence(reading):
        return True
    sentences = body.replace("\n", ". ").split(". ")
    return sum(bool(_ANY.evidence(TokenizedText(sentence))) for sentence in sentences) > 1 or (
        sum(bool(book.evidence(reading)) for book in _EACH) > 1
    )
