"""The slots of a pattern: "[person:1]", or "[1]" in a core."""

import re
from collections.abc import Sequence
from itertools import permutations

SLOT = re.compile(r"\[(?:([^\W\d_]+):)?([1-3])\]")


def is_core(pattern: str) -> bool:
    return "[1]" in pattern


def renumbered(pattern: str, order: Sequence[int]) -> str:
    """With slot n renamed order[n - 1]."""
    return SLOT.sub(lambda slot: f"{slot[0][:-2]}{order[int(slot[2]) - 1]}]", pattern)


def slot_orders(pattern: str) -> list[tuple[int, ...]]:
    return list(permutations(range(1, len(SLOT.findall(pattern)) + 1)))


def unnumbered(pattern: str) -> str:
    """The same for every order of the slots."""
    return pattern.replace("2]", "1]").replace("3]", "1]")
