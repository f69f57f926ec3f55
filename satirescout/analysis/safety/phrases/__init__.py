"""List the phrases that raise each safety flag, and the figures of speech that do not."""

from satirescout.analysis.safety.phrases.abuse import ABUSE, MINORS, SEXUAL
from satirescout.analysis.safety.phrases.hate import HATE
from satirescout.analysis.safety.phrases.self_harm import SELF_HARM
from satirescout.analysis.safety.phrases.violence import VIOLENCE

PHRASES = (*SELF_HARM, *VIOLENCE, *ABUSE, *SEXUAL, *MINORS, *HATE)
