"""Who says what in a lead, for "Quillon: Pier unsafe" and "Quillon comments on old pier"."""

from typing import NamedTuple

from newstext.english import word_set
from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.labels import DOUBT_MARKS, INFORMING, NOUN_ROLES, UNSETTLES_ALL, is_definite
from topiary.outline import Outline
from topiary.seams import has_doubtful_subject
from topiary.syntax import TIMES, child, is_finite, subject_of

DATELINE_GAP = 4  # a place that is further than this from the verb is a dateline, not a speaker
_QUOTING = INFORMING | {"claim", "allege"}
_REMARKING = _QUOTING | word_set(
    "affirm vow insist argue stress declare note acknowledge predict suggest assert tweet write"
)
_MATTER_ROLES = NOUN_ROLES - {"attr"} | {"ccomp"}
_DISCUSSING = word_set("debate discuss")
_UNMENTIONABLE = UNSETTLES_ALL | words.WRONGDOING | words.FIRST_PERSON


class Quotation(NamedTuple):
    speaker: Word
    statement: Word
    without: frozenset[int] = frozenset()  # the attribution, if it hangs on the statement


def quotation(sentence: Sentence) -> Quotation | None:
    """From "Quillon said that ..." or "..., according to Quillon"."""
    verb = sentence.roots[0]
    for word in sentence.children[verb.i]:
        if word.text.lower() == "according" and subject_of(sentence, verb):
            source = child(sentence, child(sentence, word, "prep") or word, "pobj")
            is_denied = any(each.lemma in words.DENIALS for each in sentence.words)
            if source is None or source.pos not in ("NOUN", "PROPN") or is_denied:
                return None
            return Quotation(source, verb, frozenset({word.i}))
    speaker, said = _plain_speaker(sentence), child(sentence, verb, "ccomp")
    if not (speaker and said and verb.lemma in _QUOTING and is_finite(sentence, said)):
        return None
    subject, mark = subject_of(sentence, said), child(sentence, said, "mark")
    if subject is None or subject.tag == "PRP" or (mark and mark.lemma != "that"):
        return None
    return Quotation(speaker, said)


def speaker_names(outline: Outline, speaker: Word) -> list[str]:
    """ "Officials at the port", then just "Officials", and then "Report"."""
    names = [outline.render(outline.parts[:1])]
    around = outline.sentence.children[speaker.i]
    if not any(word.lemma in words.QUALIFIERS for word in around):
        if speaker.pos == "NOUN" and speaker.lemma in words.NAMELESS_SOURCES:
            names.append(outline.write([speaker.i]))
        is_cited = speaker.dep == "pobj" and speaker.entity == "ORG"
        if is_cited or speaker.lemma in ("source", "executive", "people", "newspaper", "medium"):
            names.append("Report")
    return [name for name in names if name and "," not in name]


def commentator(sentence: Sentence) -> Word | None:
    """Who speaks, if the sentence is the report of a remark."""
    verb, speaker = sentence.roots[0], _plain_speaker(sentence)
    if speaker is None or verb.lemma not in _REMARKING or has_doubtful_subject(sentence, verb):
        return None
    name = None if child(sentence, speaker, "cc") else child(sentence, speaker, "appos", "conj")
    if name and speaker.pos == "NOUN":
        return name if name.entity == "PERSON" else None
    if speaker.entity == "GPE":
        return speaker if abs(verb.i - speaker.i) <= DATELINE_GAP else None
    is_known = speaker.entity in ("PERSON", "ORG") or speaker.lemma in words.SPOKESPEOPLE
    return speaker if is_known else None


def matters(sentence: Sentence) -> list[Word]:
    """The noun phrases that a remark is about, the longest first. None of them accuses."""
    sizes = {}
    reached = _said(sentence)
    for word in reached:
        reached += (below for below in sentence.children[word.i] if below.dep != "relcl")
        if word.pos not in ("NOUN", "PROPN") or word.dep not in _MATTER_ROLES:
            continue
        if word.entity in TIMES or word.lemma in words.EMPTY_NOUNS:
            continue
        phrase = [sentence.words[place] for place in sentence.subtree(word.i)]
        is_sound = not any(w.lemma in _UNMENTIONABLE or w.tag in ("``", "''") for w in phrase)
        is_debated = word.dep == "dobj" and sentence.words[word.head].lemma in _DISCUSSING
        if is_sound and (word.pos == "PROPN" or is_definite(sentence, word) or is_debated):
            sizes[word] = len(phrase)
    return sorted(sizes, key=lambda word: -sizes[word])


def names_mentioned(sentence: Sentence) -> list[str]:
    """The places and organisations that a remark names."""
    within = {place for said in _said(sentence) for place in sentence.subtree(said.i)}
    return [
        sentence.render(range(start + (sentence.words[start].lemma == "the"), end))
        for start, end, label in sentence.entities
        if label in ("GPE", "ORG") and start in within and sentence.words[end - 1].pos == "PROPN"
    ]


def _said(sentence: Sentence) -> list[Word]:
    return [word for word in sentence.children[sentence.roots[0].i] if word.dep == "ccomp"]


def _plain_speaker(sentence: Sentence) -> Word | None:
    """The subject, unless the sentence doubts or denies that it spoke."""
    verb = sentence.roots[0]
    speaker = child(sentence, verb, "nsubj")
    if speaker is None or speaker.tag == "PRP":
        return None
    around = sentence.children[verb.i] + sentence.children[speaker.i]
    return None if any(w.lemma in DOUBT_MARKS or w.text == "?" for w in around) else speaker
