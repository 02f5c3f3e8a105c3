"""Removing events that commoner ones make redundant.

Two seeds of one event divide its groups between them, and a seed from a group with two events
keeps the groups that have both. Either is a local optimum that EM alone cannot leave.
"""

import numpy as np

from heady.network import Flags, Network

MIN_COVERED = 0.7  # share of an event's chances that commoner events match, pattern by pattern


def needed_events(network: Network) -> Flags:
    patterns, chances = network.link_patterns(), -np.expm1(-network.theta.astype(np.float64))
    order = np.lexsort((-network.prior[network.events], patterns))
    # Adding the pattern's number restarts the running maximum at each pattern.
    best_so_far = np.maximum.accumulate(patterns + chances[order])
    commoner = np.maximum(np.concatenate(([0], best_so_far[:-1])) - patterns, 0)
    events, size = network.events[order], len(network.prior)
    covered = np.bincount(events, np.minimum(chances[order], commoner), size)
    return covered < MIN_COVERED * np.bincount(events, chances[order], size)
