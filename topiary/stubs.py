"""The opening of a noun phrase, up to a clean break: a label that needs little of the parse."""

from collections.abc import Iterator

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.labels import NOUN_ROLES, UNSETTLES_ALL, is_given
from topiary.seams import is_joined
from topiary.syntax import FINITE, TIMES, child, first_place, last_place

MIN_STUB_WORDS = 4
_UNSAFE = UNSETTLES_ALL | words.WRONGDOING | words.VIOLENCE | words.FIRST_PERSON
_NEED_MORE = words.INCOMPLETE_NOUNS - {"man", "woman", "people"}
_BREAKS = frozenset({"IN", "WDT", "WP", ",", ".", "VBG", "VBD", "VBZ", "VBP", "MD"})


def stubs(sentence: Sentence) -> Iterator[range]:
    """ "The talks on the pier in Fenwold that ..." gives "The talks on the pier", and more."""
    if any(word.lemma in words.DENIALS and word.pos != "NOUN" for word in sentence.words):
        return
    for noun in sentence.words:
        if _is_taken_for_granted(sentence, noun):
            start = first_place(sentence, noun)
            for word in sentence.words[start : last_place(sentence, noun) + 1]:
                if word.lemma in _UNSAFE or word.tag in FINITE or word.tag in (",", "``", "PRP"):
                    break
                is_long = word.i > noun.i + 1 and word.i - start + 1 >= MIN_STUB_WORDS
                if is_long and _ends_phrase(sentence, word):
                    yield range(start, word.i + 1)


def _is_taken_for_granted(sentence: Sentence, noun: Word) -> bool:
    if noun.pos != "NOUN" or noun.dep not in NOUN_ROLES or noun.dep == "attr":
        return False
    if noun.entity in TIMES or not child(sentence, noun, "prep", "acl"):
        return False
    verb = sentence.words[noun.head]
    if noun.dep.startswith("nsubj") and verb.dep == "ROOT":
        speakers = [word for word in sentence.children[verb.i] if word.dep == "nsubj"]
        return verb.lemma not in words.REPORTING or noun not in speakers[-1:]
    return is_given(sentence, noun) and noun.lemma not in words.EMPTY_NOUNS


def _ends_phrase(sentence: Sentence, word: Word) -> bool:
    if word.pos not in ("NOUN", "PROPN") or word.lemma in _NEED_MORE:
        return False
    if word.dep not in ("pobj", "dobj") or word.i + 1 == len(sentence):
        return False
    following = sentence.words[word.i + 1]
    is_break = following.tag in _BREAKS and following.text not in ("of", "than")
    return is_break and not is_joined(sentence, following.i)
