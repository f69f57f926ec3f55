"""List the words that mark a story's ingredients. They are single words, so one intersection finds all."""

_INGREDIENTS = {
    "antagonist": """entitled demanded demanding demands screamed screaming yelled yelling threatened
        threatening insisted insisting refused refuses accused accusing bully bullied rude smug furious livid
        tantrum stormed berated mocked insulted humiliated selfish spoiled manipulative cruel karen snapped""",
    "betrayal": """affair cheated cheating mistress lied lying lies stole stolen stealing betrayed betrayal
        faked fake faking forged secretly tricked sabotaged scam fraud framed pretended pretending""",
    "stakes": """divorce divorced divorcing wedding inheritance pregnant custody fired evicted disowned lawyer
        lawyers attorney court police cops arrested sue sued jail prison funeral hospital savings thousands
        engagement engaged lawsuit charges restraining""",
    "reveal": """discovered confessed admitted revealed truth secret secrets caught turns confronted confront
        proof evidence footage camera recording screenshots overheard dna paternity biological investigator
        found realized shocked shock stunned exposed""",
    "payoff": """revenge karma justice apologized apologised begged begging priceless speechless victory
        satisfying deserved banned kicked dumped promptly grin smiled smile blocked filed aftermath""",
    "family": """wife husband sister brother mother father daughter son mil fil sil bil fiance fiancee fiancé
        fiancée stepmom stepdad stepmother stepfather stepsister stepdaughter twin grandma grandmother""",
    "scene": """walked grabbed looked turned opened pulled ran stood arrived showed handed sat drove door
        suddenly immediately minutes morning yesterday later proceeded burst""",
    "speech": "said told asked replied says asks answered explained called shouted whispered announced",
    "musing": """advice feelings feel feels unsure anxious anxiety insecure overthinking confused idk tips
        should sometimes usually lately often maybe normal communicate communication crush distance
        relationship relationships dating""",
    "housekeeping": "mods moderators subreddit meta rules rule sub users announcement upvote flair",
    "update": "update",
}

INGREDIENT_OF = {word: name for name, words in _INGREDIENTS.items() for word in words.split()}
CUE_WORDS = frozenset(INGREDIENT_OF)
