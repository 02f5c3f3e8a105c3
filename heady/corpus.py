"""Stored pattern groups as the network's observations."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from heady.groups import Group, read_groups
from heady.network import Integers, Observations
from heady.slots import renumbered, slot_orders, unnumbered


@dataclass(frozen=True, eq=False)
class Corpus:
    patterns: list[str]
    groups: Observations
    collections: Integers  # by group


def read_corpus(collections: Sequence[bytes], min_collections: int, max_patterns: int) -> Corpus:
    """Keeps the patterns that enough collections have, and of too many the commonest.

    Slots are numbered alphabetically, which is an accident of the names. So each group is taken
    in every order of its slots, and what "Abel sues Zorn" teaches holds for "Zorn sues Abel".
    """
    recurring = _recurring(collections, min_collections, max_patterns)
    numbers: dict[str, int] = {}
    starts, patterns, owners = array("i", [0]), array("i"), array("i")
    for owner, data in enumerate(collections):
        for group in read_groups(data):
            kept = [pattern for pattern in group if hash(unnumbered(pattern)) in recurring]
            for mirror in _mirrors(kept):
                patterns.extend(numbers.setdefault(pattern, len(numbers)) for pattern in mirror)
                starts.append(len(patterns))
                owners.append(owner)
    groups = Observations(np.array(starts, np.int32), np.array(patterns, np.int32))
    return Corpus(list(numbers), groups, np.array(owners, np.int32))


def observe(collections: Sequence[bytes], numbers: Mapping[str, int]) -> tuple[Observations, int]:
    """The groups as a trained model sees them, and how many patterns it does not know."""
    starts, patterns, unknown = array("i", [0]), array("i"), 0
    for data in collections:
        for group in read_groups(data):
            known = [numbers[pattern] for pattern in group if pattern in numbers]
            unknown += len(group) - len(known)
            patterns.extend(known)
            starts.append(len(patterns))
    return Observations(np.array(starts, np.int32), np.array(patterns, np.int32)), unknown


def _recurring(collections: Sequence[bytes], min_collections: int, limit: int) -> set[int]:
    """Counts hashes, since nearly all patterns occur once and their text would fill memory."""
    hashes = array("q")
    for data in collections:
        hashes.extend({hash(unnumbered(p)) for group in read_groups(data) for p in group})
    values, counts = np.unique(np.frombuffer(hashes, np.int64), return_counts=True)
    if len(counts) > limit:  # by count alone: ties would be broken by hashes, which vary by run
        min_collections = max(min_collections, int(np.sort(counts)[-limit - 1]) + 1)
    return set(values[counts >= min_collections].tolist())


def _mirrors(group: Group) -> Iterator[Group]:
    yield group  # even if it is empty: that is evidence of how rare the events are
    for order in slot_orders(group[0])[1:] if group else ():
        yield [renumbered(pattern, order) for pattern in group]
