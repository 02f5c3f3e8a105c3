"""Headlinese: the words that a headline leaves out or shortens with no loss of meaning."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.style import Style
from topiary.syntax import TIMES, child, is_verb, subject_of

_PLURAL_PRONOUNS = frozenset({"i", "we", "you", "they", "both", "many", "some", "several", "these"})
_KEEP_ARTICLE = frozenset({"few", "little", "lot", "number", "couple", "same", "way", "other"})


def headlinese(sentence: Sentence, top: Word, style: Style) -> list[str]:
    """How each word is written in the headline; "" for a word that is left out."""
    forms = [word.text for word in sentence.words]
    for word in sentence.words:
        if word.dep == "det":
            if is_spare_determiner(sentence, word):
                forms[word.i] = ""
        elif not style.paper and word.dep in ("nummod", "mark"):
            forms[word.i] = _short_form(sentence, word)
    if style.have_be:
        remove_empty_subject(sentence, top, forms, style)
        for verb in _main_verbs(sentence, top):
            remove_have_be(sentence, verb, forms, style)
    if not style.paper and _is_fresh_prose(sentence, top):
        for verb in _main_verbs(sentence, top):
            present_tense(sentence, verb, forms)
    return forms


def is_spare_determiner(sentence: Sentence, word: Word) -> bool:
    """ "The mayor opens a bridge" -> "Mayor opens bridge", but "a few" and "twice a day" stay."""
    if word.text.lower() not in words.ARTICLES or word.i + 1 == len(sentence):
        return False
    if word.text != word.text.lower() and word.i and sentence.words[word.i - 1].pos != "PUNCT":
        return False  # "The Hague", "Plan A"
    head = sentence.words[word.head]
    if head.dep == "npadvmod" or head.pos in ("ADJ", "NUM"):
        return head.tag == "JJS"
    return sentence.words[word.i + 1].lemma not in _KEEP_ARTICLE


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
        if verb.text.endswith("ed") and child(sentence, verb, "dobj", "xcomp", "ccomp"):
            if verb.lemma not in ("expect", "set", "schedule", "force", "suppose"):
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


def present_tense(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Mayor said" and "Mayor has said" -> "Mayor says"."""
    helpers = [w for w in sentence.children[verb.i] if w.dep in ("aux", "auxpass", "neg")]
    simple_past = verb.tag == "VBD" and not helpers
    perfect = verb.tag == "VBN" and [w.text for w in helpers] in (["has"], ["have"])
    first = verb
    while (subject := subject_of(sentence, first)) is None and first.dep == "conj":
        first = sentence.words[first.head]
    if subject is None or verb.lemma == "be" or verb.lemma.endswith("ed") and len(verb.lemma) > 5:
        return
    if perfect:
        forms[helpers[0].i] = ""
        forms[verb.i] = _inflect(verb.lemma, plural=helpers[0].text == "have")
    elif simple_past and (plural := _is_plural(sentence, subject)) is not None:
        forms[verb.i] = _inflect(verb.lemma, plural)


def _inflect(lemma: str, plural: bool) -> str:
    if plural:
        return lemma
    if lemma == "have":
        return "has"
    if lemma.endswith(("s", "x", "z", "ch", "sh", "o")):
        return lemma + "es"
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        return lemma[:-1] + "ies"
    return lemma + "s"


def _is_plural(sentence: Sentence, subject: Word) -> bool | None:
    """None if it cannot be told."""
    conjunct = child(sentence, subject, "conj")
    if conjunct and not (subject.entity and conjunct.entity and not conjunct.starts_entity):
        return True
    if subject.text.lower() in _PLURAL_PRONOUNS or subject.lemma in ("police", "people"):
        return True
    if subject.tag in ("NNP", "NNPS"):
        if subject.entity in ("GPE", "PERSON") or not subject.text.endswith("s"):
            return False
        return True if subject.entity == "NORP" else None
    if subject.tag == "CD":
        return subject.lemma not in ("one", "1")
    return {"NNS": True, "NN": False, "PRP": False}.get(subject.tag)


def _is_fresh_prose(sentence: Sentence, top: Word) -> bool:
    """In a title, what looks like a past tense is a passive. Old events stay in the past."""
    if not any(word.text == "." for word in sentence.words[-2:]):
        return False
    for word in sentence.children[top.i]:
        time = child(sentence, word, "pobj") if word.lemma == "in" else word
        if time and time.entity in TIMES and time.dep != "dobj":
            if time.lemma in ("ago", "year") or time.text.isdigit():
                return False
    return True


def _main_verbs(sentence: Sentence, top: Word) -> list[Word]:
    """The clause's verb, those conjoined with it, and those of a statement before its source."""
    verbs = [top]
    for verb in verbs:
        verbs += (
            word
            for word in sentence.children[verb.i]
            if is_verb(word) and (word.dep == "conj" or (word.dep == "ccomp" and word.i < verb.i))
        )
    return verbs


def _short_form(sentence: Sentence, word: Word) -> str:
    """ "three ships" -> "3 ships"; "says that ships" -> "says ships"."""
    head = sentence.words[word.head]
    if word.dep == "mark":
        reported = head.dep == "ccomp" and sentence.words[head.head].lemma in words.REPORTING
        return "" if reported and word.lemma == "that" else word.text
    alone = word.space and not sentence.children[word.i] and head.pos == "NOUN"
    return words.NUMERALS.get(word.text.lower(), word.text) if alone else word.text
