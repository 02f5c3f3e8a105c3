"""Where a title's first clause ends. It goes by the surface, as the parser misreads many titles."""

from headlines.qualifiers import SPEECH
from headlines.witness import Cut, Source
from headlines.wording import FUNCTION_TERMS, HEADLINESE, term_set, word_set
from newstext.sentence import Word

MIN_CLAUSE_WORDS = 4

_CIRCUMSTANCE = word_set("after amid despite following ahead while but")
_STOPS = word_set("; : . - -- – —")
_OPENS_DEPENDENT = term_set(
    "if when while as after before since because although though despite amid with in on at for to"
)
# "An hour after", "named after", "even as": the link belongs with what stands before it.
_LEANS_ON_LINK = (
    FUNCTION_TERMS
    | SPEECH
    | term_set(
        """minute hour day week month year decade moment even only just shortly soon long right name
    look go goes went come came take took all nothing anything move push forge not"""
    )
)
_TAKES_AS = term_set("describe see view regard label cite name portray cast pick choose use serve")


def is_opening_clause(cut: Cut) -> bool:
    """Whether the cut is a title's whole first clause: "Port shuts" of "Port shuts as gale nears"."""
    source, last = cut.source, max(cut.aligned)
    is_whole = all(
        i in cut.aligned or HEADLINESE.issuperset(source.word_terms[i]) for i in range(last)
    )
    return (
        source.is_title
        and is_whole
        and any(
            end > last and not any(source.word_terms[last + 1 : end]) for end in clause_ends(source)
        )
    )


def clause_ends(source: Source) -> list[int]:
    """The places of the words before which the title could stop."""
    words, word_terms = source.sentence.words, source.word_terms
    said = [term for own in word_terms for term in own]
    if not said or said[0] in _OPENS_DEPENDENT:
        return []
    ends = [len(words)]
    for word in words[MIN_CLAUSE_WORDS:-1]:
        before = [term for own in word_terms[: word.i] for term in own]
        if before and before[-1] not in _LEANS_ON_LINK and _has_verb(source, words[1 : word.i]):
            if _opens_next_part(source, word) and not (
                word.text == "as" and _TAKES_AS.intersection(before)
            ):
                ends.append(word.i)
    return ends


def _opens_next_part(source: Source, word: Word) -> bool:
    words = source.sentence.words
    following = words[word.i + 1]
    if not word.space:
        return False
    if word.text == ",":
        is_verb = following.tag in ("VBZ", "VBG") and following.text.islower()
        return is_verb and not any(w.text == "," for w in words[: word.i])
    if word.text == "as":
        return any(w.tag in ("VBZ", "VBP") for w in words[word.i + 2 :])
    return word.text in _STOPS or word.text in _CIRCUMSTANCE


def _has_verb(source: Source, words: tuple[Word, ...]) -> bool:
    if any(word.tag in ("WP", "WDT") or word.text in _STOPS - {"-"} for word in words):
        return False  # "Man who fled after crash is held": the main verb is yet to come
    return any(
        word.tag in ("VBZ", "VBP", "MD") or word.dep == "ROOT" and word.pos == "VERB"
        for word in words
    )
