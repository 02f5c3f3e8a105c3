"""The proper names in running text, found by their capitals."""

import re
from collections import Counter
from functools import lru_cache

from newstext.spelling import DESIGNATORS, NAME_PREFIXES, leaning
from topiary.terms import CACHED_WORDS, is_content, is_ordinary
from topiary.vocabulary import TITLES

MAX_NAME_WORDS = 3
LONGEST_ACRONYM = 5  # a longer word in capitals is a dateline

_REST = r"(?:\.(?:[A-Z]\.)*+|(?:['’](?=[A-Z]))?+[a-z]*+[\w&]*+(?:-\w++)*+)"
_PARTICLE = r"(?:of|de|del|da|van|von|der|bin|la) |al-|el-"
_NAME = re.compile(rf"[A-ZÀ-Þ]{_REST}(?: (?:{_PARTICLE})?[A-ZÀ-Þ]{_REST})*+")
_REST_OF_NAME = re.compile(r" and [A-Z]\w+ ([A-Z]\w+)")
_PEOPLES = re.compile(
    r"(?:^[RD]-.*|Latino|ian|ean|can|Cuban|German|ese|ish|aeli|aqi|stani|ench|utch|Greek|Swiss|Thai|Arab|Czech|Afghan"
    r"|Muslim|Islamic|Islamist|Somali|Saudi|Olympic|Democratic|ern|anic)$"
)
_ABBREVIATIONS = frozenset({"St", "Corp", "Inc", "Co", "Ltd", "Jr", "Sr", "AP", "Prof", "Rev"})


def standalone_names(text: str) -> Counter[str]:
    """Whole names as the text uses them: "Fenwold" and "Petra Quillon", never "Petra"."""
    return Counter(filter(None, map(_name_in, _NAME.findall(text))))


def is_fragment(name: str, text: str) -> bool:
    """As "Roe" is of "de Roe", and "Harbour Board" of "Pier and Harbour Board"."""
    start = text.find(name)
    if text.endswith(" and ", 0, start) and name.rpartition(" ")[2].lower() in DESIGNATORS:
        return True
    if text.endswith(("Secretary of ", "Chief "), 0, start):
        return True
    rest = _REST_OF_NAME.match(text, start + len(name)) if " " in name else None
    if rest and rest[1].lower() in DESIGNATORS:
        return True  # "Fenwold Pier" of "Fenwold Pier and Harbour Board"
    return start > 0 and _is_name_start(text[max(0, start - 6) : start])


def _is_name_start(before: str) -> bool:
    is_joined = before[-1].isalnum() or (before[-1] == "-" and before[-2:-1].isalnum())
    return is_joined or before.endswith((" de ", " van ", " von ", " bin "))


@lru_cache(CACHED_WORDS)
def _name_in(capitalised: str) -> str:
    """A run of capitalised words, less any title and any word that only opened the sentence."""
    words = capitalised.split()
    titles = [n for n, word in enumerate(words[:-1]) if word.lower() in TITLES]
    del words[: titles[-1] + 1 if titles else 0]
    while words and _is_no_part_of_name(words[0], alone=len(words) == 1):
        del words[0]
    if not 0 < len(words) <= MAX_NAME_WORDS or not words[0][0].isupper():
        return ""
    last = words[-1]
    if len(words) > 1 and all(map(str.isupper, words)):
        return ""  # a heading, or somebody shouting
    if last in _ABBREVIATIONS or last.lower() in NAME_PREFIXES | TITLES or not is_content(last):
        return ""
    return "" if _PEOPLES.search(last) else " ".join(words)


def _is_no_part_of_name(word: str, alone: bool) -> bool:
    _, hyphen, ending = word.rpartition("-")
    if (
        hyphen
        and ending.islower()
        and leaning(ending) < -2
        and (len(ending) > 3 or ending == "era")
    ):
        return True  # "Fenwold-based"
    if alone:
        is_adverb = word.endswith(("ately", "ally", "ingly", "edly")) and len(word) > len(
            "Connally"
        )
        return is_adverb or is_ordinary(word) or (len(word) > LONGEST_ACRONYM and word.isupper())
    return not is_content(word) or leaning(word.lower()) < -4
