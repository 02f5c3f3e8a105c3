"""Hedge Trimmer's removals. A rule says whether a word may go, with all that depends on it."""

from collections.abc import Callable
from typing import NamedTuple

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.syntax import (
    NAMES,
    SUBJECTS,
    TIMES,
    child,
    first_place,
    is_set_off,
    is_verb,
    subject_of,
)


# Costs, in the expected words of `importance`: what a cut loses besides its own words.
SLIGHT = 0.05
NOTABLE = 0.2
LAST_RESORT = 1.0

TIME_RELATIONS = frozenset({"prep", "npadvmod", "advmod", "poss", "appos", "dep", "nmod"})
_TIME_PHRASE = words.NEAR_TIMES | {
    "this",
    "last",
    "late",
    "early",
    "earlier",
    "the",
    "'s",
    "’s",
    ",",
}


def time_expression(sentence: Sentence, word: Word) -> bool:
    """ "Ferry sinks on Tuesday" -> "Ferry sinks". Always removed."""
    if word.dep == "prep" and word.lemma in ("on", "over", "at"):
        time = child(sentence, word, "pobj")
        if time is None or (word.lemma != "on" and time.entity not in TIMES):
            return False
    elif word.dep in ("npadvmod", "advmod") or (word.dep == "poss" and word.entity in TIMES):
        time = word
    else:  # the parser often hangs a bare weekday on the nearest noun
        return word.lemma in words.WEEKDAYS and not sentence.children[word.i]
    return time.lemma in words.NEAR_TIMES and all(
        sentence.words[place].lemma in _TIME_PHRASE for place in sentence.subtree(time.i)
    )


def aside(sentence: Sentence, word: Word) -> bool:
    """ "Ana Roe, the mayor, resigns" -> "Ana Roe resigns"."""
    if word.dep in ("dobj", "attr") and first_place(sentence, word) <= word.head + 2:
        return False
    return is_set_off(sentence, word) and word.i > word.head


def relative_clause(sentence: Sentence, word: Word) -> bool:
    """ "Council shuts pool that leaked" -> "Council shuts pool"."""
    head = sentence.words[word.head]
    if is_set_off(sentence, word) or head.pos == "PROPN":
        return True
    if child(sentence, word, "mark"):
        return False  # "claims that ..." is a complement
    return not _is_incomplete(sentence, head)


def conjoined_verb_phrase(sentence: Sentence, word: Word) -> bool:
    """ "Storm floods town and cuts power" -> "Storm floods town"."""
    head = sentence.words[word.head]
    if not (is_verb(word) and is_verb(head)) or child(sentence, head, "preconj"):
        return False
    is_pair = word.i - head.i <= 2  # "came and went", "buys and sells ships"
    return not is_pair and not _is_alternative(sentence, head)


def preposed_adjunct(sentence: Sentence, word: Word) -> bool:
    """ "After a long debate, council backs plan" -> "Council backs plan"."""
    subject = subject_of(sentence, sentence.words[word.head])
    return subject is not None and word.i < subject.i < word.head and word.tag != "WRB"


def trailing_clause(sentence: Sentence, word: Word) -> bool:
    """ "Port shuts as storm nears" -> "Port shuts"."""
    head = sentence.words[word.head]
    if word.i < head.i or is_set_off(sentence, word):
        return True
    if any(w.dep == "mark" and w.lemma == "that" for w in sentence.children[word.i]):
        return False  # "so high that ..."
    if head.pos == "ADJ" or (word.tag == "VB" and head.lemma in words.URGING):
        return False
    return first_place(sentence, word) > head.i + 1 or _stands_alone(sentence, head)


def unnamed_prepositional_phrase(sentence: Sentence, word: Word) -> bool:
    """ "Union calls strike over pay" -> "Union calls strike"."""
    return prepositional_phrase(sentence, word) and not any(
        sentence.words[place].entity in NAMES for place in sentence.subtree(word.i)
    )


def prepositional_phrase(sentence: Sentence, word: Word) -> bool:
    """ "Union calls strike in Fenwold" -> "Union calls strike"."""
    head = sentence.words[word.head]
    if _is_bound(word, head):
        return False
    if is_set_off(sentence, word):
        return True
    if head.pos in ("NOUN", "PROPN"):
        if word.lemma == "of" or head.lemma in words.EMPTY_NOUNS and word.i == head.i + 1:
            return False
        return _follows_complement(sentence, word) or not _is_incomplete(sentence, head)
    if not is_verb(head):
        return head.pos == "ADJ" and word.lemma in words.PLACE_AND_TIME_PREPOSITIONS
    if word.lemma in ("into", "out", "off", "onto") or head.dep in ("acl", "amod"):
        return _follows_complement(sentence, word)
    for sibling in sentence.children[head.i]:
        if head.i < sibling.i < word.i and sibling.dep in _COMPLEMENTS:
            if not time_expression(sentence, sibling):
                return True
    return _stands_alone(sentence, head) and (
        word.lemma in words.PLACE_AND_TIME_PREPOSITIONS or word.dep == "agent"
    )


