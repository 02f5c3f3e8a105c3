"""Every pattern of a collection as the headline that it would make, with its salience."""

from typing import NamedTuple

from heady.abstraction import borrowed_patterns
from heady.extraction import Extraction, Occurrence, Statement, Subset, capped
from heady.figures import counts_in, overtaken_counts
from heady.grammar import Clause
from heady.model import EventModel
from heady.realisation import MIN_WORDS, capitalised, realise
from heady.salience import Salience, stems_in
from heady.slots import SLOT
from heady.vocabulary import BREAKS, VERBS

# A title keeps this share of its salience for each sign that it may state no event: it did not
# parse as one clause, it has a colon or a dash, it has no verb.
FLAW_SHARE = 0.96


class Reading(NamedTuple):
    text: str
    salience: float
    pattern: str  # the core, or what stands for it
    occurrence: Occurrence | None  # None for a pattern borrowed from the model


class Reader:
    def __init__(self, extraction: Extraction, max_length: int) -> None:
        articles = extraction.collection.articles
        self._extraction, self._max_length = extraction, max_length
        self._salience = Salience([articles[place] for place in capped(range(len(articles)))])
        self._written: dict[tuple[Statement, int], tuple[str, float]] = {}

    def observed(self) -> dict[Subset, list[Reading]]:
        """Without those that have an overtaken count, unless there are no others."""
        stale = overtaken_counts(self._extraction.collection)
        return self._observed(stale) or self._observed(set())

    def borrowed(self, subset: Subset, model: EventModel) -> list[Reading]:
        """A borrowed pattern gets the salience of the words that it stands in for."""
        readings = []
        for pattern, text, witnesses in borrowed_patterns(self._extraction, subset, model):
            if len(text) <= self._max_length and len(text.split()) >= MIN_WORDS:
                said = stems_in(text)
                credit = max(
                    self._salience.mass(s for s in stems_in(SLOT.sub("", core)) if s not in said)
                    for core in witnesses
                )
                fit = self._salience.fit(said, credit)
                readings.append(Reading(capitalised(text), fit, pattern, None))
        return readings

    def _observed(self, stale: set[int]) -> dict[Subset, list[Reading]]:
        readings: dict[Subset, list[Reading]] = {}
        for subset, group in self._extraction.groups.items():
            for found in group:
                if stale and stale & counts_in(found.statement.wording.clause.sentence):
                    continue
                text, salience = self._write(found)
                if salience:
                    reading = Reading(text, salience, found.core or text, found)
                    readings.setdefault(subset, []).append(reading)
        return readings

    def _write(self, found: Occurrence) -> tuple[str, float]:
        key = found.statement, found.words
        if key not in self._written:
            text = realise(found, self._salience, self._max_length) or ""
            share = _trust(found.statement.wording.clause)
            self._written[key] = text, share * self._salience.fit(stems_in(text))
        return self._written[key]


def _trust(clause: Clause) -> float:
    if clause.is_sound:
        return 1.0
    is_labelled = any(word.text in BREAKS and word.space for word in clause.sentence.words)
    return FLAW_SHARE ** (1 + is_labelled + (clause.root.pos not in VERBS))
