"""Light edits of a title: stop after its first clause, and leave out words that only decorate.

These go by the surface, as the parser misreads many titles.
"""

from collections.abc import Iterator

from headlines.lexicon import DECORATIVE, IDIOMATIC, IDLE_WORDS, LIGHT_NOUNS, SPANS, is_ranking
from headlines.qualifiers import LIMITERS, RESTRICTING, SPEECH
from headlines.witness import Cut, Source
from headlines.wording import FUNCTION_TERMS, HEADLINESE, term_set
from newstext.english import word_set
from newstext.sentence import Word

MIN_CLAUSE_WORDS = 4
SPEAKER_WORDS = 5

_CIRCUMSTANCE = word_set("after amid despite following while but")
_SETTING = word_set("in at during")
_STOPS = word_set("; : . - -- – —")
_FINITE = word_set("VBZ VBP VBD MD")
_OPENS_DEPENDENT = term_set(
    "if when while as after before since because although though despite amid with in on at for to"
)
# "Even as", "named after": the link belongs with what stands before it.
_LEANS_ON_LINK = (
    FUNCTION_TERMS
    | SPEECH
    | term_set(
        """even only just shortly soon long right name look go goes went come came take took all
        nothing anything not"""
    )
)
_TAKES_AS = term_set("describe see view regard label cite name portray cast pick choose use serve")
_TAKES_PLACE = term_set("put place keep leave find found invest aim target result involve land")


def light_edits(source: Source) -> Iterator[str]:
    words = source.sentence.words
    spare = {word.i for word in words if _is_spare(source, word)}
    for end in clause_ends(source):
        yield source.sentence.render(range(end))
        if any(place < end for place in spare):
            yield source.sentence.render(place for place in range(end) if place not in spare)


def is_light_edit(cut: Cut) -> bool:
    """As "Port shuts" is of "Historic port shuts as gale nears"."""
    source, last = cut.source, max(cut.aligned)
    said = source.word_terms
    return (
        source.is_title
        and all(
            word.i in cut.aligned
            or HEADLINESE.issuperset(said[word.i])
            or _is_spare(source, word)
            or _is_before_surname(source, word, cut)
            for word in source.sentence.words[:last]
        )
        and any(end > last and not any(said[last + 1 : end]) for end in clause_ends(source))
    )


def clause_ends(source: Source) -> Iterator[int]:
    """The places of the words before which the title could stop."""
    words = source.sentence.words
    places = [place for place, own in enumerate(source.word_terms) if own]
    if not places:
        return
    yield len(words)
    if source.word_terms[places[0]][0] in _OPENS_DEPENDENT:
        return
    for word in words[places[0] + MIN_CLAUSE_WORDS : -1]:
        if word.space and _opens_next_part(source, word) and not _is_in_aside(words, word):
            last = max(place for place in places if place < word.i)
            leans = source.word_terms[last][-1] in _LEANS_ON_LINK or words[last].lemma in SPANS
            if not leans and _has_main_verb(source, words[places[0] + 1 : word.i]):
                yield word.i


def _is_spare(source: Source, word: Word) -> bool:
    words = source.sentence.words
    before, after = words[max(word.i - 1, 0)], words[min(word.i + 1, len(words) - 1)]
    if not word.space or (word.i and not before.space) or after.text in ("and", "or"):
        return False
    if word.tag == "RB" and word.text.endswith("ly") and after.tag == "JJ":
        return before.pos in ("VERB", "AUX") and LIMITERS.isdisjoint(source.word_terms[word.i])
    if word.text in IDLE_WORDS:
        return word.tag == "RB" and after.pos == "VERB"
    if after.pos in ("ADP", "PART"):
        return False  # "Ferries key to trade"
    is_adjective = word.dep == "amod" and not word.entity and before.pos not in ("ADV", "CCONJ")
    return is_adjective and word.text.lower() in DECORATIVE and before.lemma not in ("a", "an")


def _is_before_surname(source: Source, word: Word, cut: Cut) -> bool:
    """Whether it is a forename or rank, with no word of the same phrase left standing before it."""
    words = source.sentence.words
    run = word.i
    while run and run - 1 not in cut.aligned and words[run - 1].text.istitle():
        run -= 1
    is_first = not run or words[run - 1].pos in ("VERB", "ADP", "PUNCT", "CCONJ", "SCONJ")
    head = words[word.head]
    return is_first and word.dep == "compound" and word.text.istitle() and head.entity == "PERSON"


def _opens_next_part(source: Source, word: Word) -> bool:
    words = source.sentence.words
    following = words[word.i + 1]
    if word.text == ",":
        is_verb = following.tag in ("VBZ", "VBG") and following.text.islower()
        return is_verb or following.text in ("as", "but", "after", "despite")
    if word.text == "as":
        is_clause = following.tag == "VBN" or any(w.tag in _FINITE for w in words[word.i + 2 :])
        return is_clause and not any(map(_TAKES_AS.intersection, source.word_terms[: word.i]))
    if word.text in _STOPS - {";", "."}:  # a few words with no verb may name the speaker
        rest = words[word.i + 1 :]
        is_quotation = following.text in "'‘\"“"
        return (
            is_quotation or len(rest) > SPEAKER_WORDS or any(w.pos in ("VERB", "AUX") for w in rest)
        )
    if word.text in _SETTING:
        return _is_mere_setting(source, word)
    return (
        word.text in _STOPS
        or word.text in _CIRCUMSTANCE
        or (word.text, following.text) == ("ahead", "of")
    )


def _is_mere_setting(source: Source, link: Word) -> bool:
    """ "... at harbour rally", where nothing before it hangs on the place or time."""
    words = source.sentence.words
    before, after = words[: link.i], words[link.i + 1 :]
    return (
        before[-1].pos in ("NOUN", "PROPN")
        and before[-1].lemma not in LIGHT_NOUNS | IDIOMATIC
        and not any(map(is_ranking, words))
        and not any(map((RESTRICTING | _TAKES_PLACE).intersection, source.word_terms[: link.i]))
        and after[0].lemma not in IDIOMATIC
        and not any(w.pos in ("VERB", "AUX", "SCONJ") for w in after)
    )


def _is_in_aside(words: tuple[Word, ...], word: Word) -> bool:
    """ "Ana Roe, hurt after fall, speaks": the commas pair up around this word."""
    commas = [w.i for w in words if w.text == ","]
    return sum(place < word.i for place in commas) % 2 == 1 and commas[-1] >= word.i


def _has_main_verb(source: Source, words: tuple[Word, ...]) -> bool:
    if any(word.tag in ("WP", "WDT") or word.text in _STOPS - {"-"} for word in words):
        return False  # "Man who fled after crash is held": the main verb is yet to come
    return any(
        word.tag in _FINITE - {"VBD"}
        or (word.dep == "ROOT" and word.pos == "VERB")
        or _is_mistaken_verb(source, word)
        for word in words
    )


def _is_mistaken_verb(source: Source, word: Word) -> bool:
    """Taken for a plural, but it stands between two nouns and other articles have it as a verb."""
    before, after = source.sentence.words[word.i - 1], source.sentence.words[word.i + 1]
    return (
        word.tag == "NNS"
        and before.tag in ("NN", "NNP")
        and (before.tag == "NNP" or after.pos in ("NOUN", "PROPN", "ADJ"))
        and source.story_verbs.issuperset(source.word_terms[word.i])
    )
