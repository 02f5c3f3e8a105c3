"""The two-step random walk: from patterns to their events, and back to patterns."""

from collections import defaultdict
from collections.abc import Container, Mapping
from math import hypot

from heady.model import EventModel

NOISE_RETURN = 0.3  # of what goes to the noise node comes back, to the pattern that it left
MIN_STEP = 0.02  # less likely events count as noise, which saves time on very general patterns

Distribution = Mapping[str, float]


def two_step_walk(start: Distribution, model: EventModel, usable: Container[str]) -> Distribution:
    """The walk ends only at usable patterns, among which must be those that it starts from."""
    end: defaultdict[str, float] = defaultdict(float)
    at_events: defaultdict[int, float] = defaultdict(float)
    for pattern, mass in start.items():
        noise = 1.0
        for event, share in model.causes(pattern):
            if share >= MIN_STEP:
                at_events[event] += mass * share
                noise -= share
        end[pattern] += mass * max(noise, 0) * NOISE_RETURN
    for event, mass in at_events.items():
        children = [child for child in model.event(event).patterns if child.pattern in usable]
        total = sum([child.probability for child in children])
        for child in children:
            end[child.pattern] += mass * child.probability / total
    return end


def cosine(left: Distribution, right: Distribution) -> float:
    product = sum([mass * right.get(pattern, 0.0) for pattern, mass in left.items()])
    return product / (hypot(*left.values()) * hypot(*right.values())) if product else 0.0
