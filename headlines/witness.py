"""Finding the sentence that a generated headline was cut from, word for word."""

from dataclasses import dataclass
from functools import cached_property

from headlines.cleaning import clean_title
from headlines.evidence import Evidence
from headlines.referents import is_only_one
from headlines.wording import HEADLINESE, term, terms, tokens
from newstext.sentence import Sentence, Word

_FUTURE = {"will": "to"}


@dataclass(frozen=True)
class Source:
    """A parsed title or lead."""

    place: int
    sentence: Sentence
    is_title: bool
    story_verbs: frozenset[str]  # the terms that some article of the story uses as verbs

    @cached_property
    def word_terms(self) -> list[tuple[str, ...]]:
        """Of each word. Punctuation has none, and nor has a title's label, such as "WATCH:"."""
        own = [terms(word.text) for word in self.sentence.words]
        if self.is_title:
            label, _, _ = self.sentence.text.partition(clean_title(self.sentence.text))
            size = len(terms(label))
            for place, word in enumerate(own):
                if size <= 0:
                    break
                own[place], size = (), size - len(word)
        return own

    @cached_property
    def places_of(self) -> dict[str, list[int]]:
        """Where each term stands. A verb also stands for its other tenses."""
        places: dict[str, list[int]] = {}
        for word, own in zip(self.sentence.words, self.word_terms, strict=True):
            forms = {*own, *terms(word.lemma)} if own and word.pos in ("VERB", "AUX") else set(own)
            if word.tag == "MD" and word.lemma in _FUTURE:
                forms.add(_FUTURE[word.lemma])
            for form in forms:
                places.setdefault(form, []).append(word.i)
        return places


@dataclass(frozen=True)
class Cut:
    """The words of a source that a headline keeps."""

    source: Source
    aligned: frozenset[int]

    @cached_property
    def kept(self) -> frozenset[int]:
        """A main "be" or "have" is not aligned, but it is there if its dependents are."""
        words = self.source.sentence.words
        heads = {words[place].head for place in self.aligned}
        return self.aligned | {head for head in heads if words[head].lemma in ("be", "have")}

    @cached_property
    def tops(self) -> list[Word]:
        """The kept words that depend on no other. A sound cut has exactly one."""
        words = (self.source.sentence.words[place] for place in sorted(self.kept))
        return [word for word in words if word.head == word.i or word.head not in self.kept]


def sources_of(evidence: Evidence) -> list[Source]:
    verbs = frozenset(evidence.roles.verbs)
    return [
        Source(place, sentence, sentence is parse.title, verbs)
        for place, parse in sorted(evidence.collection.parses.items())
        if place in evidence.by_place
        for sentence in (parse.title, parse.lead)
        if sentence
    ]


def cuts(text: str, source: Source, evidence: Evidence) -> list[Cut]:
    """The ways to read the text as some of the source's words, in their order.

    A name may be fuller than in the source, as some other article gives it. Where a word occurs
    twice in the source, the earliest and the latest readings are both given.
    """
    written = tokens(text)
    wording = [term(token) for token in written]
    needed: list[list[int]] = []
    for n, word in enumerate(wording):
        if word in HEADLINESE:
            continue
        if word in source.places_of:
            needed.append(source.places_of[word])
        elif not _extends_name(written, n, source, evidence):
            return []
    earliest = _in_order(needed, source, 1)
    if not earliest:
        return []
    readings = _tightened(earliest, needed), earliest, _in_order(needed[::-1], source, -1)
    return [Cut(source, kept) for kept in dict.fromkeys(map(frozenset, readings)) if kept]


def _in_order(needed: list[list[int]], source: Source, step: int) -> list[int]:
    found: list[int] = []
    for places in needed:
        for place in places[::step]:
            if not found or (place - found[-1]) * step > 0:
                break
            if place == found[-1] and len(source.word_terms[place]) > 1:  # as in "$2bn"
                break
        else:
            return []
        found.append(place)
    return found


def _tightened(earliest: list[int], needed: list[list[int]]) -> list[int]:
    """Each word as close to the next as can be: a preposition belongs with what follows it."""
    found = earliest[:]
    for n in range(len(found) - 2, -1, -1):
        found[n] = max((p for p in needed[n] if p < found[n + 1]), default=found[n])
    return found


def _extends_name(written: list[str], n: int, source: Source, evidence: Evidence) -> bool:
    """Whether this word runs, in attested steps, into a name that the source has."""
    for step in (1, -1):
        at = n
        while 0 <= at + step < len(written) and written[at][0].isupper():
            first = min(at, at + step)
            pair = term(written[first]), term(written[first + 1])
            if not (is_only_one(*pair, evidence) if step > 0 else pair in evidence.pairs):
                break
            at += step
            for place in source.places_of.get(term(written[at]), ()):
                if source.sentence.words[place].pos == "PROPN" and written[at][0].isupper():
                    return True
    return False
