"""Whether a cut still reads as English.

The parser often misreads a title, so the seams that a cut leaves are also held against the way
the story's own articles write.
"""

from functools import cached_property
from itertools import pairwise

from headlines.evidence import Evidence
from headlines.omissions import SUBJECTS
from headlines.openings import is_opening_clause
from headlines.witness import Cut, Source
from headlines.wording import FUNCTION_TERMS, HEADLINESE, LINKS, term_set, terms, word_set
from newstext.sentence import Word

MIN_CONTENT_TERMS = 3

_OPENS_ADJUNCT = word_set(
    """after as amid despite following ahead during while because but and in at on over for with
    from near before since when who which that to by across outside under against through where"""
)
_OPENS_TITLE_ADJUNCT = word_set("after as amid despite following ahead during while because but")
_OPENS_TITLE_PHRASE = word_set("in at on over for with near before outside across")
_BREAKS = word_set(", ; : . - -- – — ( )")
_NEEDS_MORE = LINKS | term_set("a an the his her its their not no until since")
_MODIFIERS = word_set("amod compound nmod")
DECORATIVE = word_set(
    """new fresh huge massive major big giant key top historic powerful sweeping controversial busy
    stunning shocking dramatic iconic legendary famous famed popular landmark crucial entire brand
    tragic horrific embattled disgraced beloved fiery heated bitter bombshell ambitious own"""
)
_POINTING = word_set("this these those such another other both")


class Grammar:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def is_sound(self, text: str, cut: Cut) -> bool:
        wording = terms(text)
        if len(set(wording) - FUNCTION_TERMS) < MIN_CONTENT_TERMS or wording[-1] in _NEEDS_MORE:
            return False
        if is_opening_clause(cut):
            return True
        return _is_clause(cut) and self._ends_whole(cut) and self._has_clean_seams(text, cut)

    def needs(self, source: Source, word: Word) -> bool:
        """Whether this is a modifier that its noun cannot do without: "minimum age"."""
        words = source.sentence.words
        noun = words[word.head]
        if word.dep not in _MODIFIERS or word.i > noun.i or noun.entity == "PERSON":
            return False
        if word.text.lower() in DECORATIVE:
            return False
        rest = [t for own in source.word_terms[word.i + 1 : noun.i + 1] for t in own]
        if word.tag == "JJ" and len(rest) > 1 and not word.entity:
            return False
        before = [t for own in source.word_terms[: word.i] for t in own][-1:]
        return not rest or not (rest[0] in self._openers or (*before, rest[0]) in self._joined)

    def _ends_whole(self, cut: Cut) -> bool:
        words = cut.source.sentence.words
        last = words[max(cut.aligned)]
        following = next((w for w in words[last.i + 1 :] if w.text not in "'\"’”"), None)
        if following is None or following.text in _BREAKS:
            return last.space or following is None or following.text != "-"
        if following.entity in ("DATE", "TIME") and not cut.source.is_title:
            return True
        link = following.text.lower()
        if not cut.source.is_title:
            return link in _OPENS_ADJUNCT or following.tag in ("VBG", "VBN", "RB", "IN")
        if link in _OPENS_TITLE_ADJUNCT:
            return True
        is_closed = last.pos == "PROPN" or terms(last.text)[-1] in self._closers
        return link in _OPENS_ADJUNCT and is_closed

    def _has_clean_seams(self, text: str, cut: Cut) -> bool:
        source = cut.source
        words = source.sentence.words
        for left, right in pairwise([-1, *sorted(cut.aligned)]):
            gone = [w for w in words[left + 1 : right] if set(source.word_terms[w.i]) - HEADLINESE]
            if gone and not self._is_clean_seam(cut, left, gone, words[right]):
                return False
        return not _loses_punctuation(text, cut)

    def _is_clean_seam(self, cut: Cut, left: int, gone: list[Word], right: Word) -> bool:
        source = cut.source
        words = source.sentence.words
        before = source.word_terms[left][-1] if left >= 0 else ""
        after = source.word_terms[right.i][0]
        if (before, after) in self._joined:
            return True
        if gone[-1].i + 1 == right.i and gone[-1].dep in _MODIFIERS:
            if left >= 0 and words[left].dep in _MODIFIERS:
                return gone[-1].dep == "amod" and words[left].head == gone[-1].head
            if all(word.head in cut.kept or word.dep in _MODIFIERS for word in gone):
                return not self.needs(source, gone[-1])
        if all(word.tag == "PRP$" for word in gone):
            return True
        if not source.is_title:
            return True
        is_set_off = words[right.i - 1].text in _BREAKS and (
            left < 0 or words[left + 1].text in _BREAKS
        )
        opener = gone[0].text.lower()
        between_phrases = right.text.lower() in _OPENS_ADJUNCT and (
            opener in _OPENS_TITLE_PHRASE and before in self._closers
        )
        return is_set_off or between_phrases or all(word.pos == "ADV" for word in gone)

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


def _is_clause(cut: Cut) -> bool:
    """A subject that stands by itself, and then its verb."""
    sentence, top = cut.source.sentence, cut.tops[0]
    subjects = [w for w in sentence.children[top.i] if w.dep in SUBJECTS and w.i in cut.kept]
    if top.pos not in ("VERB", "AUX") or not subjects:
        return False
    subject = subjects[0]
    opening = sentence.words[min(cut.aligned)]
    return subject.pos != "PRON" and opening.text.lower() not in _POINTING | _OPENS_ADJUNCT


def _loses_punctuation(text: str, cut: Cut) -> bool:
    """In a title a comma often stands for "and", and a colon for "says"."""
    words = cut.source.sentence.words
    marks = ",:;'’-–—" if cut.source.is_title else "'’"
    needed = [
        words[left].text + words[left + 1].text
        for left, right in pairwise(sorted(cut.aligned))
        if right == left + 2 and words[left + 1].text in marks
    ]
    unspaced = text.replace(" ", "").casefold()
    return any(pair.replace("’", "'")[-3:].casefold() not in unspaced for pair in needed)
