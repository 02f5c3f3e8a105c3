"""Headlines from patterns that the model knows and the collection lacks.

An event also gathers patterns that merely go together, such as "arrested" and "charged". So a
pattern is only borrowed when it all but always came with wordings that the collection does have.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from heady.entities import Entity
from heady.extraction import Extraction, Occurrence, Subset
from heady.grammar import places_in
from heady.model import EventModel
from heady.slots import SLOT, is_core, renumbered, slot_orders
from heady.vocabulary import QUALIFIERS

MIN_ENTAILMENT = 0.75  # P(the pattern is in a group | one of the collection's cores is)
MIN_WITNESSES = 2  # different cores that each entail it
MIN_STORIES = 5  # in which the event had the pattern


class Borrowed(NamedTuple):
    pattern: str
    text: str
    witnesses: set[str]  # the cores that entail it


def borrowed_patterns(
    extraction: Extraction, subset: Subset, model: EventModel
) -> Iterator[Borrowed]:
    group = extraction.groups[subset]
    entities = [extraction.entities[number] for number in subset]
    witnesses: defaultdict[str, set[str]] = defaultdict(set)
    for core in dict.fromkeys(found.core for found in group):
        for pattern in _entailed(core, model):
            witnesses[pattern].add(core)
    usable = {
        pattern: cores
        for pattern, cores in witnesses.items()
        if len(cores) >= MIN_WITNESSES and _is_plain(pattern, entities)
    }
    if usable and not _is_in_doubt(extraction, group):
        for pattern, cores in usable.items():
            reversals = {renumbered(pattern, order) for order in slot_orders(pattern)[1:]}
            # If some article has it the other way round, only a mutual event is safe.
            if all(cores <= witnesses[other] for other in reversals & witnesses.keys()):
                text = SLOT.sub(lambda slot: entities[int(slot[2]) - 1].surface, pattern)
                yield Borrowed(pattern, text, cores)


def _entailed(core: str, model: EventModel) -> list[str]:
    chances: defaultdict[str, float] = defaultdict(float)
    for event, share in model.causes(core):
        for child in model.event(event).patterns:
            if child.stories >= MIN_STORIES and not is_core(child.pattern):
                chances[child.pattern] += share * child.probability
    return [pattern for pattern, chance in chances.items() if chance >= MIN_ENTAILMENT]


def _is_plain(pattern: str, entities: Sequence[Entity]) -> bool:
    """Its types fit, and it brings no name, number or qualifier from the stories that taught it."""
    slots = SLOT.findall(pattern)
    return (
        len(slots) == len(entities)
        and all(kind in entities[int(number) - 1].types for kind, number in slots)
        and all(
            word.isalpha() and word.islower() and word not in QUALIFIERS
            for word in SLOT.sub("", pattern).split()
        )
    )


def _is_in_doubt(extraction: Extraction, group: Sequence[Occurrence]) -> bool:
    """Whether any title or pattern denies, asks, attributes or foresees. A plain one hides that."""
    words = [word for parse in extraction.collection.parses.values() for word in parse.title.words]
    for found in group:
        sentence = found.statement.wording.clause.sentence
        words += (sentence.words[place] for place in places_in(found.words))
    return any(
        word.lemma in QUALIFIERS
        or word.text == "?"
        or word.tag in ("MD", "TO")
        or word.dep == "ccomp"
        for word in words
    )
