"""Define the regular-expression fragments that the phrases share."""

SELF = r"(?:my|him|her|your|them) ?sel(?:f|ves)"
OWN = r"(?:my|his|her|their|your)"
KIN = (
    r"(?:wife|husband|girlfriend|boyfriend|gf|bf|partner|mom|mum|mother|dad|father"
    r"|parents|sister|brother|son|daughter"
    r"|family|friend|neighbou?r|man|woman|people|kids?|child|children|baby|dog|cat)(?!')"
)
PERSON = (
    r"(?:me|him|us|her(?= (?:in|on|with|and|so|up|to|when|if|until|again|across"
    rf"|for)\b|[.,!?]|$)|(?:{OWN} |a |the )?{KIN})"
)
YOUNG = r"(?:1[0-7]|[1-9])[ -]?(?:(?:years?|yrs?)[ -]olds?|yo|y/o)"
CHILD = (
    r"(?:child|children|kids?|minors?|toddlers?|infants?|bab(?:y|ies)|(?:little"
    rf"|young) (?:girl|boy)s?|{YOUNG})"
)
MINOR = (
    rf"(?:{CHILD}|underage|teens?|teenagers?|schoolgirls?|altar boys?|(?:i|she"
    r"|he) was (?:only )?(?:1[0-7]|[3-9]))"
)
A_CHILD = rf"(?:(?:{OWN}|our|the|a|an) )?(?:own )?(?:{CHILD}|sons?|daughters?)(?!')"
THREAT = (
    r"(?:threat(?:en(?:ed|s|ing)?|s)?|tried|tries|trying|attempt(?:ed|s)|plot(?:s|ted|ting)?|vow(?:s|ed)) to"
)
GROUP = (
    r"(?:jews|muslims|blacks|whites|gays|immigrants|mexicans|arabs|asians|women"
    r"|(?:black|gay|trans|white) people)"
)
WEAPON = r"(?:a|an|his|her|the) (?:\w+ )?(?:gun|knife|pistol|rifle|shotgun|machete|axe)"
