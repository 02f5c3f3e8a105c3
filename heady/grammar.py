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
_STANCES = frozenset(
    """will would may might could should deny denies denied reject rejects dismiss dismisses rumour
    rumor consider plan threaten refuse fail cancel postpone off""".split()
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
_TEASERS = frozenset("how why what when where which here see watch meet inside everything".split())
_BREAKS = frozenset(":;–—-") | {"--"}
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


def is_qualifier(word: str) -> bool:
    return word in _HEDGES or word in _STANCES


def main_clause(sentence: Sentence, is_title: bool) -> Clause | None:
    """The sentence's statement, or None if it makes none that could stand as a headline."""
    if not sentence.words or not _is_statement(sentence):
        return None
    order = [word for top in sentence.roots for word in _downwards(sentence, top)]
    verbs = [word for word in order if word.pos in VERBS and word.dep not in ("amod", "compound")]
    root = verbs[0] if verbs else order[0]
    subjects = [word for word in sentence.children[root.i] if word.dep in SUBJECTS]
    if any(word.text.lower() in _POINTING for word in subjects):
        return None
    is_sound = bool(subjects and verbs) and sentence.roots == (root,)
    is_sound = is_sound and not any(word.text in _BREAKS and word.space for word in sentence.words)
    if not is_sound and not is_title:
        return None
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
    openers = [words[0], *(word for word in words[1:] if words[word.i - 1].text in _BREAKS)]
    return not any(word.text.lower() in _TEASERS for word in openers) and not any(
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
        elif word.dep == "cc" and (conjunct := _conjunct(word, sentence)):
            below[conjunct.i] |= 1 << word.i
            if below[word.head] >> conjunct.i & 1 or word.lemma != "and":
                below[word.head] |= below[conjunct.i]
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


def _conjunct(conjunction: Word, sentence: Sentence) -> Word | None:
    siblings = sentence.children[conjunction.head]
    return next((word for word in siblings if word.dep == "conj" and word.i > conjunction.i), None)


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
    if is_title and dep != "punct" and not _is_at_edge(word, sentence):
        return False
    if dep == "punct":
        return word.tag == "," or (word.text == "." and word.i == len(words) - 1)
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


def _is_at_edge(word: Word, sentence: Sentence) -> bool:
    """Titles parse too badly to be cut in the middle, except for an age."""
    if word.dep == "appos" and word.pos == "NUM":
        return True
    after = sentence.words[sentence.subtree(word.i)[-1] + 1 :]
    return word.i > word.head and all(other.pos == "PUNCT" for other in after)


def _is_hyphenated(word: Word, words: tuple[Word, ...]) -> bool:
    return any(other.tag == "HYPH" for other in words[max(word.i - 1, 0) : word.i + 2])


def _is_adjunct(preposition: Word, head: Word, sentence: Sentence) -> bool:
    if preposition.i < head.i:
        return True
    if preposition.lemma not in _LOOSE_PREPOSITIONS:
        return False
    if preposition.lemma in ("after", "during", "amid", "following", "despite", "including"):
        return head.lemma not in ("be", "come")
    if preposition.lemma in ("in", "on", "at") and not any(
        word.entity for word in sentence.children[preposition.i]
    ):
        return False  # "held in contempt", "set on fire": only a place or time is sure to be spare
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
