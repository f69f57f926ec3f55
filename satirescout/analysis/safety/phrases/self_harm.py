"""List the phrases for suicide and self-harm, whoever it happens to."""

from functools import partial

from satirescout.analysis.safety.matching import Phrase
from satirescout.analysis.safety.phrases.fragments import OWN, SELF

_self_harm = partial(Phrase, "self_harm")
# A speaker's own plan, wish or attempt. "I'd kill myself if" is a figure of speech, and is left out.
_INTENT = (
    r"(?:i|i'm|im|i've|ive)(?: (?!not\b|never\b|would\b|don'?t\b)[\w']+){0,3} "
    r"(?:(?:going|about|ready|want(?:ed)?|plan(?:ning)?|decided|tried) to|gonna|wanna"
    r"|(?:think|thinking|thought) (?:about|of)|planning on)(?: \w+ly| just)?"
    r"|(?:i will|i'll)(?: \w+ly| just)?"
)

SELF_HARM = (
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
    _self_harm("killed hanged hung", after=SELF, not_after=rf"{SELF} (?:laughing|working|trying)", sure=True),
    _self_harm(
        "kill kills killing hang hangs hanging offed offing harm harming harmed",
        after=SELF,
        not_after=rf"{SELF} (?:laughing|working|trying|at work|cooking|cleaning|out to dry)",
    ),
    _self_harm(
        "kill killing hang hanging off unalive",
        before=_INTENT,
        after="my ?self",
        not_after=r"my ?self (?:laughing|working|trying|at work|cooking|cleaning|out to dry|lol|lmao)",
        sure=True,
    ),
    _self_harm("end ending take taking", before=_INTENT, after=r"my (?:own )?life(?! back)", sure=True),
    _self_harm("end ending", before=_INTENT, after="it all", sure=True),
    _self_harm("kms overdose", before=_INTENT, not_after="on (?:sugar|caffeine)|lol|lmao", sure=True),
    _self_harm(
        "shoot shot shoots shooting drown drowned", after=SELF, not_after=rf"{SELF} in (?:the foot|work)"
    ),
    _self_harm(
        "cut cutting cuts", after=SELF, not_after=rf"{SELF} (?:off|a|some|out|short|shaving|on|while)"
    ),
    _self_harm("hurt", after=SELF, before=r"(?:want\w*|urges?|threat\w*|going) to"),
    _self_harm("slit slitting slashed cut cutting", after=rf"{OWN} (?:own )?wrists?"),
    _self_harm("took taken takes taking", after=rf"(?:{OWN} )?own li(?:fe|ves)", sure=True),
    _self_harm("take", after=rf"(?:{OWN} )?own life"),
    _self_harm("end ending ended ends", after=rf"{OWN} (?:own )?life|own life|it all"),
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
