"""The E step: each group's posterior over events, compiled with Numba.

The bound is that of Singliar and Hauskrecht (2006). It shares each observed pattern j among its
parents by a distribution q_j, after which the events are independent. Here each q_j is a vertex:
one parent is the pattern's *cause*. An event's log-odds are then

    its log-odds if none of its patterns is seen
    + theta of each of its patterns that is seen  (it is no longer evidence against)
    + gain of each pattern that it causes         (log P(j | event and noise) / P(j | noise))

so no exponential is taken for each link. An event that causes nothing keeps the first term alone.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit

from heady.network import Doubles, Floats, Integers, Observations
from heady.prefetch import prefetch

NO_CAUSE = -1
LOOK_AHEAD = 16  # patterns; far enough for memory to answer before their links are needed
CERTAIN = 17.0  # log-odds beyond which a probability is 0 or 1 in single precision


class Links(NamedTuple):
    starts: Integers
    events: Integers
    theta: Floats
    gain: Floats


class Beliefs(NamedTuple):
    """By observed pattern. Kept between iterations, so that the bound can only rise."""

    causes: Integers  # a link, or NO_CAUSE
    posteriors: Floats  # of the cause's event


class Counts(NamedTuple):
    caused: Floats  # by link: expected groups in which the event caused the pattern
    shared: Floats  # by link: those in which both were there, but it had another cause
    active: Doubles  # by event: the sum of its posteriors where it caused something
    causing: Doubles  # by event: the number of such groups


class _Events(NamedTuple):
    """Working space. Each step leaves `hope` and `is_cause` as it found them."""

    silent_odds: Floats
    silent_value: Doubles  # log(1 + exp(silent_odds))
    hope: Floats  # the log-odds if the event caused every pattern that it could
    odds: Doubles  # the log-odds under the causes last weighed
    chance: Doubles  # and the probability
    is_cause: Integers


F = TypeVar("F", bound=Callable[..., Any])


def _kernel(function: F) -> F:
    """Compiled without reference counting, which would cost more than the arithmetic."""
    options: dict[str, Any] = {"error_model": "numpy", "forceinline": True, "_nrt": False}
    return cast("F", njit(cache=True, **options)(function))


def expect(
    groups: Observations, links: Links, silent_odds: Floats, beliefs: Beliefs, counts: Counts
) -> float:
    """Improves the causes, and fills in the counts. Returns what the events add to the bound."""
    size = len(silent_odds)
    silent_value = np.logaddexp(0, silent_odds, dtype=np.float64)
    space = _Events(
        silent_odds,
        silent_value,
        silent_odds.copy(),
        np.zeros(size),
        np.zeros(size),
        np.zeros(size, np.int32),
    )
    trial = np.empty(np.diff(groups.starts).max(initial=0), np.int32)
    return _expect(groups, links, space, beliefs, counts, trial, trial.copy())


@_kernel
def _expect(
    groups: Observations,
    links: Links,
    space: _Events,
    beliefs: Beliefs,
    counts: Counts,
    greedy: Integers,
    moved: Integers,
) -> float:
    total = 0.0
    for group in range(len(groups.starts) - 1):
        first, end = groups.starts[group], groups.starts[group + 1]
        for at in range(first, min(end, len(groups.patterns) - 2 * LOOK_AHEAD)):
            _fetch_ahead(at, groups, links)
            prefetch(counts.caused, beliefs.causes[at + LOOK_AHEAD])
        seen, causes = groups.patterns[first:end], beliefs.causes[first:end]

        # The best of three choices of causes. The last iteration's is one, so the bound rises.
        best = greedy[: len(seen)]
        _choose_greedily(seen, links, space, best)
        value, contested = _weigh(seen, best, links, space)
        if contested:
            _move_contested(seen, best, links, space, moved)
        for rival in (moved[: len(seen)] if contested else best, causes):
            if _differ(rival, best):
                rival_value, rival_contested = _weigh(seen, rival, links, space)
                if rival_value > value:
                    best, value, contested = rival, rival_value, rival_contested
                else:
                    _weigh(seen, best, links, space)
        total += value
        for k in range(len(seen)):
            causes[k] = best[k]
        _count(seen, causes, contested, links, space, beliefs.posteriors[first:end], counts)
    return total


@_kernel
def _fetch_ahead(at: int, groups: Observations, links: Links) -> None:
    prefetch(links.starts, groups.patterns[at + 2 * LOOK_AHEAD])
    pattern = groups.patterns[at + LOOK_AHEAD]
    for link in (links.starts[pattern], np.int32(links.starts[pattern + 1] - 1)):
        prefetch(links.events, link)
        prefetch(links.theta, link)
        prefetch(links.gain, link)


@_kernel
def _links_of(pattern: int, links: Links) -> range:
    """Unsigned, which spares Numba a test for negative indices at every use."""
    return range(np.uint32(links.starts[pattern]), np.uint32(links.starts[pattern + 1]))


@_kernel
def _choose_greedily(seen: Integers, links: Links, space: _Events, causes: Integers) -> None:
    """Each pattern goes to the parent that could explain the group best. `_weigh` resets `hope`."""
    for pattern in seen:
        for link in _links_of(pattern, links):
            space.hope[np.uint32(links.events[link])] += links.gain[link] + links.theta[link]
    for k in range(len(seen)):
        best, cause = np.float32(-np.inf), np.int32(NO_CAUSE)
        for link in _links_of(seen[k], links):
            hope = space.hope[np.uint32(links.events[link])]
            if hope > best:
                best, cause = hope, np.int32(link)
        causes[k] = cause


@_kernel
def _weigh(seen: Integers, causes: Integers, links: Links, space: _Events) -> tuple[float, bool]:
    """The bound's value, and whether any pattern has a second parent among the causes."""
    for cause in causes:
        if cause != NO_CAUSE:
            event = np.uint32(links.events[cause])
            if not space.is_cause[event]:
                space.is_cause[event], space.odds[event] = 1, space.silent_odds[event]
            space.odds[event] += links.gain[cause] + links.theta[cause]
    contested = False
    for k in range(len(seen)):
        for link in _links_of(seen[k], links):
            event = np.uint32(links.events[link])
            space.hope[event] = space.silent_odds[event]
            if space.is_cause[event] & (link != causes[k]):
                space.odds[event] += links.theta[link]
                contested = True
    value = 0.0
    for cause in causes:
        if cause != NO_CAUSE and space.is_cause[np.uint32(links.events[cause])]:
            event = np.uint32(links.events[cause])
            space.is_cause[event] = 0
            odds = space.odds[event]
            if odds > CERTAIN:
                space.chance[event] = 1.0
            else:
                ratio = math.exp(odds)
                space.chance[event], odds = ratio / (1 + ratio), math.log(1 + ratio)
            value += odds - space.silent_value[event]
    return value, contested


