"""Algorithms 1 and 2: from a collection to its event patterns."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from heady.cores import CoreWriter
from heady.entities import Entity, Mention, full_name, relevant_entities
from heady.grammar import Clause, main_clause, span
from heady.wording import Wording
from newstext.collection import Collection
from newstext.sentence import Sentence

MAX_ARTICLES = 50
MAX_SLOTS = 3
MAX_SENTENCE_WORDS = 80  # longer ones are run-on text, and parse badly

Subset = tuple[int, ...]  # places in `Extraction.entities`, ascending: slot 1, slot 2, ...


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """A title or lead, with the copies that other articles made of it."""

    wording: Wording
    places: list[int]  # of the articles
    mentions: dict[int, Mention]  # of each entity that it mentions exactly once
    full_names: dict[Mention, str]  # better surface forms for some of them


class Occurrence(NamedTuple):
    """A pattern, where it was found."""

    statement: Statement
    subset: Subset
    words: int  # as a set of bits
    core: str  # "" if the sentence has no verb to build one on


@dataclass(frozen=True, slots=True)
class Extraction:
    collection: Collection
    entities: tuple[Entity, ...]
    groups: dict[Subset, list[Occurrence]]


def extract(collection: Collection) -> Extraction:
    """Algorithm 1, for one collection."""
    places = capped(sorted(collection.parses))
    sentences = [  # an article's title, then its lead
        sentence if len(sentence) <= MAX_SENTENCE_WORDS else Sentence()
        for place in places
        for sentence in (collection.parses[place].title, collection.parses[place].lead)
    ]
    entities = relevant_entities(sentences)
    groups: dict[Subset, list[Occurrence]] = {}
    statements: dict[str, Statement] = {}
    for number, sentence in enumerate(sentences):
        place, is_title = places[number // 2], number % 2 == 0
        if sentence.text in statements:
            if place not in statements[sentence.text].places:
                statements[sentence.text].places.append(place)
        elif (mentions := get_mention_nodes(entities, number)) and (
            clause := main_clause(sentence, is_title)
        ):
            names = {
                mention: name
                for entity, mention in mentions.items()
                if (name := full_name(entities[entity], number, sentences))
            }
            statement = Statement(Wording(clause), [place], mentions, names)
            statements[sentence.text] = statement
            for occurrence in extract_patterns(statement):
                groups.setdefault(occurrence.subset, []).append(occurrence)
    return Extraction(collection, tuple(entities), groups)


def capped(places: Sequence[int]) -> Sequence[int]:
    """A random sample of a large collection; the same one every time."""
    if len(places) <= MAX_ARTICLES:
        return places
    return sorted(random.Random(len(places)).sample(places, MAX_ARTICLES))


def extract_patterns(statement: Statement) -> Iterator[Occurrence]:
    """Algorithm 2, for every subset of the entities in one sentence."""
    clause = statement.wording.clause
    cores = CoreWriter(clause)
    for size in range(1, MAX_SLOTS + 1):
        for subset in combinations(statement.mentions, size):
            mentions = [statement.mentions[entity] for entity in subset]
            if words := apply_heuristics(clause, mentions):
                slots = {mention.head: f"[{n}]" for n, mention in enumerate(mentions, 1)}
                names = sum(span(mention.start, mention.end) for mention in mentions)
                core = cores.write(spanning_tree(clause, mentions), slots, names)
                yield Occurrence(statement, subset, words, core)


def get_mention_nodes(entities: Sequence[Entity], sentence: int) -> dict[int, Mention]:
    return {
        number: entity.mentions[sentence][0]
        for number, entity in enumerate(entities)
        if len(entity.mentions.get(sentence, ())) == 1
    }


def spanning_tree(clause: Clause, mentions: Sequence[Mention]) -> int:
    """The smallest subtree that joins the mentions and the main verb, which every pattern keeps."""
    tree, above = 0, -1
    for place in (clause.root.i, *(mention.head for mention in mentions)):
        tree |= clause.paths[place]
        above &= clause.paths[place]
    return tree & ~(above & ~(1 << clause.root.i))


def apply_heuristics(clause: Clause, mentions: Sequence[Mention]) -> int:
    """The spanning tree with all that its words need; 0 if it cannot be made whole."""
    words = 0
    for mention in mentions:
        for needed in clause.needs[mention.start : mention.end]:
            if not needed:
                return 0
            words |= needed
    return words


def combine_entity_types(occurrence: Occurrence, entities: Sequence[Entity]) -> list[str]:
    """One pattern for each choice of types, such as "[singer:2] marries [person:1]"."""
    statement = occurrence.statement
    mentions = [statement.mentions[entity] for entity in occurrence.subset]
    slots = {mention: f"[:{n}]" for n, mention in enumerate(mentions, 1)}
    template = statement.wording.write(occurrence.words, slots)
    patterns = []
    for types in product(*(entities[entity].types for entity in occurrence.subset)):
        pattern = template
        for n, kind in enumerate(types, 1):
            pattern = pattern.replace(f"[:{n}]", f"[{kind}:{n}]")
        patterns.append(pattern)
    return patterns
