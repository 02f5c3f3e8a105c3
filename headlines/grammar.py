"""Whether a cut still reads as English: a whole clause, with nothing left dangling."""

import re
from itertools import pairwise

from headlines.evidence import Evidence
from headlines.lexicon import LIGHT_NOUNS, SUBJECTS
from headlines.openings import is_light_edit
from headlines.seams import OPENS_PHRASE, Seams
from headlines.witness import Cut
from headlines.wording import FUNCTION_TERMS, LINKS, term_set, terms, tokens
from newstext.english import word_set
from newstext.sentence import Word

MIN_CONTENT_TERMS = 4

_NEEDS_MORE = LINKS | term_set("a an the his her its their not no until since")
_POINTING = word_set("this these those such another other both")
_CIRCUMSTANCES = word_set("after amid following despite during")
_ON_THE = word_set("line run rise way brink verge table move")
_UNFINISHED = re.compile(
    r"\b(?:is|are|was|were|be|not|just|twice) (?:as|so) [a-z]+$"
    r"|\b(?:says|said) (?:of|on|about) [^:,]*$"
    r"|^[^:,]* (?:says|said|confirms|warns|reveals|announces|sparked|prompted|caused)$"
)
_TITLED_BY = 2  # titles that must use a noun for a lead's "the ..." to be clear by itself


def is_grammatical(text: str, cut: Cut, seams: Seams, evidence: Evidence) -> bool:
    wording = terms(text)
    if len(set(wording) - FUNCTION_TERMS) < MIN_CONTENT_TERMS or wording[-1] in _NEEDS_MORE:
        return False
    if _loses_small_word(text, cut) or _loses_punctuation(text, cut):
        return False
    if _UNFINISHED.search(text) or _runs_figures_together(text, cut):
        return False
    if is_light_edit(cut):
        return True
    if _strands_pronoun(cut) or _dangles(cut) or _empties_noun(cut):
        return False
    return _is_clause(text, cut, evidence) and seams.are_clean(cut)


def _runs_figures_together(text: str, cut: Cut) -> bool:
    """ "Two 15-year-olds" as "2 15-year-olds"."""
    return any(pair not in cut.source.sentence.text for pair in re.findall(r"\d \d", text))


def _is_clause(text: str, cut: Cut, evidence: Evidence) -> bool:
    """A subject that stands by itself, and a verb that agrees with it."""
    sentence, top = cut.source.sentence, cut.tops[0]
    subjects = [w for w in sentence.children[top.i] if w.dep in SUBJECTS and w.i in cut.kept]
    if top.pos not in ("VERB", "AUX") or not subjects or subjects[0].pos == "PRON":
        return False
    subject = subjects[0]
    if top.tag == "VBG" and any(w.tag == "VBD" for w in sentence.children[top.i]):
        return False  # "was walking" is the background to the news
    if not cut.source.is_title and any(sentence.words[i].lemma == "when" for i in cut.aligned):
        return False  # the two tenses would no longer agree
    if sentence.words[min(cut.aligned)].text.lower() in _POINTING | OPENS_PHRASE:
        return False
    below = sentence.children[subject.i]
    if not cut.source.is_title and subject.pos == "NOUN" and below and below[0].lemma == "the":
        uses = sum(
            not set(terms(subject.text)).isdisjoint(report.title_terms)
            for report in evidence.reports
        )
        if uses < _TITLED_BY and not any(word.entity and word.i in cut.kept for word in below):
            return False  # "The singer, 62, ..."
    # A past tense that became a plural present, after what looks like a singular subject.
    before = sentence.words[max((i for i in cut.aligned if i < top.i), default=0)]
    made_plural = top.tag == "VBD" and top.lemma != top.text and top.lemma in tokens(text)
    is_compound = not before.entity and all(w.i < subject.i for w in below) and before != subject
    return not (made_plural and before.tag == "NN" and (is_compound or before == subject))


