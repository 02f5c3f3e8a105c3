"""The joins that a cut leaves, held against the way the story's own articles write.

The parser often misreads a title, so its word on what is optional is not enough.
"""

from functools import cached_property
from itertools import pairwise

from headlines.evidence import Evidence
from headlines.lexicon import DECORATIVE, IDLE_WORDS, LIGHT_NOUNS, SPANS
from headlines.witness import Cut, Source
from headlines.wording import FUNCTION_TERMS, HEADLINESE, term_set
from newstext.english import word_set
from newstext.sentence import Word
from topiary.vocabulary import NEAR_TIMES

_OPENS_CIRCUMSTANCE = word_set("after as amid despite following ahead during while because but")
_OPENS_PLACE = word_set("in at on over for with near before outside across within")
OPENS_PHRASE = (
    _OPENS_CIRCUMSTANCE
    | _OPENS_PLACE
    | word_set(
        "and from since when who which that to by under against through where starting citing"
    )
)
_BEFORE_TIME = word_set("on this early late last")
_DEGREES = word_set("weak strong low high slow fast small little poor good bad short long fatal")
_BREAKS = word_set(", ; : . - -- – — ( )")
_MODIFIERS = word_set("amod compound nmod")


class Seams:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def are_clean(self, cut: Cut) -> bool:
        source = cut.source
        words = source.sentence.words
        for left, right in pairwise([-1, *sorted(cut.aligned)]):
            gone = [w for w in words[left + 1 : right] if set(source.word_terms[w.i]) - HEADLINESE]
            if left >= 0 and words[left].text == "on" and gone and gone[0].lemma in NEAR_TIMES:
                return False  # "Roe on [Friday] hosts"
            gone = _without_times(gone)
            if gone and not self._is_clean(cut, left, gone, words[right]):
                return False
        return self._ends_whole(cut)

    def needs(self, source: Source, word: Word) -> bool:
        """Whether this is a modifier that its noun cannot do without: "minimum age"."""
        noun = source.sentence.words[word.head]
        if word.dep not in _MODIFIERS or word.i > noun.i or noun.entity == "PERSON":
            return False
        if word.text.lower() in DECORATIVE:
            return False
        if word.tag in ("VBN", "VBG"):
            return True  # "warns of reduced output"
        words = source.sentence.words
        rest = [t for own in source.word_terms[word.i + 1 : noun.i + 1] for t in own]
        if not rest or (len(rest) == 1 and noun.lemma in LIGHT_NOUNS):
            return True
        before = [t for own in source.word_terms[: word.i] for t in own if t not in HEADLINESE]
        if ((before or [""])[-1], rest[0]) in self._joined:
            return False
        is_in_name = word.text[0].isupper() and words[word.i + 1].text[0].isupper()
        return is_in_name or word.lemma in _DEGREES or rest[0] not in self._openers

    def _is_clean(self, cut: Cut, left: int, gone: list[Word], right: Word) -> bool:
        source = cut.source
        words = source.sentence.words
        before = source.word_terms[left][-1] if left >= 0 else ""
        if all(_is_idle(word) for word in gone):
            return True
        if before == "and" and right.entity == "PERSON" and words[left - 1].pos == "NOUN":
            return False  # "sailor and [author] Ana Roe" is one person
        if gone[-1].i + 1 == right.i and gone[-1].dep in _MODIFIERS:
            abuts = left >= 0 and (words[left].dep in _MODIFIERS or words[left].pos == "PROPN")
            if abuts and (before, source.word_terms[right.i][0]) not in self._joined:
                return False
            if all(word.dep != "prep" and word.head > left for word in gone):
                return not any(self.needs(source, w) for w in gone if w.head in cut.kept)
        if words[right.i - 1].text in _BREAKS and (left < 0 or words[left + 1].text in _BREAKS):
            return left < 0 or not source.is_title or gone[0].pos != "VERB"
        if left < 0 and gone[0].text.lower() in ("on", "in") and gone[-1].entity:
            return True
        if left < 0 or words[left].dep == "prep" or any(word.pos == "VERB" for word in gone):
            return False
        if gone[0].text not in _OPENS_PLACE | {"during", "amid"}:
            return False
        if right in cut.tops or right.pos == "AUX":
            is_subject = not any(words[i].pos == "VERB" for i in cut.aligned if i < left)
            return is_subject and words[left].pos in ("PROPN", "NOUN")
        is_place = gone[-1].entity in ("GPE", "LOC", "FAC") and right.text != "to"  # "on A to B"
        return is_place and words[left].pos in ("PROPN", "NOUN") and right.text in OPENS_PHRASE

    def _ends_whole(self, cut: Cut) -> bool:
        source = cut.source
        last = source.sentence.words[max(cut.aligned)]
        rest = [w for w in source.sentence.words[last.i + 1 :] if w.text not in "'\"’”"]
        rest = _without_times(rest)
        if not rest or rest[0].text in _BREAKS:
            return not rest or last.space or rest[0].text != "-"
        link = rest[0].text
        if link in _OPENS_CIRCUMSTANCE:
            is_clause = any(word.tag in ("VBZ", "VBP", "VBD") for word in rest)
            return last.lemma not in SPANS and (link != "as" or is_clause)
        is_closed = last.pos == "PROPN" or source.word_terms[last.i][-1] in self._closers
        if _opens_second_deed(cut, rest):
            return True
        if link in ("on", "in", "at") and rest[1:] and rest[1].entity in ("DATE", "GPE"):
            return (is_closed or last.pos == "NOUN") and not _goes_on_to(last, rest)
        if link == "over" and last.pos == "NOUN" and last.lemma not in LIGHT_NOUNS:
            return True
        if link in _OPENS_PLACE | {"starting", "citing", "since"}:
            return is_closed
        # What is left of "budget plan that ..." or "aid bill to ..." still says which one.
        below = source.sentence.children[last.i]
        is_modified = any(w.i in cut.aligned and w.dep in (*_MODIFIERS, "nummod") for w in below)
        describes = any(
            w.dep in ("relcl", "acl") and w.tag != "VBG" and w.i > last.i for w in below
        )
        return last.pos == "NOUN" and is_modified and describes

    @cached_property
    def _joined(self) -> set[tuple[str, str]]:
        """Neighbouring terms, not counting articles and auxiliaries; "" stands at each end."""
        return {
            pair
            for report in self._evidence.reports
            for wording in (report.title_terms, report.lead_terms)
            for pair in pairwise(["", *(t for t in wording if t not in HEADLINESE), ""])
        }

    @cached_property
    def _openers(self) -> set[str]:
        """Terms that some article uses with nothing in front of them."""
        verbs = self._evidence.roles.verbs
        return {b for a, b in self._joined if not a or a in FUNCTION_TERMS or a in verbs}

    @cached_property
    def _closers(self) -> set[str]:
        """Terms that some article uses with nothing after them to complete them."""
        ends = term_set("after as amid despite during while but and") | {""}
        return {a for a, b in self._joined if b in ends} | self._evidence.names


