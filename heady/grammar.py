"""ApplyHeuristics: which words a grammatical, truthful part of a sentence cannot do without.

Sets of words are integers, with bit i for the word at place i.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from newstext.sentence import Sentence, Word

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
OBJECTS = frozenset({"dobj", "attr", "acomp", "oprd", "xcomp", "ccomp"})
VERBS = frozenset({"VERB", "AUX"})

# Words that limit a claim. A phrase that holds one is never cut.
_HEDGES = frozenset(
    """alleged allegedly apparent apparently possible possibly potential potentially probable
    probably likely unlikely reported reportedly suspected supposed purported rumoured rumored
    fake false falsely hoax former would-be attempted proposed planned failed mock nearly almost
    if unless until whether accord according accuse claim allege suspicion not no never without
    but""".split()
)
_LOOSE_PREPOSITIONS = frozenset(
    "in on at over after during amid following despite ahead since near across including".split()
)
_EMPTY_ADVERBS = frozenset("also just now officially finally recently already currently".split())
_DAYS = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday today yesterday tonight
    tomorrow""".split()
)
_PERSONAL = frozenset("i we you me us my our your".split())
_POINTING = frozenset("he she it they this that these those here his her its their".split())
_QUESTIONS = frozenset("how why what who when where which".split())
_QUOTES = frozenset("'\"‘’“”")


@dataclass(frozen=True, slots=True)
class Clause:
    sentence: Sentence
    root: Word
    is_title: bool
    is_sound: bool  # parsed as a verb with a subject, so that parts of it can be trusted
    needs: tuple[int, ...]  # by place: the words kept whenever this one is; 0 if it never is
    paths: tuple[int, ...]  # by place: the words from it up to the root


def places_in(words: int) -> Iterator[int]:
    while words:
        lowest = words & -words
        yield lowest.bit_length() - 1
        words ^= lowest


def main_clause(sentence: Sentence, is_title: bool) -> Clause | None:
    """The sentence's statement, or None if it makes none that could stand as a headline."""
    if not sentence.words or not _is_statement(sentence):
        return None
    root = max(sentence.roots, key=lambda word: word.pos in VERBS)
    subjects = [word for word in sentence.children[root.i] if word.dep in SUBJECTS]
    if any(word.text.lower() in _POINTING for word in subjects):
        return None
    is_sound = bool(subjects) and root.pos in VERBS and len(sentence.roots) == 1
    if not is_sound and not is_title:
        return None
    is_sound = is_sound and not (is_title and any(w.tag == ":" for w in sentence.words))
    order = [word for top in sentence.roots for word in _downwards(sentence, top)]
    paths = [0] * len(sentence)
    for word in order:
        paths[word.i] = paths[word.head] | 1 << word.i
    if is_sound:
        needs = _needs(sentence, order, is_title)
    else:
        needs = [(1 << len(sentence)) - 1] * len(sentence)
    return Clause(sentence, root, is_title, is_sound, tuple(needs), tuple(paths))


def _is_statement(sentence: Sentence) -> bool:
    words = sentence.words
    return words[0].lemma not in _QUESTIONS and not any(
        word.text in ("?", "!", "|", "…", "...") or (word.lemma in _PERSONAL and word.text != "US")
        for word in words
    )


def _downwards(sentence: Sentence, top: Word) -> list[Word]:
    order = [top]
    for word in order:
        order.extend(sentence.children[word.i])
    return order


