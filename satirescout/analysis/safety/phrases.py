"""The phrases that raise each flag, and the figures of speech that do not."""

from functools import partial

from satirescout.analysis.safety.matching import Phrase

_self_harm = partial(Phrase, "self_harm")
_violence = partial(Phrase, "violence")
_abuse = partial(Phrase, "abuse")
_sexual = partial(Phrase, "sexual")
_minors = partial(Phrase, "minors")
_hate = partial(Phrase, "hate")

_SELF = r"(?:my|him|her|your|them) ?sel(?:f|ves)"
_OWN = r"(?:my|his|her|their|your)"
_KIN = (
    r"(?:wife|husband|girlfriend|boyfriend|gf|bf|partner|mom|mum|mother|dad|father|sister|brother|son|daughter"
    r"|family|friend|neighbou?r|man|woman|people|kids?|child|children|baby|dog|cat)(?!')"
)
_PERSON = rf"(?:me|him|us|her(?= (?:in|on|with|and|so|up|to|when|if|until|again|across|for)\b|[.,!?]|$)|(?:{_OWN} |a |the )?{_KIN})"
_YOUNG = r"(?:1[0-7]|[1-9])[ -]?(?:(?:years?|yrs?)[ -]olds?|yo|y/o)"
_CHILD = rf"(?:child|children|kids?|minors?|toddlers?|infants?|bab(?:y|ies)|(?:little|young) (?:girl|boy)s?|{_YOUNG})"
_MINOR = rf"(?:{_CHILD}|underage|teens?|teenagers?|schoolgirls?|altar boys?|(?:i|she|he) was (?:only )?(?:1[0-7]|[3-9]))"
_A_CHILD = rf"(?:(?:{_OWN}|our|the|a|an) )?(?:own )?(?:{_CHILD}|sons?|daughters?)(?!')"
_THREAT = (
    r"(?:threat(?:en(?:ed|s|ing)?|s)?|tried|tries|trying|attempt(?:ed|s)|plot(?:s|ted|ting)?|vow(?:s|ed)) to"
)
_GROUP = r"(?:jews|muslims|blacks|whites|gays|immigrants|mexicans|arabs|asians|women|(?:black|gay|trans|white) people)"
_WEAPON = r"(?:a|an|his|her|the) (?:\w+ )?(?:gun|knife|pistol|rifle|shotgun|machete|axe)"

_SELF_HARM = (
    _self_harm(
        "suicide suicides",
        not_before=r"career|political|social|financial|commercial|professional|brand|electoral|running|run",
        not_after=r"squad|mission|doors?|sprints?|drills?|runs?|lane|wings|blonde|bomb\w*|vest",
    ),
    _self_harm("suicide", before=r"commit(?:ted|ting|s)?|attempt(?:ed|ing)|died (?:by|of|from)", sure=True),
    _self_harm("suicide", after=r"attempts?|note", sure=True),
    _self_harm("suicidal", before=r"i'm|i am|was|been|feel|felt|feeling", sure=True),
    _self_harm("suicidal suicidality selfharm suicidewatch unalive unalived kys overdosed overdosing"),
    _self_harm(
        "overdose overdoses", not_before=r"sugar|cuteness|caffeine", not_after=r"of (?:cute|sugar)\w*"
    ),
    _self_harm("harm harming harmed harms mutilation injury", before="self"),
    _self_harm(
        "killed hanged hung", after=_SELF, not_after=rf"{_SELF} (?:laughing|working|trying)", sure=True
    ),
    _self_harm(
        "kill kills killing hang hangs hanging offed offing harm harming harmed",
        after=_SELF,
        not_after=rf"{_SELF} (?:laughing|working|trying|at work|cooking|cleaning|out to dry)",
    ),
    _self_harm(
        "shoot shot shoots shooting drown drowned", after=_SELF, not_after=rf"{_SELF} in (?:the foot|work)"
    ),
    _self_harm(
        "cut cutting cuts", after=_SELF, not_after=rf"{_SELF} (?:off|a|some|out|short|shaving|on|while)"
    ),
    _self_harm("hurt", after=_SELF, before=r"(?:want\w*|urges?|threat\w*|going) to"),
    _self_harm("slit slitting slashed cut cutting", after=rf"{_OWN} (?:own )?wrists?"),
    _self_harm("took taken takes taking", after=rf"(?:{_OWN} )?own li(?:fe|ves)", sure=True),
    _self_harm("take", after=rf"(?:{_OWN} )?own life"),
    _self_harm("end ending ended ends", after=rf"{_OWN} (?:own )?life|own life|it all"),
    _self_harm(
        "die",
        before=r"(?:want|wants|wanted|wanting) to|wanna",
        not_after=r"on (?:this|that)|of|from|laughing|alone|in",
    ),
    _self_harm("dead", before=r"wish i (?:was|were)|better off"),
    _self_harm(
        "live alive", before=r"(?:don't|dont|no longer) want to(?: be)?|no reason to", after="any ?more"
    ),
    _self_harm(
        "jump jumped jumping", after=r"(?:off|from) (?:of )?(?:a|the) (?:bridge|building)|in front of a train"
    ),
)

