"""Section 3.1's removals. A rule says whether a word may go, with all that depends on it."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.completeness import is_bound, is_incomplete, stands_alone
from topiary.syntax import (
    NAMES,
    TIMES,
    child,
    first_place,
    is_prose,
    is_set_off,
    is_verb,
    last_place,
    subject_of,
)

TIME_RELATIONS = frozenset({"prep", "npadvmod", "advmod", "poss", "appos", "dep", "nmod"})
_TIME_PHRASE = words.NEAR_TIMES | words.TIME_MODIFIERS
_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "prep", "agent", "xcomp", "ccomp")


def time_expression(sentence: Sentence, word: Word) -> bool:
    """ "Ferry sinks on Tuesday" -> "Ferry sinks". Always removed."""
    if word.dep == "prep" and word.lemma in ("on", "over", "at"):
        time = child(sentence, word, "pobj")
        if time is None or (word.lemma != "on" and time.entity not in TIMES):
            return False
    elif word.dep in ("npadvmod", "advmod") or (word.dep == "poss" and word.entity in TIMES):
        time = word
    else:  # the parser often hangs a bare weekday on the nearest noun
        return word.lemma in words.WEEKDAYS and not sentence.children[word.i]
    return time.lemma in words.NEAR_TIMES and all(
        sentence.words[place].lemma in _TIME_PHRASE for place in sentence.subtree(time.i)
    )


def aside(sentence: Sentence, word: Word) -> bool:
    """ "Ana Roe, the mayor, resigns" -> "Ana Roe resigns"."""
    if word.dep == "piece" and (is_verb(word) or not is_prose(sentence)):
        return False
    if word.dep == "ccomp" and (word.tag != "VBG" or subject_of(sentence, word)):
        return False
    if word.dep in ("dobj", "attr") and first_place(sentence, word) <= word.head + 2:
        return False
    return is_set_off(sentence, word) and word.i > word.head


def relative_clause(sentence: Sentence, word: Word) -> bool:
    """ "Council shuts pool that leaked" -> "Council shuts pool"."""
    head = sentence.words[word.head]
    if word.tag == "VB" and _is_urged(sentence, head):
        return False  # "calls on Roe to quit"
    if is_set_off(sentence, word) or head.pos == "PROPN":
        return True
    if child(sentence, word, "mark"):
        return False  # "claims that ..." is a complement
    return not is_incomplete(sentence, head)


def conjoined_verb_phrase(sentence: Sentence, word: Word) -> bool:
    """ "Storm floods town and cuts power" -> "Storm floods town"."""
    head = sentence.words[word.head]
    if not (is_verb(word) and is_verb(head)) or child(sentence, head, "preconj"):
        return False
    is_pair = word.i - head.i <= 2  # "came and went", "buys and sells ships"
    return not is_pair and not _is_alternative(sentence, head)


def preposed_adjunct(sentence: Sentence, word: Word) -> bool:
    """ "After a long debate, council backs plan" -> "Council backs plan"."""
    subject = subject_of(sentence, sentence.words[word.head])
    return subject is not None and word.i < subject.i < word.head and word.tag != "WRB"


def trailing_clause(sentence: Sentence, word: Word) -> bool:
    """ "Port shuts as storm nears" -> "Port shuts"."""
    head = sentence.words[word.head]
    if word.i < head.i or is_set_off(sentence, word):
        return True
    if any(w.dep == "mark" and w.lemma == "that" for w in sentence.children[word.i]):
        return False  # "so high that ..."
    if head.pos == "ADJ" or (word.tag == "VB" and head.lemma in words.URGING):
        return False
    return first_place(sentence, word) > head.i + 1 or stands_alone(sentence, head)


def unnamed_prepositional_phrase(sentence: Sentence, word: Word) -> bool:
    """ "Union calls strike over pay" -> "Union calls strike"."""
    phrase = sentence.words[first_place(sentence, word) : last_place(sentence, word) + 1]
    return NAMES.isdisjoint([w.entity for w in phrase]) and prepositional_phrase(sentence, word)


def prepositional_phrase(sentence: Sentence, word: Word) -> bool:
    """ "Union calls strike in Fenwold" -> "Union calls strike"."""
    head = sentence.words[word.head]
    if is_bound(word, head):
        return False
    if is_set_off(sentence, word):
        return True
    if head.pos in ("NOUN", "PROPN"):
        if (
            sentence.words[head.head].lemma == "with"
            and word.lemma in ("in", "at", "under")
            and head.i == head.head + 2
        ):
            return False  # "with the talks in doubt"
        if word.lemma == "of" or (head.lemma in words.EMPTY_NOUNS and word.i == head.i + 1):
            return False
        return _follows_complement(sentence, word) or not is_incomplete(sentence, head)
    if not is_verb(head):
        return head.pos == "ADJ" and word.lemma in words.PLACE_AND_TIME_PREPOSITIONS
    if word.lemma in ("into", "out", "off", "onto") or head.dep in ("acl", "amod"):
        return _follows_complement(sentence, word)
    earlier = (w for w in sentence.children[head.i] if head.i < w.i < word.i)
    if any(_completes(sentence, w) for w in earlier):
        return True
    return stands_alone(sentence, head) and (
        word.lemma in words.PLACE_AND_TIME_PREPOSITIONS or word.dep == "agent"
    )


def conjoined_noun(sentence: Sentence, word: Word) -> bool:
    """ "Flood ruins homes and shops" -> "Flood ruins homes"."""
    first = sentence.words[word.head]
    if is_verb(word) or _is_alternative(sentence, first) or child(sentence, first, "preconj"):
        return False
    while first.dep == "conj":
        first = sentence.words[first.head]
    governor = sentence.words[first.head]
    if any(w.lemma == "between" for w in sentence.words[max(first.i - 4, 0) : first.i]):
        return False
    return (
        first.dep in ("dobj", "pobj")
        and governor.lemma not in ("between", "among", "merge", "link", "connect", "combine")
        and (word.tag == "NNS" or first.tag != "NN" or child(sentence, word, "det") is not None)
    )


def possessor(sentence: Sentence, word: Word) -> bool:
    """ "Port sells its cranes" and "Port sells the town's cranes" -> "Port sells cranes"."""
    head = sentence.words[word.head]
    if head.lemma in words.RELATIONS or (
        child(sentence, head, "amod") and _has_own(sentence, head)
    ):
        return False
    if word.tag == "PRP$":
        return head.dep != "nsubj"
    return word.lemma in words.GENERIC_OWNERS and not sentence.children[word.i][2:]


def _is_urged(sentence: Sentence, noun: Word) -> bool:
    above = sentence.words[noun.head]
    verb = sentence.words[above.head] if above.lemma in ("on", "for") else above
    return verb.lemma in words.URGING


def _completes(sentence: Sentence, word: Word) -> bool:
    """Not "themselves" in "find themselves in debt", nor a preposition that has no object."""
    if word.dep not in _COMPLEMENTS or word.text.endswith(("self", "selves")):
        return False
    is_bare = word.dep == "prep" and not sentence.children[word.i]
    return not is_bare and not time_expression(sentence, word)


def _has_own(sentence: Sentence, noun: Word) -> bool:
    return any(word.lemma == "own" for word in sentence.children[noun.i])


def _follows_complement(sentence: Sentence, word: Word) -> bool:
    siblings = sentence.children[word.head]
    return any(w.dep in ("prep", "agent") and word.head < w.i < word.i for w in siblings)


def _is_alternative(sentence: Sentence, first: Word) -> bool:
    return any(w.dep == "cc" and w.lemma in ("or", "nor") for w in sentence.children[first.i])
