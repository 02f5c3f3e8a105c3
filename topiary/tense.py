"""The present tense of headlines, where it is safe."""

from newstext.english import present_form
from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.syntax import TIMES, child, subject_of

_PLURAL_PRONOUNS = frozenset({"i", "we", "you", "they", "both", "many", "some", "several", "these"})


def is_fresh_prose(sentence: Sentence, top: Word) -> bool:
    """In a title, what looks like a past tense is a passive. Old events stay in the past."""
    if all(word.text != "." for word in sentence.words[-2:]):  # a title may end in "U.S."
        return False
    for word in sentence.children[top.i]:
        if word.lemma in ("just", "once") or (word.lemma == "time" and word.i < top.i):
            return False
        time = child(sentence, word, "pobj") if word.lemma == "in" else word
        is_time = time is not None and time.entity in TIMES and time.dep != "dobj"
        if time and is_time and (time.lemma in ("ago", "year") or time.text.isdigit()):
            return False
    return True


def present_tense(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Mayor said" and "Mayor has said" -> "Mayor says"."""
    helpers = [w for w in sentence.children[verb.i] if w.dep in ("aux", "auxpass", "neg")]
    has_object = child(sentence, verb, "dobj", "ccomp") is not None
    simple_past = not helpers and (verb.tag == "VBD" or (verb.tag == "VBN" and has_object))
    perfect = verb.tag == "VBN" and [w.text for w in helpers] in (["has"], ["have"])
    first = verb
    while (subject := subject_of(sentence, first)) is None and first.dep == "conj":
        first = sentence.words[first.head]
    earlier = [w for w in sentence.children[first.i] if w.dep == "nsubj" and w.i < first.i]
    subject = earlier[-1] if earlier else subject  # of two, the farther one is a misparse
    unlemmatised = verb.lemma == verb.text and not verb.lemma.endswith("t")
    if (
        subject is None
        or (subject.i > verb.i and verb.lemma != "say")
        or verb.lemma == "be"
        or unlemmatised
    ):
        return
    before = sentence.words[verb.i - 1]
    if before.tag == "PRP" and before is not subject:
        return  # in "the man he picked", it is not the main verb that it seems
    if verb.lemma == "say" and child(sentence, verb, "xcomp"):
        return  # "said to be" is a passive
    if verb.dep == "ccomp" and verb.lemma in words.WRONGDOING:
        return  # "stole the money, police say": an accusation is about the past
    if perfect:
        forms[helpers[0].i] = ""
        forms[verb.i] = present_form(verb.lemma, plural=helpers[0].text == "have")
    elif simple_past and (plural := is_plural(sentence, subject)) is not None:
        echoes = verb.lemma == subject.lemma == "report"
        forms[verb.i] = present_form("say" if echoes else verb.lemma, plural)


def follow_tense(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Mayor says she was leaving" -> "Mayor says she is leaving"."""
    said = child(sentence, verb, "ccomp")
    if said is None or verb.tag != "VBD" or verb.lemma not in words.NEUTRAL_REPORTING:
        return
    subject, helper = subject_of(sentence, said), child(sentence, said, "aux")
    if helper is None or subject is None or subject.lemma not in ("he", "she", "they", "it"):
        return
    if said.tag == "VBG" and helper.text in ("was", "were"):
        forms[helper.i] = "is" if helper.text == "was" else "are"


def is_plural(sentence: Sentence, subject: Word) -> bool | None:
    """None if it cannot be told."""
    conjunct = child(sentence, subject, "conj", "cc")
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