def conjoined_noun(sentence: Sentence, word: Word) -> bool:
    """ "Flood ruins homes and shops" -> "Flood ruins homes"."""
    first = sentence.words[word.head]
    if is_verb(word) or _is_alternative(sentence, first) or child(sentence, first, "preconj"):
        return False
    while first.dep == "conj":
        first = sentence.words[first.head]
    governor = sentence.words[first.head]
    if any(w.lemma == "between" for w in sentence.words[max(first.i - 4, 0) : first.i]):
        return False
    return (
        first.dep in ("dobj", "pobj")
        and governor.lemma not in ("between", "among", "merge", "link", "connect", "combine")
        and (word.tag == "NNS" or first.tag != "NN" or child(sentence, word, "det") is not None)
    )


def adverb(sentence: Sentence, word: Word) -> bool:
    """ "Council swiftly backs plan" -> "Council backs plan"."""
    head = sentence.words[word.head]
    if word.dep == "npadvmod":
        whole = all(w.entity in TIMES for w in (word, *sentence.children[word.i]))
        return whole and is_verb(head) and head.dep != "amod"
    if word.lemma in ("also", "now", "still", "already", "again", "very", "even", "here", "ago"):
        return True
    return word.text.endswith("ly") and (word.i < head.i or head.lemma != "be")


def adjective(sentence: Sentence, word: Word) -> bool:
    """ "Council backs ambitious plan" -> "Council backs plan"."""
    head = sentence.words[word.head]
    if word.i > head.i or head.dep in ("attr", "compound"):
        return False  # in "is a risky plan", the adjective is the news
    if word.i == head.i - 1 and head.lemma in words.INCOMPLETE_NOUNS:
        return (
            word.lemma in words.DISPENSABLE_ADJECTIVES
            and child(sentence, head, "prep", "acl") is not None
        )
    if word.text.lower() in words.DISPENSABLE_ADJECTIVES or head.entity == "PERSON":
        return True
    return word.entity in NAMES or bool(sentence.children[word.i]) or _is_speaker(sentence, head)


def noun_modifier(sentence: Sentence, word: Word) -> bool:
    """ "Harbour ferry crews strike" -> "Ferry crews strike"."""
    head = sentence.words[word.head]
    if word.pos not in ("NOUN", "PROPN") or word.i > head.i or _is_currency(sentence, word):
        return False
    if head.entity == "PERSON":  # a title, which goes as a whole
        return word.entity != "PERSON" and word.lemma not in words.HONOURS
    if head.pos != "NOUN" or (head.dep == "compound" and word.pos == "NOUN"):
        return False
    return word.i < head.i - 1 or _is_speaker(sentence, head)


def _is_currency(sentence: Sentence, word: Word) -> bool:
    return "NUM" in (sentence.words[word.head].pos, sentence.words[word.i + 1].pos)


def possessor(sentence: Sentence, word: Word) -> bool:
    """ "Port sells its cranes" and "Port sells the town's cranes" -> "Port sells cranes"."""
    head = sentence.words[word.head]
    if head.lemma in words.RELATIONS or child(sentence, head, "amod") and _has_own(sentence, head):
        return False
    if word.tag == "PRP$":
        return head.dep != "nsubj"
    return word.lemma in words.GENERIC_OWNERS and not sentence.children[word.i][2:]


def describing_adjective(sentence: Sentence, word: Word) -> bool:
    """ "Mayor defends hasty sale of pier" -> "Mayor defends sale of pier"."""
    head = sentence.words[word.head]
    if head.pos != "NOUN" or word.i > head.i or word.tag in ("JJR", "JJS"):
        return False
    following = sentence.words[word.i + 1]
    if following.pos == "NOUN" and following is not head:
        return False  # "mental health crisis": it may belong to the nearer noun
    if head.dep in ("attr", "compound") or _is_incomplete(sentence, head):
        return False
    return following is not head or head.dep != "pobj" or child(sentence, head, "prep") is not None


def vague_noun(sentence: Sentence, word: Word) -> bool:
    """ "Mayor defends sale of pier" -> "Mayor defends sale"."""
    head = sentence.words[word.head]
    if head.pos != "NOUN" or head.lemma in words.EMPTY_NOUNS or head.dep in ("attr", "compound"):
        return False
    if word.i < head.i:
        is_bare = head.dep == "pobj" and word.dep == "amod" and head.tag == "NN"
        is_subject = (
            word.dep == "poss"
            and head.dep.startswith("nsubj")
            and word.entity not in ("GPE", "LOC")
        )
        return not (
            is_bare or is_subject or head.lemma in words.RELATIONS or _is_currency(sentence, word)
        )
    return (
        head.tag == "NNS"
        or not _is_incomplete(sentence, head)
        or bool(child(sentence, head, "amod", "poss"))
    )


