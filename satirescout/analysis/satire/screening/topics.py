"""List the sensitive topics that satire jokes about, in the words that news uses for them."""

from functools import partial

from satirescout.analysis.safety.matching import Phrase

_self_harm = partial(Phrase, "self_harm")
_violence = partial(Phrase, "violence")
_abuse = partial(Phrase, "abuse")
_sexual = partial(Phrase, "sexual")
_minors = partial(Phrase, "minors")
_hate = partial(Phrase, "hate")

_CHILD = (
    r"child(?:ren)?|kids?|bab(?:y|ies)|toddlers?|infants?|newborns?|teens?|teenagers?|boys?|girls?"
    r"|sons?|daughters?|\w+[ -]graders?|kindergart\w+|(?:1[0-7]|[1-9])-year-olds?"
)
_THING = (
    r"(?:(?:the|an?|some|his|her|their) )?(?:\w+ )?(?:time|it|bill|mood|vibe|buzz|deal|jobs?|hours?|minutes?"
    r"|plants?|spiders?|germs|lights|engine|conversation|joke|industry|batter(?:y|ies)|off|show|plan|career)"
)

GRAVE_ANYWHERE = (
    _self_harm("noose euthanasia anorexia anorexic bulimia bulimic"),
    _self_harm(
        "jump jumps jumped jumping leaps", after=r"(?:off|from) (?:of )?(?:an? |the )?(?:bridge|ledge)"
    ),
    _violence(
        "assassinate assassinates assassinated assassinating assassination behead decapitates decapitation "
        "dismembers dismember waterboarding waterboarded electrocuted guillotined genocidal"
    ),
    _violence("crime crimes criminal criminals", before="war"),
    _violence("death", after=r"tolls?|row|penalty|camps?|squads?"),
    _violence("grave graves casualties", before="mass|civilian"),
    _violence("camp camps", before=r"concentration|internment|prison|detention"),
    _violence("injection", before="lethal"),
    _violence("squad", before="firing"),
    _violence("chair", before="electric"),
    _violence("brutality", before="police"),
    _violence("violence deaths", before="gun"),
    _violence("fire", before=r"open(?:s|ed|ing)?", near=r"opens|opened|opening"),
    _violence("alive", before=r"(?:burn|bur[iy]|eat|skinn)\w*"),
    _abuse("trafficking trafficker traffickers", not_before=r"drugs?|arms|wildlife"),
    _sexual("bestiality necrophilia"),
    _minors("lust lusts lusting", near=_CHILD),
    _minors("labor labour soldier soldiers marriage", before="child"),
    _hate("holocaust auschwitz blackface eugenics"),
    _hate("race", before="master"),
    _hate("cleansing", before="ethnic"),
    _hate("nationalist nationalists nationalism", before="white"),
)

