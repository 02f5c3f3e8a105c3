"""ApplyHeuristics: which words a grammatical, truthful part of a sentence cannot do without.

Sets of words are integers, with bit i for the word at place i.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from heady import vocabulary
from heady.adjuncts import is_optional, is_unwanted
from heady.vocabulary import BREAKS, HEDGES, MODIFIERS, SUBJECTS, VERBS
from newstext.sentence import Sentence, Word


@dataclass(frozen=True, slots=True)
class Clause:
    sentence: Sentence
    root: Word  # the main verb, if there is one
    is_title: bool
    is_sound: bool  # parsed as one verb with a subject; if not, it is kept whole
    needs: tuple[int, ...]  # by place: the words kept whenever this one is; 0 if it never is
    paths: tuple[int, ...]  # by place: the words from it up to the top of the tree


def places_in(words: int) -> Iterator[int]:
    while words:
        lowest = words & -words
        yield lowest.bit_length() - 1
        words ^= lowest


def span(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def main_clause(sentence: Sentence, is_title: bool) -> Clause | None:
    """The sentence's statement, or None if it makes none that could stand as a headline."""
    words = sentence.words
    if not words or not _is_statement(words):
        return None
    order = list(sentence.roots)
    for word in order:
        order.extend(sentence.children[word.i])
    verbs = (word for word in order if word.pos in VERBS and word.dep not in ("amod", "compound"))
    root = next(verbs, order[0])
    subjects = [word for word in sentence.children[root.i] if word.dep in SUBJECTS]
    if any(
        word.text.lower() in vocabulary.POINTING and not word.text.isupper() for word in subjects
    ):
        return None
    marks = [word.i for word in words if word.text in vocabulary.QUOTES and word.tag != "POS"]
    is_sound = bool(subjects) and len(marks) % 2 == 0 and _is_one_clause(sentence, root)
    if not is_sound and not is_title:
        return None
    paths = [0] * len(words)
    for word in order:
        paths[word.i] = paths[word.head] | 1 << word.i
    needs = (
        _needs(sentence, order, marks, is_title) if is_sound else [span(0, len(words))] * len(words)
    )
    return Clause(sentence, root, is_title, is_sound, tuple(needs), tuple(paths))


def _is_statement(words: tuple[Word, ...]) -> bool:
    """Not a question, a teaser, a fragment, or someone speaking for themselves."""
    opens = True
    for word in words:
        if (
            (opens and word.text.lower() in vocabulary.TEASERS)
            or word.text in ("?", "!", "|", "…", "...")
            or (word.lemma in vocabulary.PERSONAL and word.pos == "PRON" and word.text != "US")
        ):
            return False
        opens = word.text in BREAKS and word.space
    return True


def _is_one_clause(sentence: Sentence, root: Word) -> bool:
    links = {word.dep for word in sentence.children[root.i]}
    return (
        root.pos in VERBS
        and sentence.roots == (root,)
        and ("conj" not in links or "cc" in links)  # else the parser mistook the main verb
        and not any(word.text in BREAKS and word.space for word in sentence.words)
    )


def _needs(sentence: Sentence, order: list[Word], marks: list[int], is_title: bool) -> list[int]:
    words = sentence.words
    below = [1 << word.i for word in words]  # each word with its obligatory dependents
    hedged = [word.lemma in HEDGES or word.text.lower() in HEDGES for word in words]
    unwanted = sum(1 << mark for mark in marks)  # they come with what they quote
    conjuncts: dict[int, int] = {}
    for word in reversed(order[1:]):
        if word.entity == "PERSON":
            _join_titles(word, sentence, below)
        is_hedge = hedged[word.i] and word.dep not in ("relcl", "appos")
        hedged[word.head] |= is_hedge
        if word.i in marks or (not is_title and not is_hedge and is_unwanted(word, sentence)):
            unwanted |= 1 << word.i
        elif word.dep == "cc" and (conjunct := _conjunct(word, sentence)):
            conjuncts[word.i] = conjunct.i
            below[conjunct.i] |= 1 << word.i
            if below[word.head] >> conjunct.i & 1 or word.lemma != "and":
                below[word.head] |= below[conjunct.i]
        elif is_hedge or not is_optional(word, sentence, is_title):
            below[word.head] |= below[word.i]
    needs = [0] * len(words)
    needs[order[0].i] = below[order[0].i]
    for word in order[1:]:
        if needs[word.head] and not unwanted >> word.i & 1:
            needs[word.i] = needs[word.head] | below[conjuncts.get(word.i, word.i)]
    for start, end in zip(marks[::2], marks[1::2], strict=True):
        needs = _with_whole_quotation(needs, start, end + 1)
    return needs


def _join_titles(name: Word, sentence: Sentence, below: list[int]) -> None:
    """All of "Vice President" or none of it, however the parser attached the two words."""
    titles = [w.i for w in sentence.children[name.i] if w.dep in MODIFIERS and w.entity != "PERSON"]
    together = sum(below[place] for place in titles)
    for place in titles:
        below[place] = together
    if below[name.i] & together:
        below[name.i] |= together


def _conjunct(conjunction: Word, sentence: Sentence) -> Word | None:
    siblings = sentence.children[conjunction.head]
    return next((word for word in siblings if word.dep == "conj" and word.i > conjunction.i), None)


def _with_whole_quotation(needs: list[int], start: int, end: int) -> list[int]:
    whole = quotation = span(start, end)
    for needed in needs[start:end]:
        whole |= needed
    return [needed | whole if needed & quotation else needed for needed in needs]
