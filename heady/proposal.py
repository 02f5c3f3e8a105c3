"""What every method in this package returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    pattern: str  # with its slots, or "" for a method that has no patterns
    score: float  # the method's own; a list's order is what ranks it
    places: tuple[int, ...]  # the articles that it came from; none if the model supplied it
