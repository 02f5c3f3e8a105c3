"""Where a cut would widen a claim: under a negation, a ban or a superlative."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.syntax import child, is_hyphen, is_set_off, is_verb

NEGATION_REACH = 3  # steps down the tree; one more for a prepositional phrase
BAN_REACH = 2

_SCOPE_WORDS = words.NEGATIONS | words.RESTRICTING | words.RANKING
_DEGREES = frozenset({"JJS", "JJR", "RBS"})


def is_denied_time(sentence: Sentence, time: Word) -> bool:
    """ "Trains will not run on Sunday" does not say that trains will not run."""
    verb = sentence.words[time.head]
    return child(sentence, verb, "neg") is not None and verb.tag == "VB"


def has_scope(sentence: Sentence) -> bool:
    """A quick test: in most sentences, nothing `narrows`."""
    return bool([w for w in sentence.words if w.lemma in _SCOPE_WORDS or w.tag in _DEGREES])


def narrows(sentence: Sentence, word: Word) -> bool:
    """Under a negation or a superlative, to drop a modifier is to claim more."""
    if is_set_off(sentence, word):
        return False
    head = sentence.words[word.head]
    if _is_ranked(sentence, head) and head.lemma not in words.ROUTINE_SOURCES:
        return True
    if word.tag == "PRP$" or (word.dep == "compound" and head.entity == "PERSON"):
        return False
    if (word.dep == "advcl" and word.tag != "VB") or (word.dep == "conj" and is_verb(word)):
        return False
    below = word
    for level in range(NEGATION_REACH + (word.dep == "prep")):
        above = sentence.words[below.head]
        if above is below or (level and below.dep in ("conj", "advcl", "relcl")):
            break
        if below.i > above.i and above.lemma in words.RESTRICTING and level < BAN_REACH:
            return True
        for dependent in sentence.children[above.i]:
            if (
                dependent.i < word.i
                and dependent.lemma in words.NEGATIONS
                and not is_hyphen(sentence, dependent.i + 1)
            ):
                return dependent.dep != "prep"
            if dependent.dep == "dobj" and dependent.i < word.i and _has_no(sentence, dependent):
                return True
        below = above
    return False


def _has_no(sentence: Sentence, noun: Word) -> bool:
    return any(word.lemma == "no" for word in sentence.children[noun.i])


def _is_superlative(sentence: Sentence, word: Word) -> bool:
    if word.tag == "JJS":
        return word.text != "latest"
    return word.i > 0 and sentence.words[word.i - 1].tag == "RBS"


def _is_ranked(sentence: Sentence, head: Word) -> bool:
    return head.tag in ("JJS", "JJR") or any(
        w.dep == "amod" and (w.lemma in words.RANKING or _is_superlative(sentence, w))
        for w in sentence.children[head.i]
    )
