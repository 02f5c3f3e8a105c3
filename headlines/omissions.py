"""Whether the words left out of a sentence change what it says.

It goes by the finished text, so it guards every generator alike.
"""

from collections.abc import Set

from headlines.attribution import loses_quotation, loses_speaker
from headlines.lexicon import IDIOMATIC, SUBJECTS, is_ranking
from headlines.openings import is_light_edit
from headlines.qualifiers import HEARSAY, LIMITERS, NEGATIONS, QUALIFIERS, RESTRICTING, SPEECH
from headlines.witness import Cut, Source
from headlines.wording import term_set, terms
from newstext.english import word_set
from newstext.sentence import Sentence, Word
from topiary.vocabulary import NEAR_TIMES

RANKED_PHRASE_WORDS = 4
GOVERNING_STEPS = 4  # up the parse, as from "coastal" to "bans" in "bans boats from coastal waters"

_ARGUMENTS = SUBJECTS | word_set("dobj attr acomp oprd dative pobj pcomp xcomp ccomp prt poss")
_BOUNDS = term_set("from for without under to")
_SPANS_RANK = term_set("in since for of")
_RETRACTING = term_set("false untrue hoax fake debunk unfounded unconfirmed retract myth")
_DENYING = term_set("deny denial")
_CONDITIONS = term_set("if unless")
_POPULATIONS = word_set(
    """people user customer resident citizen worker employee student child woman man adult voter
    driver patient migrant subscriber passenger traveler traveller household family teen minor"""
)
_MOVING = word_set("push send bring take drive put lead turn throw hand give")
_HOSTILE = term_set("down destroy attack bomb kill sink sank hit strike struck sue hack shoot shot")
_SIDES = word_set("GPE NORP LOC ORG")
_NEUTRAL_SPEECH = word_set("say tell announce confirm report")


def omission_fault(text: str, cut: Cut, is_common_ground: bool) -> str | None:
    """`is_common_ground`: most titles say the same in their own voice, with no speaker."""
    source, sentence, kept, tops = cut.source, cut.source.sentence, cut.kept, cut.tops
    if loses_quotation(text, sentence):
        return "attribution"
    if source.is_title and not is_common_ground and loses_speaker(text, sentence):
        return "attribution"
    tail = {term for own in source.word_terms[max(kept) + 1 :] for term in own}
    if tail & _RETRACTING or (tail & _DENYING and (HEARSAY | SPEECH).isdisjoint(terms(text))):
        return "negation"
    if source.is_title and (tail & _CONDITIONS or "accord" in tail):
        return "modality"
    if _leaves_claim_open(cut) or (tail and _ends_on_bare_quotation(cut)):
        return "scope"
    if _disowns_target(cut):
        return "roles"
    if is_light_edit(cut):
        return None
    if len(tops) != 1:
        return "roles"
    losses = (loss(source, w) for w in sentence.words if w.i not in kept and w.head in kept)
    return _frame_fault(source, tops[0], kept, is_common_ground) or next(filter(None, losses), None)


def _leaves_claim_open(cut: Cut) -> bool:
    """ "Bans minors [from betting]", "worst flood [in years]", however they were parsed."""
    said = cut.source.word_terms
    following = [term for own in said[max(cut.aligned) + 1 :] for term in own][:1]
    words = [cut.source.sentence.words[place] for place in sorted(cut.aligned)]
    words = [word for word in words[-RANKED_PHRASE_WORDS:] if word.lemma not in ("second", "third")]
    if _SPANS_RANK.issuperset(following or [""]) and any(map(is_ranking, words)):
        return True
    return _BOUNDS.issuperset(following or [""]) and any(
        RESTRICTING.intersection(said[place]) for place in cut.aligned
    )


def _ends_on_bare_quotation(cut: Cut) -> bool:
    """ "Roe suggests 'mutiny' [in reply to pay cut]": one quoted word needs its setting."""
    words, last = cut.source.sentence.words, max(cut.aligned)
    return (
        last > 1
        and words[last - 1].text in ("'", "‘", '"', "“")
        and words[last - 2].pos == "VERB"
        and words[last].pos in ("NOUN", "PROPN")
    )


