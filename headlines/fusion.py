"""Sentence fusion that cannot change roles: a sound headline gains a detail from another article.

A detail is added only to the word that it had in its own sentence, and only if several outlets
give it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.omissions import SUBJECTS
from headlines.qualifiers import QUALIFIERS, SPEECH
from headlines.style import polish
from headlines.witness import Cut, Source
from headlines.wording import FUNCTION_TERMS, HEADLINESE, terms, word_set
from newstext.sentence import Word

MIN_OUTLETS = 2
MIN_CHANCE = 0.15  # of a detail's terms, on average
MAX_DETAIL_WORDS = 8
USUAL_MODIFIER = 0.4  # of the reports that use a noun, the share that put the modifier before it

_CIRCUMSTANCES = word_set("in at near outside after amid following during despite over as ahead")
_NOUN_LINKS = word_set("in at on over for from against")


class Detail(NamedTuple):
    text: str
    head: Word
    source: Source


class Fuser:
    def __init__(self, evidence: Evidence, sources: Sequence[Source]) -> None:
        self._evidence = evidence
        self._tails: list[Detail] = []
        self._modifiers: list[Detail] = []
        for source in sources:
            for word in source.sentence.words:
                if word.dep in ("prep", "advcl") and word.i > word.head:
                    self._tails += self._tail(source, word)
                elif word.pos in ("NOUN", "PROPN") and word.dep != "compound":
                    self._modifiers += self._modifiers_of(source, word)

    def fusions(self, stem: Draft, cut: Cut) -> Iterator[Draft]:
        said = set(terms(stem.text))
        for detail in self._modifiers:
            if said.isdisjoint(terms(detail.text)) and (text := self._modified(stem, cut, detail)):
                yield _fused(stem, polish(text), detail)
        for detail in self._tails:
            is_new = said.isdisjoint(set(terms(detail.text)) - HEADLINESE)
            if is_new and stem.text[-1].isalnum() and _fits_at_end(cut, detail):
                yield _fused(stem, f"{stem.text} {detail.text}", detail)

    def _tail(self, source: Source, word: Word) -> Iterator[Detail]:
        """ "in Fenwold", "after pay talks collapse": a whole phrase, from a plain statement."""
        sentence = source.sentence
        head = sentence.words[word.head]
        places = sentence.subtree(word.i)
        words = [sentence.words[place] for place in places]
        links = _CIRCUMSTANCES if head.pos == "VERB" else _NOUN_LINKS
        after = sentence.words[places[-1] + 1 : places[-1] + 2]
        if (
            1 < len(words) <= MAX_DETAIL_WORDS
            and words[0].text.lower() in links
            and len(places) == places[-1] - places[0] + 1
            and (not after or after[0].text in ",.;" or after[0].tag == "IN")
            and not any(
                w.pos == "PRON" or w.entity == "DATE" or w.text in ",:;'\"‘“" for w in words
            )
            and (source.is_title or not any(w.pos == "VERB" for w in words))
            and not any((QUALIFIERS | SPEECH).intersection(own) for own in source.word_terms)
        ):
            text = sentence.render(w.i for w in words if w.text not in ("a", "an", "the"))
            if self._is_agreed(text):
                yield Detail(text, head, source)

    def _modifiers_of(self, source: Source, noun: Word) -> Iterator[Detail]:
        """ "Ana" of "Ana Roe", "six-week" of "six-week strike": each run that ends at a noun."""
        sentence = source.sentence
        if not self._is_agreed(noun.text):
            return
        start = noun.i
        for word in reversed([w for w in sentence.children[noun.i] if w.i < noun.i]):
            places = sentence.subtree(word.i)
            if word.dep not in ("compound", "amod") or places[-1] + 1 != start:
                break
            if places[0] and not sentence.words[places[0] - 1].space:
                break
            text = sentence.render(places)
            opener = sentence.words[places[0]]
            is_inside_name = opener.entity and not opener.starts_entity
            if not is_inside_name and self._is_agreed(text):
                if opener.i == 0 and terms(opener.text)[0] not in self._evidence.names:
                    text = (
                        text[0].lower() + text[1:]
                        if opener.text.istitle() and opener.pos != "PROPN" and not opener.entity
                        else text
                    )
                yield Detail(text, sentence.words[start], source)
            start = places[0]

    def _modified(self, stem: Draft, cut: Cut, detail: Detail) -> str | None:
        noun = terms(detail.head.text)
        if len(noun) != 1 or len(places := cut.source.places_of.get(noun[0], ())) != 1:
            return None
        word = cut.source.sentence.words[places[0]]
        match = re.search(rf"(?:^|(?<= )){re.escape(word.text)}\b", stem.text, re.IGNORECASE)
        if not match or word.pos not in ("NOUN", "PROPN", "ADJ"):
            return None
        before, added = terms(stem.text[: match.start()])[-1:], terms(detail.text)
        earlier = [i for i in cut.aligned if i < word.i]
        opens_phrase = not earlier or cut.source.sentence.words[max(earlier)].pos in (
            "ADP",
            "VERB",
            "SCONJ",
        )
        pairs = self._evidence.pairs
        if before in (("a",), ("an",)) or not (opens_phrase or (*before, added[0]) in pairs):
            return None
        if pairs.get((added[-1], noun[0]), 0) < USUAL_MODIFIER * self._evidence.share(noun[0]):
            return None
        return f"{stem.text[: match.start()]}{detail.text} {detail.head.text if not match.start() and detail.head.text.lower() == match[0].lower() else match[0]}{stem.text[match.end() :]}"

    def _is_agreed(self, text: str) -> bool:
        wording = terms(text)
        content = set(wording) - FUNCTION_TERMS
        if not content or sum(map(self._evidence.chance, wording)) < MIN_CHANCE * len(wording):
            return False
        return len({r.outlet for r in self._evidence.reports if content <= r.terms}) >= MIN_OUTLETS


def _fits_at_end(cut: Cut, detail: Detail) -> bool:
    """Whether, put last, the detail would be read as belonging to the word that it came with."""
    sentence, top = cut.source.sentence, cut.tops[0]
    if detail.head.pos != "VERB":
        last = sentence.words[max(cut.aligned)]
        return last.pos == "NOUN" and last.lemma == detail.head.lemma
    has_other_verb = any(sentence.words[i].pos == "VERB" and i > top.i for i in cut.aligned)
    if has_other_verb or any(sentence.words[i].lemma in _CIRCUMSTANCES for i in cut.aligned):
        return False
    ours, theirs = _arguments(cut.source, top), _arguments(detail.source, detail.head)
    same_deed = top.lemma == detail.head.lemma or (ours[1] and ours[1] == theirs[1] and RELAX)
    return bool(ours[0] and ours[0] == theirs[0] and same_deed)


RELAX = True


def _arguments(source: Source, verb: Word) -> tuple[set[tuple[str, str]], set[str]]:
    below = source.sentence.children[verb.i]
    subjects = {(word.dep, word.lemma) for word in below if word.dep in SUBJECTS}
    return subjects, {word.lemma for word in below if word.dep == "dobj"}


def _fused(stem: Draft, text: str, detail: Detail) -> Draft:
    origin = f"{stem.origin} + {detail.source.sentence.text}"
    places = tuple(sorted({*stem.places, detail.source.place}))
    return Draft(text, "fusion", "msc", origin, places, stem)