def _opens_second_deed(cut: Cut, rest: list[Word]) -> bool:
    """ "Raises fares again [and signals more]": the subject goes on to do something else."""
    if rest[0].text != "and" or len(rest) < 2:
        return False
    verb, top = rest[1], cut.tops[0]
    last = cut.source.sentence.words[max(cut.aligned)]
    is_parallel = (verb.dep, verb.head, verb.pos) == ("conj", top.i, "VERB")
    return is_parallel and last.pos != "VERB"  # "buys [and sells] ships" share their object


def _goes_on_to(last: Word, rest: list[Word]) -> bool:
    """ "Pushes air quality in Fenwold to new lows": the verb is not done with its object."""
    return last.dep == "dobj" and any(w.text in ("to", "into") and w.tag == "IN" for w in rest)


def _is_idle(word: Word) -> bool:
    return (
        word.text in IDLE_WORDS
        or (word.text, word.dep) == ("that", "mark")
        or (word.dep == "amod" and word.i < word.head and word.text.lower() in DECORATIVE)
    )


def _without_times(words: list[Word]) -> list[Word]:
    """Less "on Tuesday night" and the like, which can go from anywhere."""
    times = {word.i for word in words if word.lemma in NEAR_TIMES}
    return [
        word
        for word in words
        if word.i not in times and not (word.lemma in _BEFORE_TIME and word.i + 1 in times)
    ]
