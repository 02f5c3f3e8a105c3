"""Sentence fusion that cannot change roles: a sound headline gains another article's detail.

A detail goes only to the word that it had in its own sentence.
"""

import re
from collections.abc import Iterator, Sequence

from headlines.details import CIRCUMSTANCES, Detail
from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.faithfulness import Judge
from headlines.lexicon import SUBJECTS
from headlines.referents import is_only_one
from headlines.style import polish, quotations
from headlines.witness import Cut, Source
from headlines.wording import roots, terms
from newstext.sentence import Word


def fusions(
    stem: Draft, details: Sequence[Detail], evidence: Evidence, judge: Judge, max_length: int
) -> Iterator[Draft]:
    said = set(terms(stem.text))
    taken = roots(stem.text)
    base = stem.stem or stem
    for detail in details:
        if len(stem.text) + len(detail.text) >= max_length:
            continue
        if not taken.isdisjoint(roots(detail.text)):
            continue
        anchor = detail.next_word or detail.head
        if said.isdisjoint(terms(anchor.text) + terms(anchor.lemma)):
            continue
        cut = judge.witness(base.text)
        if not isinstance(cut, Cut):
            return
        attach = _with_modifier if detail.next_word else _with_tail
        if text := attach(stem.text, cut, detail, evidence):
            origin = f"{stem.origin} + {detail.source.sentence.text}"
            places = tuple(sorted({*stem.places, detail.source.place}))
            yield Draft(text, "fusion", "msc", origin, places, base)


def _with_modifier(text: str, cut: Cut, detail: Detail, evidence: Evidence) -> str | None:
    """ "Court halts dam" and "Fenwold court ..." -> "Fenwold court halts dam"."""
    sentence, anchor = cut.source.sentence, detail.next_word or detail.head
    phrase = detail.source.sentence.render(range(anchor.i, detail.head.i + 1))
    found = [*re.finditer(rf"(?<![^ ]){re.escape(phrase)}(?![\w-])", text, re.IGNORECASE)]
    nouns = [w for w in sentence.words if w.i in cut.aligned and w.lemma == detail.head.lemma]
    if len(found) != 1 or len(nouns) != 1 or nouns[0].pos not in ("NOUN", "PROPN"):
        return None
    if any(phrase in quotation for quotation in quotations(text)):
        return None
    noun, start = nouns[0], found[0].start()
    if noun.dep == "compound" and noun.pos == "NOUN":
        return None  # the modifier would be read as that of the next noun
    if noun.pos == "PROPN" and any(
        w.lemma in ("of", "and") for w in sentence.words[noun.i + 1 : noun.i + 2]
    ):
        return None  # "Duke of Fenwold" is already somebody
    before, added = terms(text[:start])[-1:], terms(detail.text)
    previous = [sentence.words[i] for i in cut.aligned if cut.source.word_terms[i][-1:] == before]
    opens_phrase = not before or any(
        w.pos in ("ADP", "SCONJ", "CCONJ") or w in cut.tops for w in previous
    )
    if not (opens_phrase or (*before, added[0]) in evidence.pairs):
        return None
    is_same = _role(cut.source, noun) == _role(detail.source, detail.head)
    if noun.tag == "NNS" and not is_same:
        return None  # a plural would be narrowed
    is_own = evidence.by_place[cut.source.place].terms.issuperset(added)
    if noun.pos == "NOUN" and not (is_same or is_own):
        return None  # it may be another one
    if not is_only_one(added[-1], terms(phrase)[0], evidence, is_same):
        return None
    written = found[0][0] if start else phrase
    if not start and anchor.pos == "NOUN":
        written = phrase if phrase.isupper() else phrase[0].lower() + phrase[1:]
    return polish(f"{text[:start]}{detail.text} {written}{text[found[0].end() :]}")


def _with_tail(text: str, cut: Cut, detail: Detail, _: Evidence) -> str | None:
    """Only where, put last, the phrase would be read as belonging to the word that it came with."""
    sentence, top = cut.source.sentence, cut.tops[0]
    last = sentence.words[max(cut.aligned)]
    if not text.endswith(last.text):
        return None
    if detail.head.pos != "VERB":
        fits = last.pos == "NOUN" and last.lemma == detail.head.lemma
        fits = fits and _role(cut.source, last) == _role(detail.source, detail.head)
    else:
        later = [sentence.words[i] for i in cut.aligned if i > top.i]
        ours = _arguments(cut.source, top)
        fits = (
            top.lemma == detail.head.lemma
            and not any(
                w.pos == "VERB" or w.entity == "GPE" or w.lemma in CIRCUMSTANCES for w in later
            )
            and bool(ours)
            and ours == _arguments(detail.source, detail.head)
        )
    return f"{text} {detail.text}" if fits else None


def _role(source: Source, word: Word) -> tuple[str, str]:
    return word.dep, source.sentence.words[word.head].lemma


def _arguments(source: Source, verb: Word) -> set[tuple[str, str]]:
    below = source.sentence.children[verb.i]
    return {(w.dep, w.lemma) for w in below if w.dep in SUBJECTS or w.dep in ("dobj", "neg")}
