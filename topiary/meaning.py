"""What a trim must keep if it is to say no more than its sentence did."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.syntax import (
    child,
    first_place,
    is_set_off,
    last_place,
    subject_of,
)

LABEL_WORDS = 4  # the longest phrase after a colon that may be a speaker
_PARTIES = ("PERSON", "NORP", "GPE", "ORG")
_OPINION_MODALS = frozenset({"should", "must", "ought", "may", "might", "could"})


def needs_attribution(sentence: Sentence, speaker: Word | None, statement: Word) -> bool:
    """Whether a statement is somebody's claim, rather than a fact from a routine source."""
    if speaker is None:
        return True
    is_outlet = speaker.entity == "ORG" and sentence.words[speaker.head].lemma in (
        "report",
        "learn",
    )
    if speaker.lemma not in words.ROUTINE_SOURCES and not is_outlet:
        return True
    subject = subject_of(sentence, statement)
    if subject is None or subject.tag == "PRP":
        return True
    partisan = any(w.entity in ("NORP", "GPE") for w in sentence.children[speaker.i])
    if partisan and subject.entity in _PARTIES:
        return True
    verdict = child(sentence, statement, "acomp", "attr")
    if child(sentence, statement, "neg") or (verdict and verdict.lemma not in words.CASUALTIES):
        return True
    if any(w.lemma in _OPINION_MODALS for w in sentence.children[statement.i]):
        return True
    return statement.lemma not in words.LEGAL_STEPS and _accuses(sentence, statement, subject)


def _accuses(sentence: Sentence, statement: Word, subject: Word) -> bool:
    said = [sentence.words[place] for place in sentence.subtree(statement.i)]
    if any(word.lemma in words.WRONGDOING or word.tag == "``" for word in said):
        return True
    if subject.lemma in words.MISHAPS:
        return False
    if statement.tag == "VBN" and subject.dep == "nsubjpass":
        return child(sentence, statement, "agent") is not None
    return child(sentence, statement, "dobj") is not None and (
        subject.entity == "PERSON" or any(word.lemma in words.VIOLENCE for word in said)
    )


def carries_meaning(sentence: Sentence, word: Word) -> bool:
    """Whether what is left would say something else if this word's phrase were cut."""
    lower = word.text.lower()
    if lower in words.QUALIFIERS and word.dep != "prep":
        return True
    if lower in words.CONDITIONS or (lower == "according" and word.dep == "prep"):
        return True
    if word.entity == "ORDINAL":
        return True
    if word.dep == "npadvmod" and any(
        w.text == "than" for w in sentence.words[word.i + 1 : word.i + 2]
    ):
        return True  # "worse this year than last"
    for dependent in sentence.children[word.i]:
        if word.i < word.head and dependent.dep == "pobj" and dependent.lemma in words.FRAMES:
            return True
        if word.dep in ("amod", "advmod") and dependent.lemma in words.HEDGES:
            return True
        if dependent.dep == "mark" and dependent.lemma in words.CONDITIONS:
            return True
        if dependent.tag == "HYPH" and dependent.i and word.dep in ("amod", "compound"):
            prefix = sentence.words[dependent.i - 1].text.lower()
            if prefix in ("so", "would", "anti", "non", "ex"):
                return True
    if word.dep in ("conj", "advcl", "parataxis", "appos", "relcl", "dep", "acl"):
        if _is_attribution(sentence, word) or _is_contrast(sentence, word):
            return True
        return word.lemma in words.DENIALS and word.dep not in ("relcl", "acl")
    return False


def _is_attribution(sentence: Sentence, verb: Word) -> bool:
    """ ", police allege": a reporting verb whose statement is the rest of the sentence."""
    if verb.lemma not in words.REPORTING or child(sentence, verb, "ccomp", "dobj", "xcomp"):
        return False
    return verb.dep == "parataxis" or is_set_off(sentence, verb)


def _is_contrast(sentence: Sentence, word: Word) -> bool:
    """ "Agreed to sell but then backed out" is no sale."""
    siblings = sentence.children[word.head]
    if word.dep != "conj" or not any(
        w.lemma == "but" and word.head < w.i < word.i for w in siblings
    ):
        return False
    is_negated = child(sentence, word, "neg") is not None
    return (
        is_negated
        or subject_of(sentence, word) is None
        or any(_reverses(sentence.words[place]) for place in sentence.subtree(word.i))
    )


def _reverses(word: Word) -> bool:
    return word.lemma in words.REVERSALS and word.dep != "acomp"  # "is clear" undoes nothing


def is_colon_label(sentence: Sentence, word: Word) -> bool:
    """In "Quillon: pier is unsafe" and "Pier is unsafe: Quillon", the name is an attribution."""
    start, end = first_place(sentence, word), last_place(sentence, word)
    span = sentence.words[max(start - 1, 0) : end + 2]
    is_short = end - start <= LABEL_WORDS
    return word.dep not in ("amod", "compound", "prep") and any(
        w.text == ":" and (is_short or w.i >= end) for w in span
    )
