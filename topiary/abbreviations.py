"""The short forms that headlines use for long names and units."""

from itertools import pairwise

from newstext.sentence import Sentence, Word
from newstext.spelling import NAME_PREFIXES
from topiary.syntax import is_hyphen
from topiary.terms import is_ordinary
from topiary.vocabulary import TITLES

_PHRASES = {
    ("United", "States"): "US",
    ("United", "Nations"): "UN",
    ("United", "Kingdom"): "UK",
    ("European", "Union"): "EU",
    ("Prime", "Minister"): "PM",
    ("prime", "minister"): "PM",
    ("chief", "executive"): "CEO",
}
_LEGAL_FORMS = frozenset(
    {"Inc.", "Inc", "Corp.", "Corp", "Ltd.", "Ltd", "Plc", "PLC", "plc", "LLC", "Corporation"}
)
_SECOND_WORDS = {second for _, second in _PHRASES} | _LEGAL_FORMS | {"than", "percent", "people"}
MIN_ACRONYM = 3


def abbreviate(sentence: Sentence, forms: list[str], story: str) -> None:
    """ "European Union" -> "EU"; an organisation by its initials, if the story uses them."""
    words = sentence.words
    for second in [word for word in words[1:] if word.text in _SECOND_WORDS]:
        first = words[second.i - 1]
        if is_hyphen(sentence, first.i - 1):
            continue
        short = _PHRASES.get((first.text, second.text))
        if (
            short
            and first.space
            and not (second.i + 1 < len(words) and _goes_on(sentence, second.i))
        ):
            forms[first.i], forms[second.i] = "", short
        elif (first.text.lower(), second.text) == ("more", "than") and second.dep == "quantmod":
            forms[first.i], forms[second.i] = "", "over"
        elif second.text in _LEGAL_FORMS and first.pos == "PROPN":
            forms[second.i] = ""
        elif (first.text, second.text) == ("to", "people") and _is_cited(sentence, first):
            forms[second.i] = "sources"  # "people" would be left bare
        elif second.text == "percent" and first.text[-1].isdigit():
            forms[first.i], forms[second.i] = first.text + "%", ""
    for start in [word.i for word in words if word.starts_entity and word.entity == "ORG"]:
        end = start + 1
        while end < len(words) and words[end].entity and not words[end].starts_entity:
            end += 1
        if end - start >= MIN_ACRONYM:
            named = [w for w in words[start:end] if w.text[0].isupper() and w.dep != "det"]
            initials = "".join(word.text[0] for word in named)
            if len(initials) >= MIN_ACRONYM and f" {initials} " in story:
                last = named[-1].i
                forms[named[0].i : last + 1] = [""] * (last - named[0].i) + [initials]


def is_spare_forename(sentence: Sentence, word: Word, story: str) -> bool:
    """ "Ana Roe" may be "Roe" if the story calls her that, and has no other Roe."""
    surname = sentence.words[word.head]
    if not (word.starts_entity and surname.i == word.i + 1 and surname.entity == "PERSON"):
        return False
    if word.entity != "PERSON" or not surname.text.istitle() or surname.text in ("Jr.", "Sr."):
        return False
    if surname.text.lower() in NAME_PREFIXES:
        return False  # as "Sen" is a name, and "Sen." a senator
    pieces = pairwise(story.split(f" {surname.text}"))
    before = (left.rpartition(" ")[2] for left, right in pieces if not right[:1].isalpha())
    others = [each for each in before if not each.endswith(word.text)]
    return bool(others) and not any(map(_may_be_forename, others))


def _is_cited(sentence: Sentence, to: Word) -> bool:
    following = sentence.words[to.i + 2 : to.i + 3]
    is_unnamed = any(word.text in ("familiar", "close", "briefed") for word in following)
    return is_unnamed and sentence.words[to.head].text.lower() == "according"


def _may_be_forename(text: str) -> bool:
    is_word = text.isalpha() and text.istitle()
    return is_word and text.lower() not in TITLES and not is_ordinary(text)


def _goes_on(sentence: Sentence, place: int) -> bool:
    """As in "United States of America" and "chief executive officer"."""
    following = sentence.words[place + 1]
    in_name = following.text == "of" and following.entity and not following.starts_entity
    return bool(in_name) or following.text == "officer"
