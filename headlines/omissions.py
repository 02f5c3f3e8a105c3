"""Whether the words left out of a sentence change what it says.

This guards every generator alike, and shares no rule with any of them.
"""

import re
from collections.abc import Set

from headlines.lexicon import IDIOMATIC, SUBJECTS, is_ranking
from headlines.openings import is_light_edit
from headlines.qualifiers import HEARSAY, NEGATIONS, QUALIFIERS, RESTRICTING, SPEECH
from headlines.style import clean_title, quotations
from headlines.witness import Cut, Source
from headlines.wording import FUNCTION_TERMS, term_set, terms, word_set
from newstext.sentence import Sentence, Word
from topiary.vocabulary import NEAR_TIMES

_ARGUMENTS = SUBJECTS | word_set("dobj attr acomp oprd dative pobj pcomp xcomp ccomp prt poss")
_LIMITERS = QUALIFIERS | term_set(
    """former ex deputy vice acting interim shadow assistant least than about around roughly almost
    some few most half only partly partial temporary briefly first last other anti non pro mock
    wrongly accidentally involuntary future draft tentative preliminary opposition rebel until
    fatally"""
)
_BOUNDS = term_set("from for without under to")
_SPANS_RANK = term_set("in since for of")
_RETRACTING = term_set("false untrue hoax fake debunk unfounded unconfirmed retract rumor rumour")
_POPULATIONS = word_set(
    """people user customer resident citizen worker employee student child woman man adult voter
    driver patient migrant subscriber passenger traveler traveller household family teen minor"""
)
_SIDES = word_set("GPE NORP LOC ORG")
_NEUTRAL_SPEECH = word_set("say tell announce confirm report")
_SPEAKER_LAST = re.compile(
    r"(?:[,'’\"”] (?:[\w.'’-]+ ){0,5}(says?|said|claims?|warns?|alleges?|finds?|shows?|suggests?)"
    r"(?: [\w.'’-]+){0,4}|(?::| [-–—]) (?:[\w.'’-]+ ){0,2}([\w'’-]+))\.?$",
    re.IGNORECASE,
)
_SPEAKER_FIRST = re.compile(r"((?:[\w.'’-]+ ){0,3}[\w.'’-]+): ")
_SUBJECT_MATTER = re.compile(
    r"(?:\d{4}|war|crisis|conflict|riots?|protests?|shooting|stabbing|crash|fires?|floods?|storm"
    r"|attacks?|trial|case|inquiry|elections?|strikes?|earthquake|explosion|disaster|live|latest"
    r"|news|updates?|watch|video|breaking|exclusive|revealed|photos|pictured|briefing|ceiling)$",
    re.IGNORECASE,
)


def omission_fault(text: str, cut: Cut, is_common_ground: bool) -> str | None:
    """`is_common_ground`: another article says the same in its own voice, with no speaker."""
    source, sentence, kept, tops = cut.source, cut.source.sentence, cut.kept, cut.tops
    if _loses_quotation(text, sentence):
        return "attribution"
    if source.is_title and not is_common_ground and _loses_speaker(text, sentence):
        return "attribution"
    if any(map(_RETRACTING.intersection, source.word_terms[max(kept) + 1 :])):
        return "negation"
    if _leaves_claim_open(cut):
        return "scope"
    if is_light_edit(cut):
        return None
    if len(tops) != 1:
        return "roles"
    losses = (loss(source, w) for w in sentence.words if w.i not in kept and w.head in kept)
    return _frame_fault(source, tops[0], kept, is_common_ground) or next(filter(None, losses), None)


def _leaves_claim_open(cut: Cut) -> bool:
    """ "Bans minors [from betting]", "worst flood [in years]": wherever the parser hung the rest."""
    said = cut.source.word_terms
    following = [term for own in said[max(cut.aligned) + 1 :] for term in own][:1]
    words = (cut.source.sentence.words[place] for place in cut.aligned)
    if _SPANS_RANK.issuperset(following or [""]) and any(map(is_ranking, words)):
        return True
    return _BOUNDS.issuperset(following or [""]) and any(
        RESTRICTING.intersection(said[place]) for place in cut.aligned
    )


def _frame_fault(source: Source, top: Word, kept: Set[int], is_common_ground: bool) -> str | None:
    """A clause taken from inside another is a fact only if the outer one makes it so."""
    sentence = source.sentence
    before = {t for own in source.word_terms[: min(kept)] for t in own}
    if top.head == top.i:
        others = {t for root in sentence.roots if root != top for t in source.word_terms[root.i]}
        return "attribution" if others & (SPEECH | QUALIFIERS) else None
    outer = sentence.words[top.head]
    if top.dep != "ccomp" or outer.head != outer.i or before & QUALIFIERS:
        return "modality"
    between = sentence.words[max(kept) : outer.i]
    if outer.lemma not in _NEUTRAL_SPEECH:
        return None if any(word.text == ";" for word in between) else "attribution"
    rest = {t for i, own in enumerate(source.word_terms) if i not in kept for t in own}
    return None if is_common_ground and not rest & (HEARSAY | NEGATIONS) else "attribution"


