"""Hedge Trimmer's first step: choose the main clause and drop the attribution."""

from typing import NamedTuple

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.meaning import needs_attribution
from topiary.repairs import NEXT_SENTENCE
from topiary.style import Style
from topiary.syntax import child, first_place, is_break, is_verb, last_place, subject_of


class Clause(NamedTuple):
    top: Word
    dropped: frozenset[int] = frozenset()  # the heads of phrases that go with the attribution


def main_clause(sentence: Sentence, style: Style) -> Clause | None:
    """ "Ferries have stopped, officials said" -> "Ferries have stopped"."""
    if not sentence:
        return None
    top = sentence.roots[0]
    while (statement := _statement(sentence, top, style)) is not None:
        top = statement
    later = [w for w in sentence.children[sentence.roots[0].i] if w.dep == NEXT_SENTENCE]
    if (
        not style.paper
        and later
        and any(map(_denies, sentence.words[first_place(sentence, later[0]) :]))
    ):
        return None
    dropped = {word.i for word in sentence.children[top.i] if _is_spare(sentence, word, style)}
    return Clause(top, frozenset(dropped))


def phrase_as_clause(sentence: Sentence, top: int, without: frozenset[int] = frozenset()) -> Clause:
    dropped = (
        word.i
        for word in sentence.children[top]
        if (word.dep == "mark" and word.lemma == "that") or word.dep == NEXT_SENTENCE
    )
    return Clause(sentence.words[top], without.union(dropped))


def _denies(word: Word) -> bool:
    return word.lemma in words.DENIALS


def _qualifies(word: Word) -> bool:
    lemma = word.lemma
    return lemma in words.REPORTING or lemma in words.DENIALS or lemma in words.NEGATIONS


def _statement(sentence: Sentence, verb: Word, style: Style) -> Word | None:
    """The clause that this verb merely reports, or that a semicolon joins to it."""
    clause = child(sentence, verb, "ccomp")
    if clause is None or not is_verb(clause) or subject_of(sentence, clause) is None:
        return None
    if verb.lemma not in words.REPORTING:
        end = last_place(sentence, clause) + 1
        joined = (
            end < verb.i and is_break(sentence.words[end]) and sentence.words[end].text not in ",:"
        )
        return clause if joined and not any(map(_qualifies, sentence.words[end:])) else None
    if style.paper:
        subject = subject_of(sentence, clause)
        return None if subject and subject.tag == "PRP" and clause.i > verb.i else clause
    if verb.lemma not in words.NEUTRAL_REPORTING or child(sentence, verb, "neg"):
        return None
    if any(word.tag == "MD" for word in sentence.children[verb.i]):
        return None
    return None if needs_attribution(sentence, subject_of(sentence, verb), clause) else clause


def _is_spare(sentence: Sentence, word: Word, style: Style) -> bool:
    """A second sentence, a leading "that" or "But", or a routine "according to"."""
    top = sentence.words[word.head]
    if word.dep == NEXT_SENTENCE:
        return True
    if word.dep in ("mark", "cc"):
        return word.i < top.i and word.lemma in ("that", "but", "and")
    if word.text.lower() != "according":
        return False
    source = child(sentence, child(sentence, word, "prep") or word, "pobj")
    return style.paper or not needs_attribution(sentence, source, top)
