"""The network that EM starts from: one event for each of a sample of the groups."""

import numpy as np
from scipy.sparse import csr_array, vstack

from heady.network import MAX_PRIOR, MIN_THETA, Network, Observations

# With an event for every group, each would learn its own group by heart and none would merge.
GROUPS_PER_EVENT = 4
MIN_EVENTS = 50
SEED_CHANCE = 0.6  # P(pattern | event) for a pattern that is always beside the group's own
MAX_CHILDREN = 24  # links of an event
MAX_PARENTS = 16  # and of a pattern; with the above, bounds the work of an iteration
NOISE_SHARE = 0.1  # of each pattern at the start; low, so that the events get their chance
BLOCK_EVENTS = 5_000  # at a time, to bound memory


def seed_network(groups: Observations, pattern_count: int, max_events: int, seed: int) -> Network:
    """EM adds no link, so an event is linked to what is often beside its group's patterns."""
    ones = np.ones(len(groups.patterns), np.float32)
    seen = csr_array(
        (ones, groups.patterns, groups.starts), (groups.size, pattern_count), copy=True
    )
    frequency = np.maximum(seen.sum(axis=0), 1)
    together = csr_array(seen.T @ seen)
    together.data[together.data == 1] = 0.1  # a single meeting is mostly chance
    beside = _strongest(csr_array(together.multiply(1 / frequency[:, None])), MAX_CHILDREN)
    seeds = seen[_sample(groups, max_events, seed)]
    blocks = [csr_array((0, pattern_count), dtype=np.float32)]
    for start in range(0, seeds.shape[0], BLOCK_EVENTS):
        own = seeds[start : start + BLOCK_EVENTS]
        near = (own @ beside).multiply(1 / own.sum(axis=1)[:, None])
        blocks.append(_strongest(csr_array(near), MAX_CHILDREN))
    links = _strongest(csr_array(vstack(blocks).T), MAX_PARENTS)
    return Network(
        links.indptr.astype(np.int32),
        links.indices.astype(np.int32),
        np.maximum(-np.log1p(-SEED_CHANCE * links.data), MIN_THETA).astype(np.float32),
        (NOISE_SHARE * frequency / groups.size).astype(np.float32),
        np.full(seeds.shape[0], min(GROUPS_PER_EVENT / groups.size, MAX_PRIOR)),
    )


def _sample(groups: Observations, max_events: int, seed: int) -> list[int]:
    """Distinct groups of two or more patterns; noise explains a single one as well as an event."""
    eligible = np.flatnonzero(np.diff(groups.starts) > 1)
    count = min(max(len(eligible) // GROUPS_PER_EVENT, MIN_EVENTS), max_events)
    chosen: dict[bytes, int] = {}
    for group in np.random.default_rng(seed).permutation(eligible):
        patterns = groups.patterns[groups.starts[group] : groups.starts[group + 1]]
        chosen.setdefault(np.sort(patterns).tobytes(), int(group))
        if len(chosen) == count:
            break
    return list(chosen.values())


def _strongest(matrix: csr_array, count: int) -> csr_array:
    """The largest entries of each row."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    order = np.lexsort((-matrix.data, rows))
    matrix.data[order[np.arange(len(order)) - matrix.indptr[rows] >= count]] = 0
    matrix.eliminate_zeros()
    return matrix