@_kernel
def _move_contested(
    seen: Integers, causes: Integers, links: Links, space: _Events, moved: Integers
) -> None:
    """Of the events that cause something, each pattern goes to the one that gains most by it."""
    _mark(causes, links, space, 1)
    for k in range(len(seen)):
        best, moved[k] = -np.inf, causes[k]
        for link in _links_of(seen[k], links):
            event = links.events[link]
            if space.is_cause[event]:
                gain = links.gain[link]
                worth = min(gain, space.odds[event] + (0 if link == causes[k] else gain))
                if worth > best:
                    best, moved[k] = worth, link
    _mark(causes, links, space, 0)


@_kernel
def _count(
    seen: Integers,
    causes: Integers,
    contested: bool,
    links: Links,
    space: _Events,
    posteriors: Floats,
    counts: Counts,
) -> None:
    for k in range(len(seen)):
        if causes[k] != NO_CAUSE:
            event = np.uint32(links.events[causes[k]])
            posteriors[k] = chance = space.chance[event]
            counts.caused[causes[k]] += chance
            if not space.is_cause[event]:
                space.is_cause[event] = 1
                counts.active[event] += chance
                counts.causing[event] += 1
    for k in range(len(seen) if contested else 0):
        for link in _links_of(seen[k], links):
            if space.is_cause[links.events[link]] and link != causes[k]:
                counts.shared[link] += space.chance[links.events[link]]
    _mark(causes, links, space, 0)


@_kernel
def _mark(causes: Integers, links: Links, space: _Events, flag: int) -> None:
    for cause in causes:
        if cause != NO_CAUSE:
            space.is_cause[links.events[cause]] = flag


@_kernel
def _differ(left: Integers, right: Integers) -> bool:
    differences = 0
    for k in range(len(left)):
        differences += left[k] != right[k]
    return differences > 0
