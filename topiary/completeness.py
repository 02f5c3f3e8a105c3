"""Whether a word still makes sense once what follows it is cut."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.syntax import (
    child,
    is_verb,
)

_WANTING = frozenset({"arrive", "return", "meet", "continue", "start", "begin", "march", "fail"})


def is_incomplete(sentence: Sentence, noun: Word) -> bool:
    if noun.dep == "attr" and not child(sentence, noun, "amod", "compound"):
        return True
    return noun.pos not in ("NOUN", "PROPN") or (
        noun.lemma in words.INCOMPLETE_NOUNS and child(sentence, noun, "compound", "prep") is None
    )


def stands_alone(sentence: Sentence, verb: Word) -> bool:
    if verb.lemma in words.REPORTING:
        return child(sentence, verb, "ccomp") is not None
    if child(sentence, verb, "auxpass"):
        return verb.lemma in words.LEGAL_STEPS or verb.lemma in words.VIOLENCE
    return verb.lemma in words.COMPLETE_VERBS


def leaves_verb_bare(sentence: Sentence, preposition: Word) -> bool:
    """ "Mayor arrives" is a sentence, but it takes "in Fenwold" to make it news."""
    verb = sentence.words[preposition.head]
    return preposition.i == verb.i + 1 and verb.lemma in _WANTING and is_verb(verb)


def is_bound(preposition: Word, verb: Word) -> bool:
    return verb.lemma in words.BOUND_PREPOSITIONS.get(preposition.lemma, ()) and is_verb(verb)
