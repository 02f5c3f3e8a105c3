"""The network that EM starts from: one event for each of a sample of the groups."""

import numpy as np
from scipy.sparse import csr_array, vstack

from heady.network import Network, Observations

SEED_CHANCE = 0.3  # P(pattern | event) for the patterns of the event's own group
NEIGHBOURS = 12  # further links of an event, to the patterns most often found beside its own
MAX_PARENTS = 48  # of a pattern; bounds the work of an iteration
COMMON_GROUPS = 300  # a pattern in more groups than this is too general to find neighbours by
BLOCK_EVENTS = 2_000  # at a time, to bound memory


def seed_network(groups: Observations, pattern_count: int, max_events: int, seed: int) -> Network:
    """A link can die in EM but never appear, so an event also gets links beyond its own group."""
    ones = np.ones(len(groups.patterns), np.float32)
    seen = csr_array((ones, groups.patterns, groups.starts), (groups.size, pattern_count), copy=True)
    frequency = np.bincount(groups.patterns, minlength=pattern_count)
    seeds = seen[_sample(groups, max_events, seed)]
    telling = np.where(frequency <= COMMON_GROUPS, 1 / np.maximum(frequency, 1), 0)
    beside = csr_array(seen.multiply(telling.astype(np.float32)).T) @ seen  # P(column | row)
    blocks = [csr_array((0, pattern_count), dtype=np.float32)]
    for start in range(0, seeds.shape[0], BLOCK_EVENTS):
        own = seeds[start : start + BLOCK_EVENTS]
        near = csr_array((own @ beside).multiply(1 / own.sum(axis=1)[:, None]))
        blocks.append(own + _strongest(near - near.multiply(own), NEIGHBOURS))
    links = _strongest(csr_array(vstack(blocks).T), MAX_PARENTS)
    return Network(
        links.indptr.astype(np.int32),
        links.indices.astype(np.int32),
        -np.log1p(-SEED_CHANCE * links.data).astype(np.float32),
        # Noise starts by explaining a tenth of each pattern, so that events get their chance.
        (0.1 * np.maximum(frequency, 1) / groups.size).astype(np.float32),
        np.full(seeds.shape[0], 1 / max(seeds.shape[0], 2)),
    )


def _sample(groups: Observations, count: int, seed: int) -> list[int]:
    """Distinct groups of two or more patterns; noise explains a single one as well as an event."""
    chosen: dict[frozenset[int], int] = {}
    for group in np.random.default_rng(seed).permutation(np.flatnonzero(np.diff(groups.starts) > 1)):
        patterns = groups.patterns[groups.starts[group] : groups.starts[group + 1]]
        chosen.setdefault(frozenset(patterns.tolist()), int(group))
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
