"""Fitting a noisy-OR network by variational EM (Singliar and Hauskrecht 2006)."""

import math

import numpy as np
from numba import njit

from heady.expectation import NO_CAUSE, Beliefs, Counts, Links, expect
from heady.network import (
    MAX_PRIOR,
    MIN_PRIOR,
    MIN_THETA,
    Doubles,
    Floats,
    Integers,
    Network,
    Observations,
)

# Each link is fitted as if its event had also been seen this many times without the pattern.
# Otherwise an event seen once would be sure of every pattern in that one group.
PSEUDO_ABSENCES = 2.0
EVENT_COST = 10.0  # nats; EM is blind to it, but of two equal networks it favours the smaller
PSEUDO_NOISE = 0.5  # and each pattern as if noise had made it this many times more


class Fit:
    """EM over fixed groups. It changes the network's weights in place."""

    def __init__(self, network: Network, groups: Observations) -> None:
        self.network, self.groups = network, groups
        entries = len(groups.patterns)
        self.beliefs = Beliefs(np.full(entries, NO_CAUSE, np.int32), np.zeros(entries, np.float32))
        self._seen = np.bincount(groups.patterns, minlength=len(network.leak)).astype(np.float32)
        self._counts = Counts(
            *np.zeros((2, len(network.theta)), np.float32), *np.zeros((2, len(network.prior)))
        )
        self._gain = np.empty_like(network.theta)
        self._silent_odds = np.empty(len(network.prior), np.float32)

    def iterate(self) -> float:
        """One E and one M step. Returns the objective as it was between them."""
        network = self.network
        objective = (
            self.expect()
            - EVENT_COST * len(network.prior)
            - PSEUDO_ABSENCES * network.theta.sum(dtype=np.float64)
            + PSEUDO_NOISE * _log_presence(network.leak).sum(dtype=np.float64)
        )
        self._maximise()
        return float(objective)

    def expect(self) -> float:
        """The E step. Returns a lower bound on the log-likelihood of the groups."""
        network, size = self.network, self.groups.size
        for counts in self._counts:
            counts.fill(0)
        total_theta = _spread(
            network.starts,
            network.events,
            network.theta,
            network.leak,
            self._gain,
            len(network.prior),
        )
        # The gain of a link is log P(pattern | event and noise) / P(pattern | noise).
        by_noise = _log_presence(network.leak)
        _subtract(network.starts, _log_presence(self._gain, out=self._gain), by_noise)
        self._silent_odds[:] = np.log(network.prior / (1 - network.prior)) - total_theta
        links = Links(network.starts, network.events, network.theta, self._gain)
        by_events = expect(self.groups, links, self._silent_odds, self.beliefs, self._counts)
        silence = np.log1p(-network.prior) + np.logaddexp(0, self._silent_odds, dtype=np.float64)
        noise = self._seen * by_noise - (size - self._seen) * network.leak
        return float(by_events + size * silence.sum() + noise.sum(dtype=np.float64))

    def _maximise(self) -> None:
        network, counts, size = self.network, self._counts, self.groups.size
        silent = 1 / (1 + np.exp(-self._silent_odds.astype(np.float64)))
        active = counts.active + (size - counts.causing) * silent
        network.prior[:] = np.clip(active / size, MIN_PRIOR, MAX_PRIOR)
        # Given the leak, the best theta + leak is log(1 + caused / absent).
        _odds_of_causing(network.events, counts, active.astype(np.float32), network.theta)
        np.log1p(network.theta, out=self._gain)
        _fit_leaks(
            network.starts,
            network.theta,
            network.leak,
            self._gain,
            counts.caused,
            self._seen,
            -np.expm1(-network.leak),
            size,
        )


def _log_presence(theta: Floats, out: Floats | None = None) -> Floats:
    """log(1 - exp(-theta)). NumPy's vector routines are several times faster here than Numba's."""
    result = np.negative(theta, out=out)
    np.expm1(result, out=result)
    np.negative(result, out=result)
    return np.log(result, out=result)


@njit(cache=True)
def _spread(
    starts: Integers, events: Integers, theta: Floats, leak: Floats, sums: Floats, event_count: int
) -> Doubles:
    """Writes theta + leak for each link, and returns the total theta of each event."""
    totals = np.zeros(event_count)
    for j in range(len(leak)):
        for link in range(np.uint32(starts[j]), np.uint32(starts[j + 1])):
            sums[link] = theta[link] + leak[j]
            totals[np.uint32(events[link])] += theta[link]
    return totals


@njit(cache=True)
def _subtract(starts: Integers, by_link: Floats, by_pattern: Floats) -> None:
    for j in range(len(by_pattern)):
        for link in range(np.uint32(starts[j]), np.uint32(starts[j + 1])):
            by_link[link] -= by_pattern[j]


@njit(cache=True, error_model="numpy")
def _odds_of_causing(events: Integers, counts: Counts, active: Floats, odds: Floats) -> None:
    caused, shared = counts.caused, counts.shared
    for link in range(len(events)):
        absent = max(active[np.uint32(events[link])] - caused[link] - shared[link], np.float32(0))
        odds[link] = caused[link] / (absent + np.float32(PSEUDO_ABSENCES))


@njit(cache=True, error_model="numpy")
def _fit_leaks(
    starts: Integers,
    theta: Floats,
    leak: Floats,
    sums: Floats,
    caused: Floats,
    seen: Floats,
    by_noise: Floats,
    size: int,
) -> None:
    """Turns `theta` from odds into weights, and takes the fixed-point step for each leak."""
    for j in range(len(leak)):
        least = by_noise[j] + (1 - by_noise[j]) * -math.expm1(-MIN_THETA)
        uncaused, credit = seen[j] + PSEUDO_NOISE, 0.0
        for link in range(np.uint32(starts[j]), np.uint32(starts[j + 1])):
            chance = max(theta[link] / (np.float32(1) + theta[link]), least)
            theta[link] = max(sums[link] - leak[j], np.float32(MIN_THETA))
            uncaused -= caused[link]
            credit += caused[link] / chance
        leak[j] *= (max(uncaused, PSEUDO_NOISE) / by_noise[j] + credit) / (size + PSEUDO_NOISE)
