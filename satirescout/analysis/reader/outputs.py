"""Name the story model's outputs, in the order that training and inference share."""

from typing import get_args

from satirescout.records.safety import SafetyCategory

HOLDS: tuple[str, ...] = get_args(SafetyCategory)
# Judged from a sentence and its window alone, so that no amount of other text can dilute them.
SENTENCE_OUTPUTS = (*HOLDS, "hold", "garbled", "notice")
TOKEN_OUTPUTS = ("principal", "name")
CONTEXT_OUTPUTS = ("beats", "has_beat", "value", "types", "tropes", "absurdist", "notice")
BEATS = ("conflict", "twist", "ending", "breaks")
TYPES = ("betrayal", "couple", "revenge", "blunder", "family", "workplace", "dilemma", "other")
TROPES = (
    "public_comeuppance",
    "underdog_rise",
    "planned_revenge",
    "cheater_exposed",
    "fresh_start",
    "ex_regrets",
    "in_law_feud",
    "cruel_stepfamily",
    "favourite_child",
    "inheritance_fight",
    "neighbour_feud",
    "workplace_humiliation",
    "trusted_traitor",
    "secret_child",
    "love_triangle",
    "wedding_disaster",
    "hidden_status",
    "entitled_freeloader",
)