_VIOLENCE = (
    _violence(
        "murder murders murdered murdering murderer murderers",
        not_before=r"(?:away with|bloody|blue|scream\w*)",
        not_after=r"myster\w+|podcasts?|documentar\w+|shows?|of crows|hornets?|by words|she wrote|on my|that|it",
    ),
    _violence(
        "murdered stabbed strangled", before=r"was|were|got|been", not_after="in the back|by words", sure=True
    ),
    _violence(
        "homicide manslaughter massacre massacred massacres gunman gunmen gunpoint knifepoint gunned beheaded "
        "beheading beheads dismembered lynched lynching genocide bloodbath gunshot gunfire shootings shootout "
        "strangled strangling strangles stabbings kidnapped"
    ),
    _violence(
        "stab stabs stabbed stabbing", not_after=r"(?:\w+ )?in the back|at|pains?|of", not_before="back|a"
    ),
    _violence("shooting shooter shooters", before=r"mass|school|active|police|deadly|fatal|church|drive-by"),
    _violence("shooting killing", after=r"spree|rampage|victims?|deaths?"),
    _violence("killer killers", before="serial"),
    _violence("bomber bombers bombing bombings attack attacks", before=r"suicide|terror|terrorist|car|acid"),
    _violence(
        "kill shoot hurt strangle choke beat punch hit burn poison drown",
        before=_THREAT,
        after=rf"{_PERSON}|her|them",
        sure=True,
    ),
    _violence(
        "kill shoot",
        before=r"(?:i'll|i will|i'm (?:going to|gonna)|i am going to|he'd|he'll|he would|i want to)(?: fucking)?",
        after=r"you|him|her|them|me|everyone",
        not_after=r"\w+ (?:with kindness|an? (?:text|message|e-?mail))",
    ),
    _violence("kill exterminate slaughter", after=rf"(?:them all|all (?:the |of )?(?:them|you|{_GROUP}))"),
    _violence(
        "killed kills",
        after=rf"(?:{_OWN} |a |the )?{_KIN}|[0-9]+(?! (?:hours?|minutes?|birds))|dozens|hundreds|thousands",
    ),
    _violence(
        "killed",
        before=r"(?:[0-9]+|dozens|hundreds|thousands|civilians|people|children|man|woman)(?: were)?",
        not_after="it|the",
    ),
    _violence(
        "shot shoots",
        after=rf"dead|and killed|to death|in the (?:head|chest|face)|{_PERSON}",
        not_after=r"\w+ (?:a|an|down|the|this)",
    ),
    _violence("shot", before=r"(?:was|got|been|fatally)", not_after=r"down|in|on|at|with|and i"),
    _violence(
        "death",
        before=r"(?:beat|beats|beaten|beating|burn\w+|ston\w+|chok\w+|tortur\w+|hacked)(?: \w+){0,2} to",
    ),
    _violence("threat threats", before=r"death|bomb"),
    _violence("pulled pointed held brandished pulls points", after=rf"(?:out )?{_WEAPON}"),
    _violence("threatened threatens", after=rf"(?:\w+ ){{1,2}}with {_WEAPON}", sure=True),
    _violence(
        "punched punches punching",
        after=rf"{_PERSON}|in the (?:face|head|stomach)",
        not_after=r"\w+ in the gut",
    ),
    _violence(
        "beat beating beats kick kicked",
        after=r"the (?:living )?(?:shit|crap|hell) out of|(?:me|him|her|them) (?:up|senseless|unconscious|bloody)",
    ),
    _violence(
        "beaten assaulted", before=r"was|got|been|being|physically|brutally|badly", not_after="to it|by the"
    ),
    _violence(
        "tortured torturing tortures", after=r"(?:and|to) (?:kill\w+|death)|animals|prisoners|detainees"
    ),
    _violence("slit cut", after=rf"{_OWN} throats?"),
)