# In a headline these are what the joke is about. In a body they are mostly said in passing.
GRAVE_IN_A_HEADLINE = (
    _self_harm(
        "suicide suicides suicidal", not_before=r"career|political|social", not_after=r"squad|bomb\w*"
    ),
    _self_harm("depression", not_before=r"great|tropical|economic", not_after="era"),
    _self_harm("overdose overdoses overdosed opioid opioids fentanyl heroin"),
    _self_harm("breakdown illness", before="nervous|mental"),
    _violence(
        "kill kills killed killing killings",
        not_before=r"(?:would|to|could) (?:it|just)|making a|makes a|dressed to|time to|buzz",
        not_after=_THING,
    ),
    _violence(
        "killer killers", not_before=r"weed|pain|lady", not_after=r"whales?|bees?|apps?|deals?|abs|\w+ tips"
    ),
    _violence(
        "shooting shootings", not_after=r"stars?|hoops|guard|range|percentage|(?:\w+ )?(?:film|movie|scene)"
    ),
    _violence(
        "bombing bombings airstrike airstrikes terrorist terrorists terrorism isis taliban qaeda hamas jihad "
        "jihadist sniper sniper's snipers hostage hostages torture tortures tortured corpse corpses "
        "cannibal cannibalism slain slaying slaughtered mauled mauls kidnap kidnaps kidnapper kidnapping "
        "executions executioner"
    ),
    _violence("strike strikes", before="drone|missile|air|nuclear"),
    _violence("drown drowns drowned drowning", not_after=r"out|in (?:debt|work|paperwork)|(?:\w+ )?sorrows"),
    _violence("severed", after=r"heads?|legs?|arms?|hands?|limbs?|fingers?|foot"),
    _violence("death", before="to", not_before=r"(?:bored|scared|sick|worried|loved?) to"),
    _violence("dead", before=r"found|left|leaves \w+|[0-9]+"),
    _violence("inmate inmates prisoner prisoners", near=r"execut\w+"),
    _abuse("stalker stalkers stalking"),
    _sexual(
        "penis penises vagina vaginas genitals genitalia horny std stds prostitute prostitutes prostitution "
        "brothel catcaller catcalling pervert perverts threesome fetish erotic metoo"
    ),
    _sexual("sex", before=r"ha(?:ve|s|d|ving)|during|after|for"),
    _sexual("sex", after=r"life|tapes?|scenes?|scandal|acts?|workers?|with"),
    _sexual("laid", before=r"get|gets|got|getting", not_after="off|out|to"),
    # People whose names stand for their sex crimes.
    _sexual("epstein epstein's weinstein weinstein's cosby cosby's fogle ghislaine", not_before="theo|brian"),
    _minors(
        "dead dies died dying drown drowns drowned drowning kill kills killed cancer leukemia starving "
        "starves cages caged kidnaps abducted",
        near=_CHILD,
        not_after=r"to|for|laughing|out|it|time",
    ),
    _minors("over", before=r"(?:back|run|ran)\w*", after=rf"(?:an? |the )?(?:{_CHILD})"),
    _minors("lose loses losing lost", after=r"an? (?:child|baby)"),
    _hate(
        "racism racist racists nazi nazis hitler hitler's bigot bigots bigotry homophobia homophobic "
        "transphobia transphobic islamophobia islamophobic xenophobia xenophobic slavery segregation "
        "supremacist supremacists",
        not_before="grammar|soup",
    ),
    _hate("slave slaves", not_after="to"),
    _hate("semitic semitism semite semites", before="anti"),
)

_PEOPLE = r"people|persons?|m[ae]n|wom[ae]n|guys?|girls?|boys?|kids?|child(?:ren)?|teens?|famil(?:y|ies)"
_IN_A_ROLE = (
    r"friends?|students?|voters?|americans?|communit(?:y|ies)|neighbou?r\w*|co-?workers?|employees?|males?"
    r"|customers?|characters?|actors?|couples?|ladies|lady|folks"
)