def _dangles(cut: Cut) -> bool:
    """Whether the last word waits for more: "casts Roe as king and Poe", "man who was"."""
    sentence = cut.source.sentence
    last = sentence.words[max(cut.aligned)]
    rest = [w for w in sentence.words[last.i + 1 :] if cut.source.word_terms[w.i]]
    if not rest:
        return False
    if last.tag == "VBG" or (last.dep == "conj" and rest[0].text in ("as", "for", "to")):
        return True
    if last.dep == "amod" and last.head > last.i:
        return True  # "is a loud[, slow ferry]"
    if last.pos == "VERB":
        is_relative = any(sentence.words[place].tag in ("WP", "WDT") for place in cut.aligned)
        goes_on = last.i + 1 == rest[0].i or rest[0].pos == "VERB"
        is_inner = last not in cut.tops and last.dep != "advcl"
        return is_relative or (is_inner and goes_on and rest[0].text not in _CIRCUMSTANCES)
    # In a title, the comma may stand for "and".
    is_listed = sentence.words[last.i + 1].text == "," and rest[0].pos in ("NOUN", "PROPN")
    return cut.source.is_title and last.pos == "NOUN" and is_listed


def _empties_noun(cut: Cut) -> bool:
    """ "Council passes bill" says nothing."""
    sentence = cut.source.sentence
    return any(
        word.i in cut.aligned
        and word.lemma in LIGHT_NOUNS
        and word.pos == "NOUN"
        and word.dep not in SUBJECTS | {"compound"}
        and not any(w.i in cut.aligned for w in (following, *sentence.children[word.i]))
        and following.pos != "PUNCT"
        and following.text not in _CIRCUMSTANCES
        for word, following in pairwise(sentence.words)
    )


def _strands_pronoun(cut: Cut) -> bool:
    """Whether "his" or "them" stays while what it may point to has gone."""
    words = cut.source.sentence.words
    pronouns = [place for place in cut.aligned if words[place].tag in ("PRP", "PRP$")]
    return any(words[place].lemma in ("they", "them") for place in pronouns) or any(
        word.pos in ("NOUN", "PROPN") and word.dep in ("pobj", "dobj", "poss", "conj")
        for word in words[: max(pronouns, default=0)]
        if word.i not in cut.kept and word.entity != "DATE"
    )


def _loses_small_word(text: str, cut: Cut) -> bool:
    """Headlines drop "the" and "is", but not from "to be named", "was driving" or a name."""
    words, written = cut.source.sentence.words, text.replace("’", "'")
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if after.i not in cut.aligned or before.i not in cut.kept:
            continue
        is_needed = (
            (word.text == "be" and before.text == "to")
            or (word.text in ("was", "were") and after.tag == "VBG")
            or (word.text in ("a", "an", "the") and _holds_apart(words, word, text))
        )
        if is_needed and f"{word.text} {after.text}" not in written:
            return True
    return False


def _holds_apart(words: tuple[Word, ...], article: Word, text: str) -> bool:
    """ "Pays drivers a bonus", "Orrin the Bold", "is not a drill", "one of the judges"."""
    before, after = words[article.i - 1], words[article.i + 1]
    if before.pos in ("NOUN", "PROPN") or (
        before.i and before.text.istitle() and after.text.istitle()
    ):
        return True
    if article.text == "the":
        first = words[before.i - 1]
        is_name = before.i > 1 and first.text.istitle() and after.text.istitle()
        is_idiom = before.text == "on" and after.text in _ON_THE
        return is_idiom or (before.text == "of" and (first.tag == "CD" or is_name))
    return before.lemma == "not" or (before.lemma == "be" and before.text in tokens(text))


def _loses_punctuation(text: str, cut: Cut) -> bool:
    """In a title a comma often stands for "and", and a colon for "says"."""
    words, kept = cut.source.sentence.words, sorted(cut.aligned)
    marks = word_set(", : ; ' ’ - – —" if cut.source.is_title else "' ’")
    unspaced = text.replace(" ", "").casefold()
    for left, right in pairwise(kept):
        between = [word for word in words[left + 1 : right] if word.text in marks]
        if words[right].text in _CIRCUMSTANCES and [word.text for word in between] == [","]:
            continue
        is_next_verb = words[right].tag == "VBZ" and words[right].dep != "ROOT"
        if between == [words[left + 1]] or (is_next_verb and between == [words[right - 1]]):
            marked = words[left].text[-2:] + between[0].text.replace("’", "'")
            if marked.casefold() not in unspaced:
                return True
    return False