def loss(source: Source, word: Word) -> str | None:
    """What is lost with this word's phrase, given that its head stays."""
    sentence = source.sentence
    head, own = sentence.words[word.head], source.word_terms[word.i]
    if not own:
        return None
    if word.dep == "neg" or (word.dep in ("det", "prep") and NEGATIONS.intersection(own)):
        return "negation"
    if word.dep in ("aux", "auxpass"):
        return "modality" if word.tag in ("MD", "TO") else None
    if word.dep in _ARGUMENTS:
        is_spare = (
            word.dep == "expl"
            or word.entity == "DATE"
            or (word.tag == "PRP$" and head.pos == "NOUN")
        )
        is_next_clause = word.i > head.i and any(
            w.text == ";" for w in sentence.words[head.i : word.i]
        )
        return None if is_spare or is_next_clause else "roles"
    if word.dep in ("nummod", "quantmod") or (head.tag == "CD" and word.i < head.i):
        return "number"
    if word.i < head.i and any(w.lemma in ("every", "all") for w in sentence.children[head.i]):
        return "scope"
    if word.dep == "parataxis" or word.lemma in ("accord", "according"):
        return "attribution"
    if word.dep == "mark":
        return None if word.lemma == "that" else "modality"
    if word.i < head.i or word.dep == "advmod":
        if any(_LIMITERS.intersection(source.word_terms[i]) for i in sentence.subtree(word.i)):
            return "modality"
    elif _LIMITERS.intersection(own) and word.dep == "prep":
        return "modality"
    if any(
        w.dep == "mark" and w.lemma in ("if", "unless", "until") for w in sentence.children[word.i]
    ):
        return "modality"
    if word.dep == "prep" and any(w.lemma in IDIOMATIC for w in sentence.children[word.i]):
        return "roles"
    if head.lemma in _POPULATIONS and head.tag == "NNS" and _narrows(sentence, word):
        return "scope"
    is_speaker = head.dep in SUBJECTS and SPEECH.intersection(source.word_terms[head.head])
    if is_speaker and head.pos == "NOUN" and _narrows(sentence, word):
        return "attribution"
    if word.lemma in ("subject", "pending", "provide", "depend") and word.i > head.i:
        return "modality"
    if word.dep == "conj" and head.dep in SUBJECTS:
        return "roles"
    return "scope" if _widens(source, word) else None


def _narrows(sentence: Sentence, word: Word) -> bool:
    """Whether the phrase says which ones: "officials" of a side, "users" in a place."""
    is_named = any(sentence.words[i].entity in _SIDES for i in sentence.subtree(word.i))
    return word.dep != "det" and (is_named or word.dep in ("amod", "compound", "relcl", "acl"))


def _widens(source: Source, word: Word) -> bool:
    """ "Bans cars from the centre" is not "bans cars", nor "worst flood since May" "worst flood"."""
    sentence = source.sentence
    head = sentence.words[word.head]
    if word.dep in ("det", "appos", "cc") or head.entity == "PERSON":
        return False
    if any(sentence.words[place].lemma in NEAR_TIMES for place in sentence.subtree(word.i)[-1:]):
        return False
    if word.dep in ("advcl", "conj") or word.lemma in ("after", "amid", "follow", "despite"):
        return False
    if sentence.words[max(sentence.subtree(word.i)[0] - 1, 0)].text == ",":
        return False
    for _ in range(3):
        for sibling in sentence.children[head.i]:
            if sibling.i < word.i and (
                is_ranking(sibling) or sibling.dep == "neg" or sibling.lemma == "no"
            ):
                return True
        if head.i < word.i and RESTRICTING.intersection(source.word_terms[head.i]):
            return True
        head = sentence.words[head.head]
    return False


def _loses_quotation(text: str, sentence: Sentence) -> bool:
    """Words that the source puts in someone's mouth must stay there."""
    unquoted = set(terms(text)).difference(*map(terms, quotations(text))) - FUNCTION_TERMS
    quoted = quotations(sentence.text)
    outside = sentence.text
    for quotation in quoted:
        outside = outside.replace(quotation, " ")
    return any(unquoted.intersection(terms(q)).difference(terms(outside)) for q in quoted)


def _loses_speaker(text: str, title: Sentence) -> bool:
    """Read from the punctuation, since the parser mistakes "Police: ..." and "... - report"."""
    wording = set(terms(text))
    last, first = _SPEAKER_LAST.search(title.text), _SPEAKER_FIRST.match(clean_title(title.text))
    if last and not _SUBJECT_MATTER.match(word := last[1] or last[2]):
        if not wording.issuperset(terms(word)):
            return True
    if first and not _SUBJECT_MATTER.search(first[1]):
        return terms(first[1])[-1:] not in [(word,) for word in wording]
    return False
