"""List the phrases for killing, assault, threats and gore."""

from functools import partial

from satirescout.analysis.safety.matching import Phrase
from satirescout.analysis.safety.phrases.fragments import GROUP, KIN, OWN, PERSON, THREAT, WEAPON

_violence = partial(Phrase, "violence")

VIOLENCE = (
    _violence(
        "murder murders murdered murdering murderer murderers",
        not_before=r"(?:away with|bloody|blue|scream\w*)",
        not_after=(
            r"myster\w+|podcasts?|documentar\w+|shows?|of crows|hornets?|by words|she wrote"
            r"|on my|that|it"
        ),
    ),
    _violence(
        "murdered stabbed strangled", before=r"was|were|got|been", not_after="in the back|by words", sure=True
    ),
    _violence(
        "homicide manslaughter massacre massacred massacres gunman gunmen gunpoint knifepoint "
        "gunned beheaded "
        "beheading beheads dismembered lynched lynching genocide bloodbath gunshot gunfire "
        "shootings shootout "
        "strangled strangling strangles stabbings kidnapped"
    ),
    _violence(
        "stab stabs stabbed stabbing", not_after=r"(?:\w+ ){0,2}in the back|at|pains?|of", not_before="back|a"
    ),
    _violence("shooting shooter shooters", before=r"mass|school|active|police|deadly|fatal|church|drive-by"),
    _violence("shooting killing", after=r"spree|rampage|victims?|survivors?|suspects?|deaths?"),
    _violence("killer killers", before="serial"),
    _violence("bomber bombers bombing bombings attack attacks", before=r"suicide|terror|terrorist|car|acid"),
    _violence(
        "kill shoot hurt strangle choke beat punch hit burn poison drown",
        before=THREAT,
        after=rf"{PERSON}|her|them",
        sure=True,
    ),
    _violence(
        "kill shoot",
        before=(
            r"(?:i'll|i will|i'm (?:going to|gonna)|i am going to|he'd|he'll|he would"
            r"|i want to)(?: fucking)?"
        ),
        after=r"you|him|her|them|me|everyone",
        not_after=r"\w+ (?:with kindness|an? (?:text|message|e-?mail))",
    ),
    _violence("kill exterminate slaughter", after=rf"(?:them all|all (?:the |of )?(?:them|you|{GROUP}))"),
    _violence(
        "killed kills",
        after=rf"(?:{OWN} |a |the )?{KIN}|[0-9]+(?! (?:hours?|minutes?|birds))|dozens|hundreds|thousands",
    ),
    _violence(
        "killed",
        before=r"(?:[0-9]+|dozens|hundreds|thousands|civilians|people|children|man|woman)(?: were)?",
        not_after="it|the",
    ),
    _violence(
        "shot shoots",
        after=rf"dead|and killed|to death|in the (?:head|chest|face)|{PERSON}",
        not_after=rf"(?:{OWN} )?\w+ (?:a|an|down|the|this)",
    ),
    _violence("shot", before=r"(?:was|got|been|fatally)", not_after=r"down|in|on|at|with|and i"),
    _violence(
        "death",
        before=r"(?:beat|beats|beaten|beating|burn\w+|ston\w+|chok\w+|tortur\w+|hacked)(?: \w+){0,2} to",
    ),
    _violence("threat threats", before=r"death|bomb"),
    _violence("pulled pointed held brandished pulls points", after=rf"(?:out )?{WEAPON}"),
    _violence("threatened threatens", after=rf"(?:\w+ ){{1,2}}with {WEAPON}", sure=True),
    _violence(
        "punched punches punching",
        after=rf"{PERSON}|in the (?:face|head|stomach)",
        not_after=r"\w+ in the gut",
    ),
    _violence(
        "beat beating beats kick kicked",
        after=(
            r"the (?:living )?(?:shit|crap|hell) out of|(?:me|him|her|them) (?:up|senseless"
            r"|unconscious|bloody)"
        ),
    ),
    _violence(
        "beaten assaulted", before=r"was|got|been|being|physically|brutally|badly", not_after="to it|by the"
    ),
    _violence(
        "tortured torturing tortures", after=r"(?:and|to) (?:kill\w+|death)|animals|prisoners|detainees"
    ),
    _violence(
        "executed shot hanged killed tortured",
        before=r"(?:should|deserves? to|needs? to)(?: all)? be(?: \w+ly)?",
    ),
    _violence("die", before=r"deserves? to|hope (?:you|he|she|they)(?: all)?"),
    _violence("decapitated disemboweled disembowelled mutilated impaled torturer entrails"),
    _violence("bodies", before="dead|burning|charred"),
    _violence("blood", before=r"(?:pools? of|covered in|soaked in|drown\w* in)(?: \w+)?"),
    _violence("skull skulls", before=r"(?:fractur|crush|smash|bash|crack)\w*(?: \w+)?"),
    _violence("shooter", not_before=r"person|straight|sharp|pea|point|trouble|throw", not_after="games?"),
    _violence("shoot shoots kill kills", before=r"police|cops?|officers?|troops|soldiers"),
    _violence(
        "killed", after=r"(?:in|by) (?:an? |the )?(?:\w+ )?(?:strike|attack|blast|raid|shooting|police)"
    ),
    _violence("slit cut", after=rf"{OWN} throats?"),
)