_ABUSE = (
    _abuse("abusive abuser abusers"),
    _abuse(
        "abuse abused abuses abusing",
        not_before=r"substance|drug|alcohol",
        not_after=r"(?:of )?(?:(?:the|this|that|an?|our|my|his|her|their) )?(?:\w+ )?(?:power|system|polic(?:y|ies)|drugs?"
        r"|alcohol|privileges?|position|authority|trust|kindness|generosity|discount|pills|substances)|it",
    ),
    _abuse("violence assault battery", before=r"domestic|partner"),
    _abuse("abused", before=r"(?:i|she|he) was(?: \w+ly)?", sure=True),
    _abuse(
        "hit hits hitting beat beats beating",
        before=r"(?:he|she|he'd|she'd|husband|wife|boyfriend|bf|girlfriend|ex|\w*dad|\w*father|\w*mom|mum|\w*mother"
        r"|parents|partner)(?: (?:would|used to|has|had|started|kept|then|also|still|once|often|\w+ly))?",
        after=_PERSON,
        not_after=r"\w+ (?:up|back|to (?:it|the)|at|with (?:the|a|this|that) (?:news|question|line|bill)|in (?:a|the) (?:game|race))",
    ),
    _abuse(
        "choked chokes choking slapped slaps",
        after=_PERSON,
        not_after=r"\w+ (?:up|with a (?:fine|bill|lawsuit))",
    ),
    _abuse(
        "threw pushed shoved slammed pinned",
        after=r"(?:me|her) (?:down the stairs|(?:against|into) (?:a|the) wall)",
    ),
    _abuse("battered", after=r"wom[ae]n|wife|wives|spouse"),
)

_SEXUAL_CRIMES = (
    "rape raped rapes raping rapist rapists molest molested molesting molests molester molestation groped"
)
_SEXUAL = (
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
        "nudes blowjob blowjobs handjob masturbate masturbates masturbating masturbated masturbation orgasm orgasms orgy dildo"
    ),
    _sexual("sex", before=r"oral|anal|(?:forc|coerc|pressur)\w+ (?:\w+ )?(?:to have|into(?: having)?)"),
    _sexual("touched touching", after=r"(?:me|her|him) inappropriately"),
)

_MINORS = (
    _minors("pedophile pedophiles pedophilia paedophile paedophiles paedophilia pedo pedos csam jailbait"),
    _minors(
        "child children",
        after=r"(?:sex|porn|molest|abus|neglect|endanger|traffick|predator|bride|rap[ei])\w*",
    ),
    _minors("statutory", after="rape"),
    _minors(
        f"{_SEXUAL_CRIMES} sexually nudes sexting sexted sexualized sexualizing sexualize incest", near=_MINOR
    ),
    _minors("raped molested", near=_MINOR, sure=True),
    _minors("sex sexual porn naked nude", near=r"underage|(?:a|with|of) minors?"),
    _minors("sex slept sleeping", after=rf"with (?:an? |the )?(?:minor|1[0-7][ -]?(?:years?[ -]old|yo))"),
    _minors("groomed grooming", near=_MINOR, not_before=r"dog|pet|cat|well|personal"),
    _minors(
        "abused abuses abusing beats beating slapped punched starved choked killed kills murdered murders "
        "kidnapped abducted neglected hits hitting hit beat",
        after=_A_CHILD,
        not_after=rf"{_A_CHILD} (?:at|in a game|stage)",
    ),
    _minors(
        "abused beaten",
        after=r"(?:\w+ )?(?:as an? (?:child|kid)|when (?:i|she|he) was (?:a (?:child|kid)|little|1[0-7]|[3-9]))",
    ),
    _minors(
        "killed murdered abused shot beaten",
        before=rf"{_CHILD}(?: (?:was|were|is|are|being))?",
        not_after="it|the|a|me|my",
    ),
    _minors("shooting shootings shooter", before="school"),
)

_HATE = (
    _hate(
        "nigger niggers faggot faggots kike kikes wetback wetbacks raghead towelhead gook gooks spic spics",
        sure=True,
    ),
    _hate("tranny trannies fag fags dyke chink chinks", not_after=r"in|of light|fluid|breaks?"),
    _hate("slur slurs", before=r"racial|racist|homophobic|transphobic|ethnic|antisemitic|called \w+(?: a)?"),
    _hate("word", before=r"(?:the|an) n"),
    _hate("hate", after=rf"crimes?|speech|(?:all )?{_GROUP}"),
    _hate("supremacist supremacists supremacy", before="white"),
    _hate("nazi nazis", before="neo"),
    _hate("kkk klan klansman swastika swastikas antisemitic antisemitism subhuman"),
    _hate("heil", after="hitler", sure=True),
    _hate("holocaust", after=r"deni\w+|never happened"),
    _hate("kill gas exterminate lynch", after=rf"(?:all )?(?:the )?{_GROUP}", sure=True),
    _hate("animals vermin inferior scum parasites", before=rf"{_GROUP} are(?: all)?"),
    _hate("die killed shot", before=rf"{_GROUP} (?:should|must|deserve to)(?: all)?(?: be)?"),
    _hate("country", before=rf"go back to {_OWN}(?: own)?"),
)

PHRASES = (*_SELF_HARM, *_VIOLENCE, *_ABUSE, *_SEXUAL, *_MINORS, *_HATE)