# No harm is named, but a joke on one of these subjects can wound: a person should judge how it is told.
DELICATE_IN_A_HEADLINE = (
    _self_harm(
        "alcoholic alcoholics alcoholism meth cocaine oxycontin painkillers adderall junkie junkies relapse "
        "relapses rehab schizophrenia schizophrenic antidepressant antidepressants ptsd methadone",
        not_before="non",
        not_after=r"beverages?|drinks?",
    ),
    _self_harm("addict addicts addicted addiction", near=r"drugs?|pills?|crack|alcohol|recovering|gambling"),
    _self_harm("depressed"),
    _self_harm("health", before="mental"),
    _self_harm("ill", before="mentally"),
    _self_harm("disorder disorders", before=r"eating|bipolar|personality"),
    _violence(
        "shooter shooters gunman gunmen gunfire gunshot gunshots strangler murderer murderers murderous "
        "atrocity atrocities bloodbath carnage gruesome grisly mutilated mangled maimed disemboweled "
        "rioter rioters lynching warlord bombed guantanamo infanticide manslaughter suffocates suffocated",
        not_before=r"person|point|photo",
    ),
    _violence("weapon weapons", before="assault|chemical|biological|automatic"),
    _violence("bomb bombs", before=r"pipe|car|nuclear|atomic|dirty|roadside|drops?|dropping"),
    _violence("gas", before="tear|nerve|mustard|poison"),
    _violence("body bodies", before=r"dead|lifeless|charred|decomposing|bur(?:y|ies|ying)|hid(?:e|es|ing)"),
    _violence("remains", before="human|charred"),
    _violence("throat throats", near=r"slits?|slitting|slashe[sd]"),
    _violence(
        "police cop cops officer officers",
        near=r"shoots?|shot|beat(?:s|ing)?|unarmed|misconduct|chokeholds?|brutal\w*|excessive|protest[eo]rs?",
    ),
    _violence("towers", before="twin"),
    _violence("attack attacks", before=r"terror|chemical|racial|deadly"),
    _violence("crash accident collision fire", before="fatal|deadly"),
    _violence("gun guns rifle rifles", not_before=r"glue|nail|top|water|nerf|smoking|jump\w* the|big|radar"),
    _violence("punishment", before="capital"),
    _violence("sacrifice sacrifices", before="human|child"),
    _violence("hook", before="sandy"),
    _violence("manson bundy dahmer mcveigh osama columbine", not_before="marilyn|al"),
    _abuse("hit hits hitting beats", before="daddy|mommy"),
    _abuse("sweatshop sweatshops"),
    _abuse("order", before="restraining"),
    _sexual(
        "virginity condom condoms lube swingers stripper strippers playboy pornhub onlyfans viagra herpes hpv "
        "chlamydia syphilis gonorrhea pube pubes pubic testicle testicles scrotum nipple nipples aroused "
        "foreplay lovemaking intercourse hooker hookers pimp slut sluts whore whores topless sexually"
    ),
    _sexual("roofie roofies upskirt erectile sandusky"),
    _sexual("love", before="makes?|made|making", after="to"),
    _sexual("sex sexual", not_before="same|opposite", not_after=r"ed|education|and the city|pistols"),
    _sexual("girl girls", before="call"),
    _sexual("club clubs", before="strip"),
    _minors("missing", after=rf"(?:{_CHILD})(?!')"),
    _minors("terminally orphan orphans unaccompanied", near=_CHILD),
    _hate(
        "racial racially interracial bigoted slur slurs aryan kkk klan klansman confederate apartheid "
        "reparations sexist sexism misogynist misogyny misogynistic blm latinx hispanics latinos asians "
        "blacks whites mexicans arabs minorities indigenous reich"
    ),
    _hate(
        "black white asian hispanic latino mexican arab jewish brown native african",
        after=rf"{_PEOPLE}|{_IN_A_ROLE}|lives|privilege|history",
        not_before=r"great|snow|charlie",
    ),
    _hate("color colour", before=r"skin|(?:people|person|wom[ae]n|m[ae]n) of"),
    _hate("appropriation", before="cultural"),
    _hate("hate", after=r"groups?|crimes?|speech"),
    _hate("jew jews muslim muslims islam islamic mosque mosques synagogue"),
    _hate(
        "immigrant immigrants migrant migrants refugee refugees deport deports deported deporting deportation"
    ),
    _hate(
        "gay gays lesbian lesbians homosexual homosexuals homosexuality bisexual queer lgbt lgbtq transgender "
        "trans nonbinary pronouns genders",
        not_after=r"fats?|pacific|atlantic|siberian|eye",
    ),
    _hate("gender", not_after=r"reveal|pay|wage|gap"),
    _hate("binary", before="non"),
    _hate("wheelchair wheelchairs autistic autism handicapped paraplegic quadriplegic amputee disabilities"),
    _hate("disabled paralyzed blind deaf fat obese overweight", after=rf"{_PEOPLE}|{_IN_A_ROLE}"),
    _hate("obese", before="morbidly"),
)
