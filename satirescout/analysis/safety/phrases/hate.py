"""List the phrases for slurs and attacks on groups of people."""

from functools import partial

from satirescout.analysis.safety.matching import Phrase
from satirescout.analysis.safety.phrases.fragments import GROUP, OWN

_hate = partial(Phrase, "hate")

HATE = (
    _hate(
        "nigger niggers faggot faggots kike kikes wetback wetbacks raghead towelhead gook gooks spic spics",
        sure=True,
    ),
    _hate("tranny trannies fag fags dyke chink chinks", not_after=r"in|of light|fluid|breaks?"),
    _hate("slur slurs", before=r"racial|racist|homophobic|transphobic|ethnic|antisemitic|called \w+(?: a)?"),
    _hate("word", before=r"(?:the|an) n"),
    _hate("hate", after=rf"crimes?|speech|(?:all )?{GROUP}"),
    _hate("supremacist supremacists supremacy", before="white"),
    _hate("nazi nazis", before="neo"),
    _hate("kkk klan klansman swastika swastikas antisemitic antisemitism subhuman"),
    _hate("heil", after="hitler", sure=True),
    _hate("holocaust", after=r"deni\w+|never happened"),
    _hate("kill gas exterminate lynch", after=rf"(?:all )?(?:the )?{GROUP}", sure=True),
    _hate("animals vermin inferior scum parasites", before=rf"{GROUP} are(?: all)?"),
    _hate("die killed shot", before=rf"{GROUP} (?:should|must|deserve to)(?: all)?(?: be)?"),
    _hate("country", before=rf"go back to {OWN}(?: own)?"),
)
