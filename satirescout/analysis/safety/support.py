"""List each category's supporting words. They raise no flag alone, but no model flags without them."""

from dataclasses import dataclass

from satirescout.records.safety import SafetyCategory

_DISTRESS = """
    afraid scared terrified terrifying fear fears frightened panic anxiety anxious ptsd trauma traumatic
    traumatized flashback flashbacks nightmares ashamed shame guilt helpless hopeless worthless trapped numb
    depressed depression hurting painful suffer suffered suffering cry cried crying tears therapy therapist
    therapists counselor counsellor counseling counselling psychiatrist psychologist hotline crisis cope
    coping survive survived surviving scars kill killing gun
"""
_SELF_HARM = """
    suicide suicides suicidal suicidewatch sw die dying death alive existence goodbye goodbyes bye farewell
    pills overdose meds medication antidepressants rope noose razor harm despair hopelessness meaningless
    pointless burden pathetic emptiness darkness lonely loneliness miserable misery sad sadness sorrow
    unhappy anguish agony unbearable mentally psychiatric ward bipolar
"""
# What a support forum says to a person in crisis, and what that person says back.
_REACHING_OUT = """
    life lives live living saved hope listen talk support help helped helping care caring cares anymore
    thoughts feel feeling feelings love matter mattered worst worse nobody grateful heartbreaking sorry
    tired exhausted ending tonight
"""
_ABUSE = """
    abuse abused abuses abusing abuser abusers abusive violence violent domestic dv assault assaulted attack
    attacked victim victims survivor survivors hitting beaten beating beatings punch punched punching slap
    slapped kicking choke choked choking strangled throat shoved dragged smashed slammed pinned bruise
    bruises bruised injuries threat threats threaten threatened threatening threatens stalk stalked stalking
    harass harassed harassing harassment manipulate manipulated manipulation manipulative controlled
    controlling gaslighting narcissist narcissistic isolated forced rage anger angry temper yell yelled
    yelling yells scream screamed screaming screams insults blame blamed blames physical physically verbal
    verbally emotional emotionally sexual sexually rape raped molested police cops charges arrested jail
    prison probation restraining custody lawyer advocate shelter shelters escape escaped fled unsafe danger
    heal healing triggered triggers triggering childhood
"""
_HOME_LIFE = """
    ex husband wife boyfriend girlfriend bf gf partner relationship relationships marriage married divorce
    mother mom mum father dad stepdad stepfather parents brother sister uncle family kids children
    leave leaving left fight fights fighting argument drunk drinking fault lies lied trust worse worried
    upset alone confused feel feeling feelings felt love loved loves help support remember happened
"""
# Words with an everyday sense as well: "a pain to clean", "hit the road". They count as circumstantial.
_EVERYDAY_DISTRESS = """
    hurt hurts pain struggle struggled struggles struggling killed knife hospital
"""
_EVERYDAY_SELF_HARM = """
    died dies dead exist blade wrists cutting attempt attempted useless failure alone mental
"""
_EVERYDAY_ABUSE = """
    hit hits beat kicked grabbed pushed threw blood control court safe safety dangerous protect protection
    memories
"""


@dataclass(frozen=True)
class Support:
    strong: frozenset[str]
    circumstantial: frozenset[str]

    def count(self, vocabulary: frozenset[str]) -> tuple[int, int]:
        """Count the strong words, then the circumstantial ones: the larger pair is the better support."""
        return len(self.strong & vocabulary), len(self.circumstantial & vocabulary)


def _support(strong: str, circumstantial: str) -> Support:
    return Support(frozenset(strong.split()), frozenset(circumstantial.split()))


SUPPORT: dict[SafetyCategory, Support] = {
    "self_harm": _support(_DISTRESS + _SELF_HARM, _REACHING_OUT + _EVERYDAY_DISTRESS + _EVERYDAY_SELF_HARM),
    "abuse": _support(_DISTRESS + _ABUSE, _HOME_LIFE + _EVERYDAY_DISTRESS + _EVERYDAY_ABUSE),
}