def _needs(sentence: Sentence, order: list[Word], is_title: bool) -> list[int]:
    words = sentence.words
    below = [1 << word.i for word in words]  # each word with its obligatory dependents
    hedged = [word.lemma in _HEDGES or word.text.lower() in _HEDGES for word in words]
    quoted = _quoted(words)
    unwanted = 0
    for word in reversed(order[1:]):
        hedged[word.head] |= hedged[word.i] and word.dep not in ("relcl", "appos")
        if _is_day(word, sentence) or (word.dep == "advmod" and word.lemma in _EMPTY_ADVERBS):
            unwanted |= 1 << word.i
        elif word.dep == "cc":
            for conjunct in sentence.children[word.head]:
                if conjunct.dep == "conj" and conjunct.i > word.i:
                    below[conjunct.i] |= 1 << word.i
                    if below[word.head] >> conjunct.i & 1:
                        below[word.head] |= 1 << word.i
            if word.lemma == "but" or word.i < word.head:
                below[word.head] |= 1 << word.i
        elif (
            (hedged[word.i] and word.dep not in ("relcl", "appos"))
            or (quoted >> word.i & quoted >> word.head & 1)
            or not _is_optional(word, sentence, is_title)
        ):
            below[word.head] |= below[word.i]
    needs = [0] * len(words)
    needs[order[0].i] = below[order[0].i]
    for word in order[1:]:
        if needs[word.head] and not unwanted >> word.i & 1:
            needs[word.i] = needs[word.head] | below[word.i]
    return needs


def _quoted(words: tuple[Word, ...]) -> int:
    marks = [word.i for word in words if word.text in _QUOTES and word.tag != "POS"]
    return sum(
        (2 << end) - (1 << start) for start, end in zip(marks[::2], marks[1::2], strict=False)
    )


def _is_day(word: Word, sentence: Sentence) -> bool:
    """ "On Tuesday" and "yesterday" go stale, and the story has a date of its own."""
    if word.dep == "prep" and word.lemma == "on":
        return any(_names_day(child, sentence) for child in sentence.children[word.i])
    return word.dep == "npadvmod" and _names_day(word, sentence)


def _names_day(word: Word, sentence: Sentence) -> bool:
    return word.lemma in _DAYS or any(child.lemma in _DAYS for child in sentence.children[word.i])


def _is_optional(word: Word, sentence: Sentence, is_title: bool) -> bool:
    """Whether the word's phrase can go while its head stays."""
    words, dep = sentence.words, word.dep
    head = words[word.head]
    if dep == "punct":
        return word.tag in (",", ".", ":")
    if (word.entity and word.entity == head.entity and dep != "conj") or _is_hyphenated(
        word, words
    ):
        return dep == "appos" and words[word.i - 1].tag == ","
    if dep in ("compound", "amod", "nmod"):
        return head.entity == "PERSON" and not is_title
    if dep == "prep":
        return _is_adjunct(word, head, sentence)
    if dep == "advcl":
        return _is_subordinate(word, head, sentence)
    if dep in ("relcl", "acl", "appos"):
        first = sentence.subtree(word.i)[0]
        return first > 0 and words[first - 1].tag == "," and not (is_title and word.pos != "NUM")
    if dep == "conj":
        return head.pos in VERBS and word.pos in VERBS and _is_complete(head, word, sentence)
    return dep == "npadvmod" and word.entity in ("DATE", "TIME") and not is_title


def _is_hyphenated(word: Word, words: tuple[Word, ...]) -> bool:
    return any(other.tag == "HYPH" for other in words[max(word.i - 1, 0) : word.i + 2])


def _is_adjunct(preposition: Word, head: Word, sentence: Sentence) -> bool:
    if preposition.i < head.i:
        return True
    if preposition.lemma not in _LOOSE_PREPOSITIONS:
        return False
    if preposition.lemma in ("after", "during", "amid", "following", "despite", "including"):
        return head.lemma not in ("be", "come")
    if head.pos in VERBS:
        return _is_complete(head, preposition, sentence) and head.lemma not in ("put", "place")
    return head.pos in ("NOUN", "PROPN") and preposition.lemma in ("in", "at", "near", "across")


def _is_subordinate(verb: Word, head: Word, sentence: Sentence) -> bool:
    """A clause of time or cause, or one set off by a comma."""
    first = sentence.words[sentence.subtree(verb.i)[0]]
    if first.lemma in ("after", "as", "while", "when", "because", "before"):
        return head.lemma not in ("be", "come")
    return verb.tag == "VBG" and first.i > 0 and sentence.words[first.i - 1].tag == ","


def _is_complete(verb: Word, before: Word, sentence: Sentence) -> bool:
    """Whether the verb has a complement to the left of this word."""
    return any(
        verb.i < word.i < before.i and (word.dep in OBJECTS or word.dep in ("prep", "agent"))
        for word in sentence.children[verb.i]
    )
