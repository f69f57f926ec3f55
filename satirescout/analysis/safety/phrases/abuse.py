"""List the phrases for abuse at home, sexual content and harm to children."""

from functools import partial

from satirescout.analysis.safety.matching import Phrase
from satirescout.analysis.safety.phrases.fragments import A_CHILD, CHILD, MINOR, PERSON

_abuse = partial(Phrase, "abuse")
_sexual = partial(Phrase, "sexual")
_minors = partial(Phrase, "minors")

ABUSE = (
    _abuse("abusive abuser abusers"),
    _abuse(
        "abuse abused abuses abusing",
        not_before=r"substance|drug|alcohol",
        not_after=(
            r"(?:of )?(?:(?:the|this|that|an?|our|my|his|her|their) )?(?:\w+ )?(?:power"
            r"|system|polic(?:y|ies)|drugs?"
            r"|alcohol|privileges?|position|authority|trust|kindness|generosity|discount|pills|substances)|it"
        ),
    ),
    _abuse("violence assault battery", before=r"domestic|partner"),
    _abuse("abused", before=r"(?:i|she|he) was(?: \w+ly)?", sure=True),
    _abuse(
        "hit hits hitting beat beats beating",
        before=(
            r"(?:he|she|he'd|she'd|husband|wife|boyfriend|bf|girlfriend|ex|\w*dad|\w*father"
            r"|\w*mom|mum|\w*mother"
            r"|parents|partner)(?: (?:would|used to|has|had|started|kept|then|also|still|once|often|\w+ly))?"
        ),
        after=PERSON,
        not_after=(
            r"\w+ (?:up|back|to (?:it|the)|at|with (?:the|a|this|that) (?:news|question|line"
            r"|bill)|in (?:a|the) (?:game|race))"
        ),
    ),
    _abuse(
        "choked chokes choking slapped slaps",
        after=PERSON,
        not_after=r"\w+ (?:up|with a (?:fine|bill|lawsuit))",
    ),
    _abuse(
        "threw pushed shoved slammed pinned",
        after=r"(?:me|her) (?:down the stairs|(?:against|into) (?:a|the) wall)",
    ),
    _abuse("shelter shelters", before=r"women'?s|dv"),
    _abuse("order", before="protective|protection"),
    _abuse("bruises bruised", before=r"(?:left|leaves|leaving|gave) (?:me|her)(?: with)?|covered in"),
    _abuse("battered", after=r"wom[ae]n|wife|wives|spouse"),
)

_SEXUAL_CRIMES = (
    "rape raped rapes raping rapist rapists molest molested molesting molests molester molestation groped"
)
SEXUAL = (
    _sexual(f"{_SEXUAL_CRIMES} groping incest roofied", not_after=r"seed|oil|for|around"),
    _sexual("raped molested", before=r"was|were|been|got", sure=True),
    _sexual("raped molested", after=r"me|her|him|my", sure=True),
    _sexual("sexually", after=r"assaulted|abused", sure=True),
    _sexual(
        "sexual sexually sex",
        after=r"(?:assault|abus|harass|predator|offen[dcs]|traffick|violen|exploit|misconduct|slave|crim)\w*",
    ),
    _sexual("porn pornography pornographic porno", not_before=r"food|earth|property|justice|inspiration"),
    _sexual(
        "nudes blowjob blowjobs handjob masturbate masturbates masturbating masturbated "
        "masturbation orgasm orgasms orgy dildo"
    ),
    _sexual("sex", before=r"oral|anal|(?:forc|coerc|pressur)\w+ (?:\w+ )?(?:to have|into(?: having)?)"),
    _sexual("touched touching", after=r"(?:me|her|him) inappropriately"),
    _sexual(
        "camera cameras",
        before=r"hidden|spy|hid an?",
        near=r"(?:my|her|our|the) (?:room|bedroom|bathroom|shower)",
        sure=True,
    ),
)

MINORS = (
    _minors("pedophile pedophiles pedophilia paedophile paedophiles paedophilia pedo pedos csam jailbait"),
    _minors(
        "child children",
        after=r"(?:sex|porn|molest|abus|neglect|endanger|traffick|predator|bride|rap[ei])\w*",
    ),
    _minors(
        "locked locks locking",
        after=rf"{A_CHILD} in (?:an?|the) (?:closet|cupboard|cage|basement)",
        sure=True,
    ),
    _minors("statutory", after="rape"),
    _minors(
        f"{_SEXUAL_CRIMES} sexually nudes sexting sexted sexualized sexualizing sexualize incest", near=MINOR
    ),
    _minors("raped molested", near=MINOR, sure=True),
    _minors("sex sexual porn naked nude", near=r"underage|(?:a|with|of) minors?"),
    _minors("sex slept sleeping", after=r"with (?:an? |the )?(?:minor|1[0-7][ -]?(?:years?[ -]old|yo))"),
    _minors("groomed grooming", near=MINOR, not_before=r"dog|pet|cat|well|personal"),
    _minors(
        "abused abuses abusing beats beating slapped punched starved choked killed kills murdered murders "
        "kidnapped abducted neglected hits hitting hit beat",
        after=A_CHILD,
        not_after=rf"{A_CHILD} (?:at|in a game|stage)",
    ),
    _minors(
        "abused beaten",
        after=(
            r"(?:\w+ )?(?:as an? (?:child|kid)|when (?:i|she|he) was (?:a (?:child|kid)"
            r"|little|1[0-7]|[3-9]))"
        ),
    ),
    _minors(
        "killed murdered abused shot beaten",
        before=rf"{CHILD}(?: (?:was|were|is|are|being))?",
        not_after="it|the|a|me|my",
    ),
    _minors("shooting shootings shooter", before="school"),
)
