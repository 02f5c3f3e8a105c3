"""Which phrases a sentence can lose and still be grammatical and true. In doubt, none."""

from heady import vocabulary
from heady.vocabulary import MODIFIERS, VERBS
from newstext.sentence import Sentence, Word

_ASIDES = frozenset({"relcl", "acl", "appos"})
_CUTTABLE = MODIFIERS | _ASIDES | {"prep", "advcl", "conj", "npadvmod"}


def is_optional(word: Word, sentence: Sentence, is_title: bool) -> bool:
    """Whether the word's phrase can go while its head stays."""
    words, dep = sentence.words, word.dep
    head = words[word.head]
    if dep not in _CUTTABLE:
        return word.tag == "," or (word.text == "." and word.i == len(words) - 1)
    if dep in MODIFIERS:  # "Fenwold mayor Petra Quillon"
        return head.entity == "PERSON" and not (
            is_title or word.entity == "PERSON" or _is_hyphenated(word, words)
        )
    phrase = sentence.subtree(word.i)
    before = words[phrase[0] - 1] if phrase[0] else None
    after_comma = before is not None and before.tag == ","
    if dep in _ASIDES:
        return after_comma and (not is_title or word.pos == "NUM")
    if _is_hyphenated(word, words) or (word.entity and word.entity == head.entity):
        return False
    # Titles parse too badly to be cut anywhere but at the end.
    if is_title and any(other.pos != "PUNCT" for other in words[phrase[-1] + 1 :]):
        return False
    if dep == "conj":
        is_joined = any(other.dep == "cc" for other in sentence.children[head.i])
        return is_joined and head.pos in VERBS and _is_complete(head, word, sentence)
    if _is_limited(head, sentence) or (before and before.lemma in vocabulary.DURATIONS):
        return False  # "will not play in Paris", "found a month after he vanished"
    if dep == "prep":
        return _is_adjunct(word, head, sentence)
    if dep == "advcl":
        is_subordinate = words[phrase[0]].lemma in vocabulary.SUBORDINATORS
        return head.lemma not in ("be", "come") and (
            is_subordinate or (word.tag == "VBG" and after_comma)
        )
    return word.entity in ("DATE", "TIME") and not is_title


def is_unwanted(word: Word, sentence: Sentence) -> bool:
    """In a lead, "on Tuesday" goes stale, and "also" points at what the headline lacks."""
    if word.dep == "advmod":
        return word.text in vocabulary.EMPTY_ADVERBS and sentence.words[word.head].pos in VERBS
    head = sentence.words[word.head]
    if head.lemma == "be" or any(other.lemma == "place" for other in sentence.children[head.i]):
        return False  # "is on Tuesday", "takes place on Tuesday"
    if word.dep == "prep" and word.lemma == "on":
        return any(_names_day(child, sentence) for child in sentence.children[word.i])
    return word.dep == "npadvmod" and _names_day(word, sentence)


def _names_day(word: Word, sentence: Sentence) -> bool:
    parts = (word, *(child for child in sentence.children[word.i] if child.dep != "poss"))
    return any(part.lemma in vocabulary.DAYS for part in parts)


def _is_hyphenated(word: Word, words: tuple[Word, ...]) -> bool:
    return any(other.tag == "HYPH" for other in words[max(word.i - 1, 0) : word.i + 2])


def _is_limited(head: Word, sentence: Sentence) -> bool:
    """A negation, a ban or a superlative holds only within what follows it."""
    return any(
        word.lemma in vocabulary.LIMITS or word.tag in ("JJS", "RBS") or word.entity == "ORDINAL"
        for word in sentence.words[: head.i + 1]
    )


def _is_adjunct(preposition: Word, head: Word, sentence: Sentence) -> bool:
    lemma = preposition.lemma
    if lemma in vocabulary.CIRCUMSTANCES:
        is_deadline = any(word.entity == "DATE" for word in sentence.children[preposition.i])
        return not is_deadline and head.lemma not in ("be", "come", "go", "name")
    # "Held in contempt", "set on fire": only a named place or time is sure to be spare.
    is_named = any(word.entity for word in sentence.children[preposition.i])
    if head.pos not in VERBS:
        return is_named and lemma in vocabulary.LOCATIVES and lemma != "on" and head.pos != "ADJ"
    if preposition.i < head.i:
        return lemma in vocabulary.LOCATIVES
    return (
        (lemma == "over" or (is_named and lemma in vocabulary.LOCATIVES))
        and head.lemma not in ("put", "place")
        and _is_complete(head, preposition, sentence)
    )


def _is_complete(verb: Word, before: Word, sentence: Sentence) -> bool:
    """Whether the verb has a complement to the left of this word."""
    return any(
        verb.i < word.i < before.i
        and (word.dep in vocabulary.OBJECTS or word.dep in ("prep", "agent"))
        and word.lemma != "place"
        and not is_unwanted(word, sentence)
        for word in sentence.children[verb.i]
    )