def _disowns_target(cut: Cut) -> bool:
    """ "Navy shoots down [its] drone" would be somebody else's."""
    source = cut.source
    return any(
        word.text in ("its", "their", "own")
        and word.i not in cut.aligned
        and min(cut.aligned) < word.i < max(cut.aligned)
        and any(map(_HOSTILE.intersection, source.word_terms[max(word.i - 2, 0) : word.i]))
        for word in source.sentence.words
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
    if not source.word_terms[word.i]:
        return None
    if word.dep in ("aux", "auxpass"):
        return "modality" if word.tag in ("MD", "TO") else None
    if word.dep in _ARGUMENTS:
        return None if _is_spare_argument(source.sentence, word) else "roles"
    head = source.sentence.words[word.head]
    return next((fault for fault, holds in _CARRIERS if holds(source, word, head)), None)


def _is_spare_argument(sentence: Sentence, word: Word) -> bool:
    is_next_clause = any(w.text == ";" for w in sentence.words[word.head : word.i])
    is_owner = word.tag == "PRP$" and sentence.words[word.head].pos == "NOUN"
    return is_next_clause or is_owner or word.dep == "expl" or word.entity == "DATE"


def _negates(source: Source, word: Word, head: Word) -> bool:
    is_negative = not NEGATIONS.isdisjoint(source.word_terms[word.i])
    return word.dep == "neg" or (word.dep in ("det", "prep") and is_negative)


def _counts(source: Source, word: Word, head: Word) -> bool:
    return word.dep in ("nummod", "quantmod") or (head.tag == "CD" and word.i < head.i)


def _attributes(source: Source, word: Word, head: Word) -> bool:
    """The speaker, or whose "officials" they are."""
    if word.dep == "parataxis" or word.lemma in ("accord", "according"):
        return True
    speaks = head.dep in SUBJECTS and not SPEECH.isdisjoint(source.word_terms[head.head])
    return speaks and head.pos == "NOUN" and _narrows(source.sentence, word)


def _qualifies(source: Source, word: Word, head: Word) -> bool:
    sentence = source.sentence
    if word.dep == "mark":
        return word.lemma != "that" or sentence.words[head.head].dep != "ROOT"
    if word.tag in ("JJR", "JJS") and word.dep == "amod":
        return True  # "newer ferries" are not all of them
    if word.i < head.i or word.dep == "advmod":
        return any(LIMITERS.intersection(source.word_terms[i]) for i in sentence.subtree(word.i))
    marks = {w.lemma for w in sentence.children[word.i] if w.dep == "mark"}
    return (
        bool(marks & {"if", "unless", "until"})
        or word.lemma in ("subject", "pending", "provide", "depend")
        or (word.dep == "prep" and not LIMITERS.isdisjoint(source.word_terms[word.i]))
    )


def _takes_part(source: Source, word: Word, head: Word) -> bool:
    """A joint subject, or a phrase that completes the verb."""
    is_idiom = any(w.lemma in IDIOMATIC for w in source.sentence.children[word.i])
    is_goal = word.lemma in ("to", "into") and head.lemma in _MOVING
    return (word.dep == "prep" and (is_idiom or is_goal)) or (
        word.dep == "conj" and head.dep in SUBJECTS
    )


def _restricts(source: Source, word: Word, head: Word) -> bool:
    sentence = source.sentence
    if word.i < head.i and any(w.lemma in ("every", "all") for w in sentence.children[head.i]):
        return True
    is_population = head.lemma in _POPULATIONS and head.tag == "NNS"
    return (is_population and _narrows(sentence, word)) or _widens(source, word)


_CARRIERS = (
    ("negation", _negates),
    ("number", _counts),
    ("attribution", _attributes),
    ("modality", _qualifies),
    ("roles", _takes_part),
    ("scope", _restricts),
)


def _narrows(sentence: Sentence, word: Word) -> bool:
    """Whether the phrase says which ones: "officials" of a side, "users" in a place."""
    is_named = any(sentence.words[i].entity in _SIDES for i in sentence.subtree(word.i))
    return word.dep != "det" and (is_named or word.dep in ("amod", "compound", "relcl", "acl"))


def _widens(source: Source, word: Word) -> bool:
    """Under a ban, a negation or a superlative, to drop a modifier is to claim more."""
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
    for _ in range(GOVERNING_STEPS):
        for sibling in sentence.children[head.i]:
            if sibling.i < word.i and (
                is_ranking(sibling) or sibling.dep == "neg" or sibling.lemma == "no"
            ):
                return True
        if head.i < word.i and RESTRICTING.intersection(source.word_terms[head.i]):
            return True
        head = sentence.words[head.head]
    return False
