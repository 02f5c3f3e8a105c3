"""Section 3.2: removing have, be, their modals, and an empty "it" or "there"."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.style import Style
from topiary.syntax import child, subject_of

_PLAINLY_PASSIVE = frozenset({"expect", "set", "schedule", "force", "suppose", "confirm", "find"})


def remove_have_be(sentence: Sentence, verb: Word, forms: list[str], style: Style) -> None:
    """ "Pier has been closed" -> "Pier closed". Only the paper's form drops a modal with them."""
    helpers = [w for w in sentence.children[verb.i] if w.dep in ("aux", "auxpass")]
    modal = any(word.tag == "MD" for word in helpers)
    if style.paper:
        if verb.lemma == "be" and modal:
            helpers.append(verb)
        elif verb.tag not in ("VBN", "VBG"):
            return
    else:
        subject = subject_of(sentence, verb)
        if modal or verb.tag not in ("VBN", "VBG") or (subject and subject.tag == "PRP"):
            return
        if not any(word.lemma == "be" for word in helpers):
            return  # "has sued" would read as "was sued"; the present tense deals with it
        looks_active = verb.tag == "VBN" and child(sentence, verb, "dobj", "xcomp", "ccomp", "oprd")
        if looks_active and verb.lemma not in _PLAINLY_PASSIVE:
            return  # "was paid a fee" is not "paid a fee"
    for word in helpers:
        if word.lemma in ("be", "have") or word.tag == "MD":
            forms[word.i] = ""
    negation = child(sentence, verb, "neg")
    if helpers and negation and negation.text in ("n't", "n’t"):
        forms[negation.i] = "not"


def remove_empty_subject(sentence: Sentence, verb: Word, forms: list[str], style: Style) -> None:
    """ "There has been a spate of thefts" -> "Spate of thefts"."""
    subject = subject_of(sentence, verb)
    if subject is None or verb.lemma != "be":
        return
    extraposed = subject.lemma == "it" and child(sentence, verb, "ccomp", "xcomp") is not None
    if subject.dep != "expl" and not extraposed:
        return
    helpers = [word for word in sentence.children[verb.i] if word.dep in ("aux", "neg")]
    if style.paper or all(word.lemma == "have" for word in helpers):
        for word in (subject, verb, *(w for w in helpers if w.dep == "aux")):
            forms[word.i] = ""


def future_infinitive(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Council will close pier" and "Council is to close pier" -> "Council to close pier"."""
    subject = subject_of(sentence, verb)
    if subject is None or subject.pos not in ("NOUN", "PROPN") or child(sentence, verb, "neg"):
        return
    helper = child(sentence, verb, "aux")
    if helper and helper.text == "will" and subject.entity in ("PERSON", "ORG", "GPE"):
        if verb.lemma not in ("be", "have", "need") and helper.i + 1 == verb.i:
            forms[helper.i] = "to"
    elif verb.text in ("is", "are") and subject.lemma not in words.INCOMPLETE_NOUNS:
        planned = child(sentence, verb, "xcomp")
        if planned and planned.i == verb.i + 2:
            forms[verb.i] = ""


def remove_copula(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Pier is on the brink of collapse" -> "Pier on brink of collapse"."""
    subject = subject_of(sentence, verb)
    if verb.text in ("is", "are") and subject and subject.pos in ("NOUN", "PROPN"):
        following = [word.dep for word in sentence.children[verb.i] if word.i > verb.i]
        if following[:1] in (["prep"], ["acomp"]) and subject.i == verb.i - 1:
            forms[verb.i] = ""
