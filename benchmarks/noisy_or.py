"""One EM iteration at the paper's scale, against one SciPy sparse product of the same matrices.

python -m benchmarks.noisy_or [--scale 0.1]
"""

import argparse
import resource
import statistics
import time
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from heady.network import Network, Observations
from heady.noisy_or import Fit

GROUPS, EVENTS, PATTERNS = 1_700_000, 100_000, 2_000_000
GROUP_SIZE = LINKS = 8
ITERATIONS = 5


def synthesise(scale: float, planted: bool) -> tuple[Network, Observations]:
    """A planted group draws its patterns from one event; otherwise they are unrelated."""
    groups, events, patterns = (int(count * scale) for count in (GROUPS, EVENTS, PATTERNS))
    random = np.random.default_rng(0)

    def distinct(rows: int, width: int, limit: int) -> np.ndarray:
        steps = random.integers(1, limit // width, (rows, width), dtype=np.int32)
        offsets = random.integers(0, limit, (rows, 1), dtype=np.int32)
        return (steps.cumsum(axis=1, dtype=np.int32) + offsets) % limit

    parents = distinct(patterns, LINKS, events).ravel()
    if planted:
        children = (np.argsort(parents, kind="stable") // LINKS).astype(np.int32)
        sizes = np.bincount(parents)
        firsts = (sizes.cumsum() - sizes)[random.integers(0, events, (groups, 1))]
        observed = children[firsts + distinct(groups, GROUP_SIZE, sizes.min())]
    else:
        observed = distinct(groups, GROUP_SIZE, patterns)
    network = Network(
        np.arange(patterns + 1, dtype=np.int32) * LINKS,
        parents,
        random.uniform(0.02, 0.08, len(parents)).astype(np.float32),
        np.full(patterns, 1 / groups, np.float32),
        np.full(events, 1 / events),
    )
    return network, Observations(
        np.arange(groups + 1, dtype=np.int32) * GROUP_SIZE, observed.ravel()
    )


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0)
    scale = parser.parse_args().scale
    Fit(*synthesise(0.001, planted=False)).iterate()  # compiles
    kinds = {"planted": True, "unrelated": False}
    em = {}
    for kind, planted in kinds.items():
        fit = Fit(*synthesise(scale, planted))
        em[kind] = [seconds(fit.iterate) for _ in range(ITERATIONS)]
        del fit
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # before SciPy adds to it
    print("groups      EM mean s  slowest s  SciPy s  ratio")
    for kind, planted in kinds.items():
        network, groups = synthesise(scale, planted)
        left = csr_array(
            (np.ones(len(groups.patterns), np.float32), groups.patterns, groups.starts),
            (groups.size, len(network.leak)),
        )
        right = csr_array((network.theta, network.events, network.starts))
        product = statistics.median(seconds(lambda a=left, b=right: a @ b) for _ in range(3))
        mean = statistics.mean(em[kind])
        print(f"{kind:10} {mean:10.2f} {max(em[kind]):10.2f} {product:8.2f} {mean / product:6.2f}")
    print(f"peak memory of EM, with making its data: {peak:.0f} MB")


if __name__ == "__main__":
    main()
