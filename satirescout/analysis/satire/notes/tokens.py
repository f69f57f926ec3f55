"""Splits a headline into words, and gives each the capitals that it would have in a sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from satirescout.analysis.satire.notes.lexicon import (
    data,
    grammar_words,
    is_a,
    is_adverb,
    is_plural,
    lexicon,
    words,
)

# A quotation is one token: what is inside it is never parsed or changed.
_TOKEN = re.compile(
    r"""(?P<quote>(?<!\S)(?:“[^”]{1,300}”|"[^"]{1,300}"|[‘'](?!\d0s|em\b|n\b)\S.{0,300}?[’'](?!\w)))"""
    r"|(?:[A-Za-z]\.){2,}(?:[’']s)?|(?i:mrs?|mt|dr|st|jr|vs|sen|gov|rep|inc|bros)\.|[A-Z]\.(?= )"
    r"|(?i:no)\.(?= \d)|\.\d+|[$#£€]?\w+(?:(?:[-’'&/.]|(?<=\d)[,:](?=\d))\w+)*(?:%|(?<=s)[’'])?|\S"
)


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    key: str
    is_name: bool = False
    is_quote: bool = False

    @property
    def is_content(self) -> bool:
        return self.is_quote or (
            self.key.split("'")[0] not in grammar_words()
            and self.key not in grammar_words()
            and any(c.isalnum() for c in self.key)
        )

    @property
    def is_plural(self) -> bool:
        """Of names, only those of groups are: Democrats, but not Sanders."""
        if self.is_name and is_plural(self.key):
            return is_a(self.key, "people") or self.key.endswith(("ans", "dems", "ites", "ists"))
        return is_plural(self.key)

    @property
    def is_possessive(self) -> bool:
        return not self.is_quote and self.key.endswith(("'s", "s'")) and self.key[:-2] not in grammar_words()


Phrase = Sequence[Token]


def word(text: str) -> Token:
    return Token(text, text.lower())


def spell(phrase: Phrase) -> str:
    text = " ".join(token.text for token in phrase)
    return re.sub(r" (?=[,.;:!?)])|(?<=\() ", "", text).strip(" ,;:")


def tokenise(headline: str, body: str = "") -> list[Token]:
    found = list(_TOKEN.finditer(headline))
    keys = [match[0].lower().replace("’", "'") for match in found]
    stems = [key.removesuffix("'s").rstrip("'") for key in keys]
    in_body = _spellings(body)
    long = [match[0] for match in found[1:] if len(match[0]) > 3]
    sentence_case = not headline.islower() and sum(text.islower() for text in long) > len(long) / 2
    tokens = []
    for i, match in enumerate(found):
        if match["quote"]:
            tokens.append(Token(f"“{match[0][1:-1].strip(' ,')}”", keys[i], is_quote=True))
            continue
        text = match[0].lower() if headline.isupper() else match[0]
        pairs = {" ".join(stems[max(i - 1, 0) : i + 1]), " ".join(stems[i : i + 2])}
        if sentence_case and i:
            pass
        elif stems[i] in grammar_words():
            text = text if text in ("US", "WHO", "I") else text.lower()
        elif (
            not pairs.isdisjoint(data("words")["plain_names"])
            or (i and "&" in keys[i - 1][1:])
            or _is_own_parent(keys, i)
        ):
            text = text[0].upper() + text[1:]
        elif stems[i] in in_body:
            text = in_body[stems[i]] + text[len(stems[i]) :].lower()
        elif pairs & lexicon().name_pairs:
            text = text[0].upper() + text[1:]
        else:
            text = "-".join(_recase(part) for part in text.split("-"))
        tokens.append(Token(text, keys[i], is_name=text[:1].isupper() or text[1:2].isupper()))
    return _with_surnames(tokens, body)


def _is_own_parent(keys: list[str], i: int) -> bool:
    """In a headline that keeps its articles, a bare "Mom" is what the writer calls her."""
    if keys[i] not in ("mom", "dad", "grandma", "grandpa") or {"a", "an", "the"}.isdisjoint(keys):
        return False
    return i == 0 or keys[i - 1] in words("prepositions") | {":"} or keys[i - 1].endswith("ing")


def _recase(text: str) -> str:
    stem = re.sub(r"[’']\w{0,2}$", "", text)
    key, ending = stem.lower(), text[len(stem) :].lower()
    if not stem.isalpha():
        return stem.upper() + ending if re.fullmatch(r"(?:\w\.){2,}", stem) else text
    if not stem[1:].islower() and len(stem) > 1:
        return text
    if key == "i":
        return "I" + ending
    if lexicon().is_common(key) or ending == "'t" or ending == "’t":
        return key + ending
    return lexicon().names.get(key, stem) + ending


def _with_surnames(tokens: list[Token], body: str) -> list[Token]:
    """An unknown word is part of a name beside one, and most likely a rare noun elsewhere."""
    for i in range(1, len(tokens)):
        token = tokens[i]
        unknown = token.key.isalpha() and not lexicon().is_common(token.key) and not is_a(token.key, "people")
        if _is_full_name(tokens[i - 1], token) and f" {token.key}" not in body:
            for at in (i - 1, i):
                text = tokens[at].text
                tokens[at] = Token(text[0].upper() + text[1:], tokens[at].key, is_name=True)
        elif tokens[i - 1].is_name and unknown and not token.is_name and token.key not in body:
            tokens[i] = Token(token.text.capitalize(), token.key, is_name=True)
        elif unknown and token.text.istitle() and token.key not in lexicon().names and token.text not in body:
            beside_name = any(other.is_name for other in (tokens[i - 1], *tokens[i + 1 : i + 2]))
            if not beside_name and tokens[i - 1].key not in (
                "in",
                "at",
                "to",
                "from",
                ":",
                "says",
                ",",
                "and",
            ):
                tokens[i] = word(token.key)
    return tokens


def _is_full_name(first: Token, second: Token) -> bool:
    lex = lexicon()
    if first.key not in words("first_names") or not second.is_content or not second.key.isalpha():
        return False
    if first.key in ("bill", "mark", "rob", "jack", "frank") and not first.is_name:
        return second.is_name
    inflected = lex.base_of(second.key) not in (None, second.key)
    return not inflected and not is_adverb(second.key) and second.key not in lex.adjectives


def _spellings(body: str) -> dict[str, str]:
    """How the body writes each word in mid-sentence. Lower case wins."""
    found = re.findall(r"(?<=[a-z,:] )[A-Za-z]{2,}", body)
    return {text.lower(): text for text in sorted(found, key=str.islower) if not text.isupper()}
