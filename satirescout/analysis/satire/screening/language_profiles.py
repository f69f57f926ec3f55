"""Profile each language by its script, or else its commonest words and its spellings."""

import re
from dataclasses import dataclass

# By the first word of a letter's Unicode name. A script that many languages share gets the likeliest.
SCRIPTS = {
    "CJK": "zh",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "HANGUL": "ko",
    "CYRILLIC": "ru",
    "GREEK": "el",
    "ARABIC": "ar",
    "HEBREW": "he",
    "THAI": "th",
    "DEVANAGARI": "hi",
}
# Letters that set a language apart from the likeliest one of its script.
NEIGHBOURS = {
    "zh": ("ja", re.compile("[\u3041-\u30fa]")),
    "ru": ("uk", re.compile("[іїєґ]")),
    "ar": ("fa", re.compile("[پچژگ]")),
}


@dataclass(frozen=True)
class LanguageProfile:
    words: frozenset[str]
    spelling: re.Pattern[str]


def _profile(words: str, spelling: str) -> LanguageProfile:
    return LanguageProfile(frozenset(words.split()), re.compile(spelling))


LANGUAGE_PROFILES = {
    "de": _profile(
        "der die das den dem des ein eine einen einem einer eines und oder aber nicht kein keine ist sind "
        "wird werden wurde hat haben war mit von vom für auf aus bei beim nach vor über unter zu zum zur im "
        "am um an in ins sich er sie es wir ich du ihr ihre sein seine seinen seit noch nur auch schon jetzt "
        "mehr wie was wer wenn weil dass als gegen wegen ohne durch bis ab alle neue neuer neues neuen "
        "kann will soll muss gibt mann frau kind jahre jahren endlich immer wieder heute nun doch sehr zurück",
        r"[äöüß]|sch[lmnrw]|tsch|tz|pf|cht|ck|eh[lmnr]|ah[lnr]|(?:ung|ungen|keit|heit|lich|isch|iert|[^aeiou]e[nrt])$"
        r"|(?:ich|isch|ig)e[nrs]?$|^(?:ver|ge|zu|bundes)|[bfgk]t$",
    ),
    "fr": _profile(
        "le la les un une des du de et ou où est sont a à au aux en dans sur pour par avec sans sous chez ce "
        "cet cette ces il ils elle elles on nous vous je qui que quoi ne pas plus se son sa ses leur leurs "
        "mais après avant depuis contre entre tout tous très être avoir ont été fait va ans homme femme "
        "selon enfin pourquoi comment quand encore toujours nouveau nouvelle l' d' qu' s' n' c' j'",
        r"[éèêàâçîôûœ]|eau|oi[rst]|(?:aux|eux|eurs?|euses?|iques?|aires?|ements?|ais|ait|ez|ent|ons)$",
    ),
    "es": _profile(
        "el la los las un una unos unas de del y o en con sin por para que qué se su sus al a es son está "
        "están ha han hay no más muy pero como cómo tras sobre entre desde hasta ya le lo les este esta todo "
        "todos ser fue tiene años hombre mujer nuevo nueva gobierno porque cuando solo mi dice hace",
        r"[ñáíóúé]|(?:ción|ciones|dad|ado|ada|ados|adas|ido|ida|ando|iendo|mente|iento|[^aeiou][ao]s?|[ae]n|ar)$",
    ),
    "pt": _profile(
        "o a os as um uma de do da dos das e em no na nos nas com sem por para pelo pela que se seu sua ao "
        "aos à é são está não mais muito mas como após sobre entre até já foi tem vai ser anos homem "
        "mulher novo nova governo diz você ele ela isso depois",
        r"[ãõçêôáíóúé]|nh[aeo]|lh[aeo]|(?:dade|ado|ada|ido|ida|ando|mente|eir[ao]s?|ou|[^aeiou][ao]s?|ar)$",
    ),
    "it": _profile(
        "il lo la i gli le un uno una di del dello della dei degli delle e è ed in nel nella nei con senza "
        "per che chi si suo sua al alla ai alle a da dal dalla su sul sulla non più ma come dopo tra sono ha "
        "hanno anni uomo donna nuovo nuova governo perché anche tutti questo l' d' dell' all' nell' un' c'",
        r"[àèìòù]|zz|cch|gli|(?:zion[ei]|at[aeio]|[aei]re|ment[eio]|[^aeiou][aio])$",
    ),
    "nl": _profile(
        "de het een en of van voor met op in aan bij naar uit over door om te tot dat dit die deze is zijn "
        "wordt worden heeft hebben was niet geen ook nog al maar als meer na zich hij zij ze we ik je haar "
        "hun wil gaat kan moet jaar vrouw nieuwe weer tegen wel nu er zonder waarom steeds",
        r"ij|aa|uu|oe[dfgklmnprt]|sch|ui[dklnst]|cht|(?:heid|eert|[^aeiou]en|tje)$|^(?:ge|ver)",
    ),
    "pl": _profile(
        "i w we z ze na do od po za o u nie się to że jest są był była będzie jak co czy ale dla przez przy "
        "oraz już tylko jego jej ich ten ta tym który która lat roku nowy nowe ma może bez pod nad",
        r"[ąćęłńśźżó]|sz|cz|rz|dz|(?:ych|ego|owa|owe|owy|nie|ów|ji|j[ae]|sk[ai]|ami)$",
    ),
    "sv": _profile(
        "och i att det som en ett på är av för med till den har de inte om han hon men var sig från vi så "
        "kan när ska efter mot nya ny nu får blir sin sina under vid år alla hur utan över",
        r"[åäö]|(?:ningen|ningar|arna|erna|ade|ande|het|lig|iga|ar|[^aeiou]en)$",
    ),
    "da": _profile(
        "og i at det som en et på er af for med til den har de ikke om han hun men var sig fra vi så kan "
        "når skal efter mod nye ny nu får bliver sin ved år alle hvor uden mand kvinde",
        r"[æøå]|(?:erne|ede|hed|lige|[^aeiou]en)$",
    ),
    "tr": _profile(
        "ve bir bu için ile de da mi ne çok daha en gibi sonra yeni var yok olan oldu kadar değil",
        r"[ğışç]|(?:l[ae]r|l[ae]ri|yor|[dt][ae]n|inde|d[iu])$",
    ),
    "id": _profile(
        "yang dan di ke dari untuk dengan ini itu tidak akan pada ada jadi karena saat bisa sudah warga",
        r"^(?:me[mn]|ber|pe[mn]|ter)|(?:kan|nya|ang|ah)$",
    ),
}
