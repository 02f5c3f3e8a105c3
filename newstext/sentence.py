"""A parsed sentence as plain data: quick to walk, and storable without spaCy."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Word(NamedTuple):
    """One token, with the labels of spaCy's English models."""

    i: int  # place in the sentence
    text: str
    space: bool  # whether a space follows
    lemma: str  # in lower case
    pos: str
    tag: str
    dep: str
    head: int  # its own place for a root
    entity: str  # the label of the name that it is in, or ""
    starts_entity: bool


class Entity(NamedTuple):
    start: int
    end: int  # exclusive
    label: str


@dataclass(frozen=True)
class Sentence:
    words: tuple[Word, ...] = ()

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def text(self) -> str:
        return "".join(word.text + " " * word.space for word in self.words).strip()

    @cached_property
    def children(self) -> tuple[tuple[Word, ...], ...]:
        """Each word's dependents, by the word's place."""
        children: list[list[Word]] = [[] for _ in self.words]
        for word in self.words:
            if word.head != word.i:
                children[word.head].append(word)
        return tuple(map(tuple, children))

    @cached_property
    def roots(self) -> tuple[Word, ...]:
        """Usually one; more where the parser saw several sentences."""
        return tuple(word for word in self.words if word.head == word.i)

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        entities: list[Entity] = []
        for word in self.words:
            if word.starts_entity:
                entities.append(Entity(word.i, word.i + 1, word.entity))
            elif word.entity:
                entities[-1] = entities[-1]._replace(end=word.i + 1)
        return tuple(entities)

    def subtree(self, top: int) -> list[int]:
        """The places of a word and all that depends on it, in sentence order."""
        places = [top]
        for place in places:
            places.extend(child.i for child in self.children[place])
        return sorted(places)

    def render(self, places: Iterable[int]) -> str:
        """The words at these places, in sentence order, spaced as people would space them."""
        text = ""
        previous: Word | None = None
        for word in (self.words[place] for place in sorted(places)):
            if previous is not None and _is_spaced(previous, word):
                text += " "
            text += word.text
            previous = word
        return text


_CLINGS_TO_PREVIOUS = frozenset({",", ".", ":", "POS", "''", "-RRB-"})
_CLINGS_TO_NEXT = frozenset({"``", "-LRB-", "$"})


def _is_spaced(left: Word, right: Word) -> bool:
    if right.i == left.i + 1:
        return left.space
    return right.tag not in _CLINGS_TO_PREVIOUS and left.tag not in _CLINGS_TO_NEXT
