"""Headlinese: the words that a headline leaves out or shortens with no loss of meaning."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.style import Style
from topiary.syntax import TIMES, child, is_prose, is_verb, subject_of

_PLURAL_PRONOUNS = frozenset({"i", "we", "you", "they", "both", "many", "some", "several", "these"})
_SAYING = words.REPORTING | {"affirm", "agree", "hope", "decide"}
_KEEP_ARTICLE = frozenset(
    {
        "few",
        "little",
        "lot",
        "number",
        "couple",
        "same",
        "way",
        "other",
        "dozen",
        "hundred",
        "thousand",
        "million",
        "billion",
        "third",
        "quarter",
    }
)


def headlinese(sentence: Sentence, top: Word, style: Style) -> list[str]:
    """How each word is written in the headline; "" for a word that is left out."""
    forms = [word.text for word in sentence.words]
    for word in sentence.words:
        if word.dep == "det":
            if is_spare_determiner(sentence, word):
                forms[word.i] = ""
        elif word.lemma in words.WEEKDAYS and _is_stray_weekday(sentence, word):
            forms[word.i] = ""
        elif not style.paper and word.dep in ("nummod", "mark", "cc"):
            forms[word.i] = _short_form(sentence, word)
    if style.have_be:
        remove_empty_subject(sentence, top, forms, style)
        said = child(sentence, top, "ccomp") if top.lemma in words.REPORTING else None
        for verb in _main_verbs(sentence, top) + ([said] if said and said.i > top.i else []):
            remove_have_be(sentence, verb, forms, style)
    if not style.paper:
        future_infinitive(sentence, top, forms)
        remove_copula(sentence, top, forms)
    if not style.paper and _is_fresh_prose(sentence, top):
        for verb in _main_verbs(sentence, top):
            present_tense(sentence, verb, forms)
        follow_tense(sentence, top, forms)
    return forms


def is_spare_determiner(sentence: Sentence, word: Word) -> bool:
    """ "The mayor opens a bridge" -> "Mayor opens bridge", but "a few" and "twice a day" stay."""
    if word.text.lower() not in words.ARTICLES or word.i + 1 == len(sentence):
        return False
    if word.text != word.text.lower() and word.i and sentence.words[word.i - 1].pos != "PUNCT":
        return False  # "The Hague", "Plan A"
    head = sentence.words[word.head]
    if head.dep == "npadvmod" or head.pos == "ADJ" or head.lemma == "one":
        return head.tag == "JJS"
    return sentence.words[word.i + 1].lemma not in _KEEP_ARTICLE


def _is_stray_weekday(sentence: Sentence, day: Word) -> bool:
    """In "set free Tuesday", the parser makes "free" describe the day, which then cannot be cut."""
    below = sentence.children[day.i]
    return (
        day.dep == "npadvmod"
        and bool(below)
        and all(w.dep in ("amod", "compound", "advmod", "prep") and not w.entity for w in below)
        and not child(sentence, sentence.words[day.head], "neg")
    )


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


def future_infinitive(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Council will close pier" and "Council is to close pier" -> "Council to close pier"."""
    subject = subject_of(sentence, verb)
    if subject is None or subject.pos not in ("NOUN", "PROPN") or child(sentence, verb, "neg"):
        return
    helper = child(sentence, verb, "aux")
    if helper and helper.text == "will" and subject.entity in ("PERSON", "ORG", "GPE"):
        if verb.lemma not in ("be", "have", "need") and helper.i + 1 == verb.i:
            forms[helper.i] = "to"
    elif verb.text in ("is", "are") and (planned := child(sentence, verb, "xcomp")):
        if planned.i == verb.i + 2 and subject.lemma not in words.INCOMPLETE_NOUNS:
            forms[verb.i] = ""


def remove_copula(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Pier is on the brink of collapse" -> "Pier on brink of collapse"."""
    subject = subject_of(sentence, verb)
    if verb.text in ("is", "are") and subject and subject.pos in ("NOUN", "PROPN"):
        following = [word.dep for word in sentence.children[verb.i] if word.i > verb.i]
        if following[:1] in (["prep"], ["acomp"]) and subject.i == verb.i - 1:
            forms[verb.i] = ""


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


def present_tense(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Mayor said" and "Mayor has said" -> "Mayor says"."""
    helpers = [w for w in sentence.children[verb.i] if w.dep in ("aux", "auxpass", "neg")]
    has_object = child(sentence, verb, "dobj") is not None
    simple_past = not helpers and (verb.tag == "VBD" or (verb.tag == "VBN" and has_object))
    perfect = verb.tag == "VBN" and [w.text for w in helpers] in (["has"], ["have"])
    first = verb
    while (subject := subject_of(sentence, first)) is None and first.dep == "conj":
        first = sentence.words[first.head]
    unlemmatised = verb.lemma == verb.text and not verb.lemma.endswith("t")
    if (
        subject is None
        or subject.i > verb.i
        and verb.lemma != "say"
        or verb.lemma == "be"
        or unlemmatised
    ):
        return
    before, after = sentence.words[verb.i - 1], sentence.words[min(verb.i + 1, len(sentence) - 1)]
    if (before.tag == "PRP" and before is not subject) or (
        verb.lemma == "say" and after.text == "to"
    ):
        return  # "the man he picked" or "is said to": not the main verb that it seems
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


def _is_fresh_prose(sentence: Sentence, top: Word) -> bool:
    """In a title, what looks like a past tense is a passive. Old events stay in the past."""
    if not is_prose(sentence):
        return False
    for word in sentence.children[top.i]:
        if word.lemma in ("just", "once") or (word.lemma == "time" and word.i < top.i):
            return False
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


def _reads_as_list(sentence: Sentence, first: Word, conjunction: Word) -> bool:
    """ "Fenwold and Lindmere sign pact" -> "Fenwold, Lindmere sign pact"; so too for main verbs."""
    second = child(sentence, first, "conj")
    if second is None or conjunction.entity or child(sentence, first, "preconj"):
        return False
    if first.dep == "ROOT":
        return is_verb(first) and conjunction.i > first.i + 1 and second.tag == first.tag
    return (
        first.dep == "nsubj" and first.pos == second.pos == "PROPN" and first.i + 1 == conjunction.i
    )


def _short_form(sentence: Sentence, word: Word) -> str:
    """ "three ships" -> "3 ships"; "says that ships" -> "says ships"."""
    head = sentence.words[word.head]
    if word.dep == "mark":
        governor = sentence.words[head.head]
        reported = (
            head.dep == "ccomp"
            and governor.lemma in _SAYING
            and all(
                w.i < governor.i or w.i >= head.i or w.lemma in words.WEEKDAYS
                for w in sentence.children[governor.i]
            )
        )
        return "" if word.lemma == "that" and (reported or governor.lemma == "say") else word.text
    if word.dep == "cc":
        return "," if word.text == "and" and _reads_as_list(sentence, head, word) else word.text
    alone = word.space and not sentence.children[word.i] and head.pos == "NOUN"
    return words.NUMERALS.get(word.text.lower(), word.text) if alone else word.text