def trailing_detail(sentence: Sentence, word: Word) -> bool:
    """ "Council sets aside money for pier" -> "Council sets aside money"."""
    head = sentence.words[word.head]
    if word.i < head.i or word.lemma == "of" or _is_bound(word, head):
        return False
    if head.pos in ("NOUN", "PROPN"):
        return not _is_incomplete(sentence, head) and head.dep in ("dobj", "pobj")
    direct = child(sentence, head, "dobj")
    return direct is not None and direct.i < word.i and head.lemma not in words.URGING


def _has_own(sentence: Sentence, noun: Word) -> bool:
    return any(word.lemma == "own" for word in sentence.children[noun.i])


def _is_speaker(sentence: Sentence, noun: Word) -> bool:
    is_source = noun.lemma in ("official", "spokesman", "spokeswoman", "representative")
    return is_source and sentence.words[noun.head].lemma in words.REPORTING


def _is_bound(preposition: Word, verb: Word) -> bool:
    return verb.lemma in words.BOUND_PREPOSITIONS.get(preposition.lemma, ()) and is_verb(verb)


def _follows_complement(sentence: Sentence, word: Word) -> bool:
    siblings = sentence.children[word.head]
    return any(w.dep in ("prep", "agent") and word.head < w.i < word.i for w in siblings)


_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "prep", "agent", "xcomp", "ccomp")


def _is_incomplete(sentence: Sentence, noun: Word) -> bool:
    if noun.dep == "attr" and not child(sentence, noun, "amod", "compound"):
        return True
    return noun.pos not in ("NOUN", "PROPN") or (
        noun.lemma in words.INCOMPLETE_NOUNS and child(sentence, noun, "compound", "prep") is None
    )


def _stands_alone(sentence: Sentence, verb: Word) -> bool:
    if verb.lemma in words.REPORTING:
        return child(sentence, verb, "ccomp") is not None
    if child(sentence, verb, "auxpass"):
        return verb.lemma in words.LEGAL_STEPS or verb.lemma in words.VIOLENCE
    return verb.lemma in words.COMPLETE_VERBS


def _is_alternative(sentence: Sentence, first: Word) -> bool:
    return any(w.dep == "cc" and w.lemma in ("or", "nor") for w in sentence.children[first.i])


def cost_of_cutting(sentence: Sentence, word: Word, rule: "Rule") -> float:
    """ "Fenwold court frees mayor" loses more than a word without "Fenwold"."""
    places_subject = word.entity in ("NORP", "GPE") and sentence.words[word.head].dep in SUBJECTS
    return rule.cost + NOTABLE * (places_subject and word.i < word.head)


class Rule(NamedTuple):
    applies: Callable[[Sentence, Word], bool]
    relations: tuple[str, ...]  # the dependency labels that it is tried on
    cost: float = 0.0  # of cutting such a phrase
    clutter: float = 0.0  # of keeping one
    emergency: bool = False


# In the paper's order: what comes first goes first.
RULES = (
    Rule(aside, ("appos", "parataxis", "npadvmod", "amod", "dep", "dobj", "attr"), clutter=NOTABLE),
    Rule(relative_clause, ("relcl", "acl"), SLIGHT, SLIGHT),
    Rule(conjoined_verb_phrase, ("conj",)),
    Rule(preposed_adjunct, ("prep", "advcl", "advmod", "npadvmod"), clutter=2 * NOTABLE),
    Rule(unnamed_prepositional_phrase, ("prep", "agent")),
    Rule(trailing_clause, ("advcl",), clutter=SLIGHT),
    Rule(prepositional_phrase, ("prep", "agent")),
    Rule(conjoined_noun, ("conj",), SLIGHT),
    Rule(possessor, ("poss",)),
    Rule(adverb, ("advmod", "npadvmod"), emergency=True),
    Rule(adjective, ("amod",), emergency=True),
    Rule(describing_adjective, ("amod",), NOTABLE, emergency=True),
    Rule(noun_modifier, ("compound", "nmod"), SLIGHT, emergency=True),
    Rule(
        vague_noun,
        ("prep", "relcl", "acl", "compound", "amod", "poss"),
        LAST_RESORT,
        emergency=True,
    ),
    Rule(trailing_detail, ("prep", "relcl", "acl", "advcl"), 2 * LAST_RESORT, emergency=True),
)
