"""Section 3.2: learning events from pattern groups, and judging what was learnt."""

import math
from collections.abc import Sequence

import numpy as np

from heady.corpus import Corpus, observe, read_corpus
from heady.expectation import NO_CAUSE
from heady.model import EventModel
from heady.network import Integers, Network, Observations
from heady.noisy_or import Fit
from heady.pruning import needed_events
from heady.seeding import seed_network
from newstext.errors import HeadwireError

ITERATIONS = 40
PRUNE_AT = (3, 8, 15, 25)  # iterations
TRIAL_ITERATIONS = 5  # for the events that remain to take over
MAX_EVENTS = 100_000
MAX_PATTERNS = 2_000_000  # not counting other orders of their slots
MIN_COLLECTIONS = 2  # for a pattern to be learnt
SMALL_CORPUS = 30  # collections; below this too little recurs, and every pattern is learnt
UNKNOWN_PATTERN_CHANCE = 1e-7  # in a group; below that of any pattern that a model knows


def train(collections: Sequence[bytes], max_patterns: int = MAX_PATTERNS) -> EventModel:
    """`collections` holds what `training_groups` gave for each. The result is repeatable."""
    least = MIN_COLLECTIONS if len(collections) >= SMALL_CORPUS else 1
    corpus = read_corpus(collections, least, max_patterns)
    if not corpus.patterns:
        corpus = read_corpus(collections, 1, max_patterns)
    if not corpus.patterns:
        raise HeadwireError("there are no event patterns to learn from")
    network = seed_network(corpus.groups, len(corpus.patterns), MAX_EVENTS, seed=0)
    fit, _ = run_em(network, corpus.groups)
    return _living_part(fit, corpus)


def run_em(network: Network, groups: Observations) -> tuple[Fit, list[float]]:
    """The fit, and the objective at each iteration. A pruning is kept only if it does better."""
    fit, objectives = Fit(network, groups), []
    for iteration in range(ITERATIONS):
        objective = fit.iterate()
        if iteration in PRUNE_AT and not (needed := needed_events(fit.network)).all():
            rival = Fit(fit.network.part(needed, needed[fit.network.events]), groups)
            rival_objective = max(rival.iterate() for _ in range(TRIAL_ITERATIONS))
            if rival_objective > objective:
                fit, objective = rival, rival_objective
        objectives.append(objective)
    return fit, objectives


def log_likelihood(model: EventModel, collections: Sequence[bytes]) -> float:
    """A lower bound, in nats a group. Models with different patterns can be compared by it."""
    groups, unknown = observe(collections, model.numbers)
    known = Fit(model.network, groups).expect()
    return (known + unknown * math.log(UNKNOWN_PATTERN_CHANCE)) / groups.size


def _living_part(fit: Fit, corpus: Corpus) -> EventModel:
    """Without the events and links that caused nothing in the end."""
    network, (causes, posteriors) = fit.network, fit.beliefs
    believed = (causes != NO_CAUSE) & (posteriors > 0.5)
    owners = np.repeat(corpus.collections, np.diff(corpus.groups.starts))[believed]
    link_support = _collections(causes[believed], owners, len(network.theta))
    event_support = _collections(network.events[causes[believed]], owners, len(network.prior))
    events = event_support > 0
    links = link_support > 0
    living = network.part(events, links)
    return EventModel(corpus.patterns, living, link_support[links], event_support[events])


def _collections(keys: Integers, owners: Integers, size: int) -> Integers:
    """For each key, in how many collections it was found."""
    pairs = np.unique(keys.astype(np.int64) << 32 | owners)
    return np.bincount(pairs >> 32, minlength=size).astype(np.int32)
