"""Details that several outlets give, each with the word that it belongs to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from headlines.evidence import Evidence
from headlines.lexicon import DECORATIVE
from headlines.qualifiers import QUALIFIERS, SPEECH
from headlines.witness import Source
from headlines.wording import FUNCTION_TERMS, terms
from newstext.english import word_set
from newstext.sentence import Word

MIN_OUTLETS = 2
MIN_CHANCE = 0.2  # of a detail's terms, on average
MAX_TAIL_WORDS = 8

CIRCUMSTANCES = word_set("in at near outside after amid following during despite over ahead")
_NOUN_LINKS = word_set("in at on over for from against")


class Detail(NamedTuple):
    text: str
    head: Word  # what it modifies, in `source`
    source: Source
    next_word: Word | None = None  # of a modifier: the word that it stands before


def details(sources: Sequence[Source], evidence: Evidence) -> list[Detail]:
    found: list[Detail] = []
    for source in sources:
        is_plain = (QUALIFIERS | SPEECH).isdisjoint(source.places_of)
        for word in source.sentence.words:
            if word.dep == "prep" and word.i > word.head and is_plain:
                found += _tail(source, word)
            elif word.pos in ("NOUN", "PROPN") and word.dep != "compound":
                found += _modifiers(source, word)
    return [detail for detail in found if _is_agreed(detail.text, evidence)]


def _tail(source: Source, link: Word) -> Iterator[Detail]:
    """ "in Fenwold", "after pay talks": a whole phrase that ends its clause."""
    sentence = source.sentence
    head, places = sentence.words[link.head], sentence.subtree(link.i)
    words = sentence.words[places[0] : places[-1] + 1]
    after = sentence.words[places[-1] + 1 : places[-1] + 2]
    if (
        1 < len(words) == len(places) <= MAX_TAIL_WORDS
        and words[0].text in (CIRCUMSTANCES if head.pos == "VERB" else _NOUN_LINKS)
        and (not after or after[0].text in ".;" or after[0].text in CIRCUMSTANCES)
        and not any(w.pos in ("PRON", "VERB", "PUNCT") or w.entity == "DATE" for w in words)
    ):
        text = sentence.render(w.i for w in words if w.text not in ("a", "an", "the"))
        yield Detail(text, head, source)


def _modifiers(source: Source, noun: Word) -> Iterator[Detail]:
    """ "Ana" of "Ana Roe", "six-week" of "six-week strike": from the noun outwards."""
    sentence = source.sentence
    start = noun.i
    for word in reversed([w for w in sentence.children[noun.i] if w.i < noun.i]):
        places = sentence.subtree(word.i)
        opener = sentence.words[places[0]]
        if word.dep not in ("compound", "amod") or places[-1] + 1 != start:
            return
        if not sentence.words[start - 1].space or (
            opener.i and not sentence.words[opener.i - 1].space
        ):
            return
        text = sentence.render(places)
        if opener.i == 0 and opener.text.istitle() and opener.pos != "PROPN" and not opener.entity:
            text = text[0].lower() + text[1:]
        splits_name = opener.entity and not opener.starts_entity
        if word.tag == "NNS" and noun.pos == "PROPN":
            return  # "owners Ana Roe and Bo Poe"
        is_shouted = text.isupper() and noun.entity == "PERSON" and noun.text.isupper()
        is_plain = text.lower() not in DECORATIVE and word.tag != "VBG"
        if is_plain and not splits_name and not is_shouted:
            yield Detail(text, noun, source, sentence.words[start])
        start = opener.i


def _is_agreed(text: str, evidence: Evidence) -> bool:
    wording = terms(text)
    content = set(wording) - FUNCTION_TERMS
    if not content or sum(map(evidence.chance, wording)) < MIN_CHANCE * len(wording):
        return False
    return len({r.outlet for r in evidence.reports if content <= r.terms}) >= MIN_OUTLETS
