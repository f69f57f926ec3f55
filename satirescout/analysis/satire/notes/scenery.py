"""Find a set and props among a headline's own words."""

import re

_PLACES = (
    r"(?<!white )house|home|apartment|kitchen|bathroom|restroom|bedroom|living room|basement|garage|backyard|yard"
    r"|office|break room|meeting|(?:job )?interview|restaurant|bar|caf[eé]|diner|coffee shop|drive-thru|buffet"
    r"|(?:grocery |book)?store|supermarket|mall|school|classroom|class|library|hospital|waiting room|church"
    r"|service|sermon|youth group|bible study|small group|potluck|courtroom|prison|park|parking lot|beach|zoo|farm"
    r"|museum|airport|airplane|flight|bus|train|subway|elevator|hotel|gym|party|wedding|funeral|dinner|barbecue"
    r"|concert|theater|rally|conference|heaven|hell|starbucks|walmart|costco|chick-fil-a"
)
_JOINT = r"(?:an?|the|to|of|for|and|or|with|by|from|in|at|on|as|that|after|about|into|over|\w+ing|\w+ed)"
# Only a preposition shows that a thing happens there. A noun after it would make the place a mere label.
_PLACE = re.compile(
    rf"(?i)\b(?:at|in|inside|during) (?:(?:an?|the) )?(?:(?!{_JOINT}\b)[\w’'-]+ ){{0,2}}(?:{_PLACES})"
    rf"(?=$|[,.]| (?:{_JOINT}|just|still|is|has|while|\w+ly)\b)|\b(?:county|state) fair\b"
)
_SETS = {
    "church": "church|pastor|sermon|worship (?:leader|band|team)|congregation|usher",
    "office": "co-?workers?|boss|intern|office worker",
    "hospital": "doctor|surgeon|nurse|dentist",
    "school": "teacher|professor|(?:\\w+-)grader|classmates?",
    "restaurant": "waiter|waitress|bartender|barista",
    "shop": "cashier|shoppers?",
    "lab": "scientists?",
    "court": "judge|jury|juror",
}
_SET = re.compile(rf"(?i)(?:[\w-]+ ){{0,3}}?(?:{'|'.join(f'(?P<{name}>{w})' for name, w in _SETS.items())}) ")
# Things that can be held or pointed at. Words that are as often verbs or figures of speech are left out.
_THINGS = (
    "bible|hymnal|guitar|amplifier|piano|ukulele|tambourine|fog machine|smoke machine|offering plate|pew|pulpit|wafer"
    "|(?:smart|cell ?|i)?phone|laptop|computer|ipad|printer|camera(?: lens)?|television|thermostat|microphone"
    "|headphone|telescope|microwave|fridge|refrigerator|dishwasher|toaster|oven|freezer|vacuum cleaner"
    "|blender|roomba|lawn ?mower"
    "|couch|sofa|recliner|mattress|pillow|blanket|towel|toilet(?: paper)?|mirror|lamp|candle|ladder|broom|shovel"
    "|(?:t-)?shirt|sweater|sweatshirt|hoodie|jacket|jeans|pants|shorts|shoe|sock|hat|mask|costume|wig|helmet"
    "|sunglasses|backpack|purse|wallet|suitcase|umbrella|necklace|tattoo|bumper sticker|yard sign|gift card"
    "|pizza|sandwich(?:es)?|burrito|taco(?! (?:tuesday|bell))|(?:ham|cheese)?burger(?! king)|hot dog|salad"
    "|soup|cake|cookie|donut|bagel"
    "|nugget|fries|steak|casserole|cereal|oatmeal|snack|candy|banana|ice cream|popcorn|leftovers"
    "|coffee(?! shop)|latte"
    "|beer|wine|soda|(?:water )?bottle|mug|spoon|fork|knife|napkin|menu|receipt|coupon|envelope|notebook|diary"
    "|calendar|newspaper|resume|résumé|trophy|balloon|doll|toy(?! story)|lego|diaper|stroller|crib|bike"
    "|bicycle|scooter"
    "|(?:mini)?van(?! [a-z]+en\\b)|truck|treadmill|sword|dart|toothbrush|shampoo|soap(?! opera)"
    "|christmas tree|coffin|casket"
)
_PROP = re.compile(
    rf"(?i)(?<![\w’'-])(?<!to )(?:{_THINGS})s?(?![\w’'-])(?! (?:company|college|study|industry|store|maker))"
)
_TITLE = re.compile(r"(?<!\w)[‘'“\"].*?[’'”\"](?!\w)")
_MOST_PROPS = 3


def named_place(headline: str) -> str | None:
    """Where the headline says that it happens, as in "At Wedding"."""
    match = _PLACE.search(_TITLE.sub("“”", headline))
    return match[0] if match else None


def workplace(headline: str) -> str | None:
    """The `Setting` in which the headline's subject works."""
    match = _SET.match(headline)
    return match.lastgroup if match else None


def named_props(headline: str) -> list[str]:
    found = {each.lower().removesuffix("s"): each for each in _PROP.findall(_TITLE.sub("“”", headline))}
    return list(found.values())[:_MOST_PROPS]
