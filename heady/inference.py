"""Section 3.3: choosing the pattern for a collection's headline."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from heady.extraction import Extraction, Subset, combine_entity_types
from heady.groups import variables
from heady.model import EventModel
from heady.proposal import Proposal
from heady.readings import Reader, Reading
from heady.walk import Distribution, cosine, two_step_walk

# In a dozen articles most patterns occur once, so an occurrence counts as its salience to this
# power, and the walk starts from the sentences that say most of what the articles agree on.
SHARPNESS = 8
# Each sentence about two entities is also about either one, so the larger subset needs a start.
SLOT_FAVOUR = 1.5
MAX_PROPOSALS = 8


def propose(extraction: Extraction, model: EventModel | None, max_length: int) -> list[Proposal]:
    """Headlines, best first: by the model's walk, or without a model by frequency."""
    reader = Reader(extraction, max_length)
    ranked = _by_events(reader, extraction, model) if model else _by_frequency(reader)
    proposals: dict[str, Proposal] = {}
    for score, (text, _, pattern, found) in ranked:
        if text not in proposals and len(proposals) < MAX_PROPOSALS:
            typed = combine_entity_types(found, extraction.entities)[0] if found else pattern
            places = tuple(found.statement.places) if found else ()
            proposals[text] = Proposal(text, typed, score, places)
    return list(proposals.values())


def central_subset(weights: dict[Subset, Distribution]) -> Subset | None:
    """The entities whose distribution is most like that of all. The walk is linear, so it sums."""
    overall: defaultdict[str, float] = defaultdict(float)
    for distribution in weights.values():
        for pattern, mass in distribution.items():
            overall[pattern] += mass
    return max(weights, key=lambda subset: cosine(weights[subset], overall), default=None)


def _by_frequency(reader: Reader) -> list[tuple[float, Reading]]:
    """The score is the number of articles with the pattern; salience breaks ties."""
    scored = []
    for readings in reader.observed().values():
        articles = {
            (reading.pattern, place)
            for reading in readings
            if reading.occurrence
            for place in reading.occurrence.statement.places
        }
        counts = Counter(pattern for pattern, _ in articles)
        scored += [(counts[r.pattern] + r.salience / 2, r) for r in readings]
    return sorted(scored, key=lambda pair: -pair[0])


def _by_events(
    reader: Reader, extraction: Extraction, model: EventModel
) -> Iterator[tuple[float, Reading]]:
    """The central subset's patterns come first, and the others follow as alternatives."""
    weights: dict[Subset, Distribution] = {}
    scored: list[tuple[Subset, float, Reading]] = []
    for subset, observed in reader.observed().items():
        start: defaultdict[str, float] = defaultdict(float)
        cores: dict[str, str] = {}  # of the network's variables
        for reading in observed:
            names = _known_as(reading, extraction, model)
            for name in names:
                start[name] += SLOT_FAVOUR ** len(subset) * reading.salience**SHARPNESS / len(names)
                cores.setdefault(name, reading.pattern)
        borrowed = {r.pattern: r for r in reader.borrowed(subset, model) if r.pattern not in start}
        end: defaultdict[str, float] = defaultdict(float)
        for name, mass in two_step_walk(start, model, start.keys() | borrowed.keys()).items():
            # A borrowed pattern counts again for its core, which the event has at least as often.
            end[cores.get(name, name)] += 2 * mass if name in borrowed else mass
        weights[subset] = end
        for reading in (*observed, *borrowed.values()):
            # Readings of one core share its weight, so their own salience decides among them.
            typical = end.get(reading.pattern, 0.0) ** (1 / SHARPNESS)
            scored.append((subset, math.sqrt(typical * reading.salience), reading))
    central = central_subset(weights)
    scored.sort(key=lambda entry: (entry[0] != central, -entry[1]))
    return ((score, reading) for _, score, reading in scored)


def _known_as(reading: Reading, extraction: Extraction, model: EventModel) -> list[str]:
    """Its core, and those of its typed patterns that the model has. They recur only if it does."""
    if reading.occurrence is None or reading.pattern not in model.numbers:
        return [reading.pattern]
    return [name for name in variables(reading.occurrence, extraction) if name in model.numbers]
