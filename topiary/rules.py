"""Hedge Trimmer's rules in order, and what each one costs."""

from collections.abc import Callable
from typing import NamedTuple

from newstext.sentence import Sentence, Word
from topiary import emergency, removals
from topiary.completeness import leaves_verb_bare
from topiary.syntax import SUBJECTS

# In the expected words of `importance`: what a choice loses, apart from the words themselves.
SLIGHT = 0.05
NOTABLE = 0.2
LAST_RESORT = 1.0


class Rule(NamedTuple):
    applies: Callable[[Sentence, Word], bool]
    relations: str  # the dependency labels that it is tried on
    cost: float = 0.0  # of cutting such a phrase
    clutter: float = 0.0  # of keeping one


# In the paper's form, what comes first goes first.
_ORDINARY = (
    Rule(
        removals.aside, "appos parataxis npadvmod amod dep dobj attr ccomp piece", clutter=NOTABLE
    ),
    Rule(removals.relative_clause, "relcl acl", SLIGHT, clutter=SLIGHT),
    Rule(removals.conjoined_verb_phrase, "conj"),
    Rule(removals.preposed_adjunct, "prep advcl advmod npadvmod", clutter=2 * NOTABLE),
    Rule(removals.unnamed_prepositional_phrase, "prep agent"),
    Rule(removals.trailing_clause, "advcl", clutter=SLIGHT),
    Rule(removals.prepositional_phrase, "prep agent"),
    Rule(removals.conjoined_noun, "conj", SLIGHT),
    Rule(removals.possessor, "poss"),
)
_EMERGENCY = (
    Rule(emergency.adverb, "advmod npadvmod"),
    Rule(emergency.adjective, "amod"),
    Rule(emergency.describing_adjective, "amod", NOTABLE),
    Rule(emergency.forename, "compound", NOTABLE),
    Rule(emergency.noun_modifier, "compound nmod", SLIGHT),
    Rule(emergency.vague_noun, "prep relcl acl compound amod poss", LAST_RESORT),
    Rule(emergency.trailing_detail, "prep relcl acl advcl", 2 * LAST_RESORT),
)
RULES = _ORDINARY + _EMERGENCY
_RANKS_BY_RELATION = {
    relation: [rank for rank, rule in enumerate(RULES) if relation in rule.relations.split()]
    for rule in RULES
    for relation in rule.relations.split()
}
RELATIONS = frozenset(_RANKS_BY_RELATION)


def first_rule(sentence: Sentence, word: Word, in_emergency: bool) -> int | None:
    """The place in RULES of the first rule that lets this word's phrase go."""
    for rank in _RANKS_BY_RELATION.get(word.dep, ()):
        if (in_emergency or rank < len(_ORDINARY)) and RULES[rank].applies(sentence, word):
            return rank
    return None


def cost_of_cutting(sentence: Sentence, word: Word, rule: Rule) -> float:
    """ "Fenwold court frees mayor" loses more than a word without "Fenwold"."""
    if word.dep == "prep" and leaves_verb_bare(sentence, word):
        return rule.cost + 2 * NOTABLE
    places_subject = word.entity in ("NORP", "GPE") and sentence.words[word.head].dep in SUBJECTS
    return rule.cost + NOTABLE * (places_subject and word.i < word.head)
