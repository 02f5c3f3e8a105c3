"""Headlinese: the words that a headline leaves out or shortens with no loss of meaning."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.auxiliaries import (
    future_infinitive,
    remove_copula,
    remove_empty_subject,
    remove_have_be,
)
from topiary.style import Style
from topiary.syntax import child, is_verb
from topiary.tense import follow_tense, is_fresh_prose, present_tense

_SAYING = words.REPORTING | {"affirm", "agree", "hope", "decide"}
_SHORTENED = frozenset({"nummod", "mark", "cc"})


def headlinese(sentence: Sentence, top: Word, style: Style) -> list[str]:
    """How each word is written in the headline; "" for a word that is left out."""
    forms = [word.text for word in sentence.words]
    for word in sentence.words:
        dep = word.dep
        if dep == "det":
            if is_spare_determiner(sentence, word):
                forms[word.i] = ""
        elif dep == "npadvmod":
            if word.lemma in words.WEEKDAYS and _is_stray_weekday(sentence, word):
                forms[word.i] = ""
        elif dep in _SHORTENED and not style.paper:
            forms[word.i] = _short_form(sentence, word)
    if "?" in forms:
        return forms  # a question needs its verbs as they are
    if style.have_be:
        remove_empty_subject(sentence, top, forms, style)
        said = child(sentence, top, "ccomp") if top.lemma in words.REPORTING else None
        for verb in _main_verbs(sentence, top) + ([said] if said and said.i > top.i else []):
            remove_have_be(sentence, verb, forms, style)
    if not style.paper:
        future_infinitive(sentence, top, forms)
        remove_copula(sentence, top, forms)
        if is_fresh_prose(sentence, top):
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
    if word.text == "The" and sentence.words[word.i + 1].text == "number":
        return True
    return sentence.words[word.i + 1].lemma not in words.NEED_ARTICLE


def _is_stray_weekday(sentence: Sentence, day: Word) -> bool:
    """In "set free Tuesday", the parser makes "free" describe the day, which then cannot be cut."""
    below = sentence.children[day.i]
    return (
        bool(below)
        and all(w.dep in ("amod", "compound", "advmod", "prep") and not w.entity for w in below)
        and not child(sentence, sentence.words[day.head], "neg")
    )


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
