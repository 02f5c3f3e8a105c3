"""The two-layer noisy-OR network of the paper's Figure 2, as arrays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Integers = NDArray[np.int32]
Flags = NDArray[np.bool_]

MIN_PRIOR, MAX_PRIOR = 1e-9, 0.5  # of an event
MIN_THETA = 0.02  # of a link: at zero it would never be chosen as a cause again


@dataclass(frozen=True, eq=False)
class Network:
    """P(pattern j is absent | events) = exp(-leak[j] - the theta of its links to active events)."""

    starts: Integers  # pattern j has the links starts[j]:starts[j + 1]
    events: Integers  # by link
    theta: Floats  # by link
    leak: Floats  # by pattern: the theta of the noise node, which is always on
    prior: Doubles  # by event

    def link_patterns(self) -> Integers:
        return np.repeat(np.arange(len(self.leak), dtype=np.int32), np.diff(self.starts))

    def part(self, events: Flags, links: Flags) -> "Network":
        """A copy with only these events and links. No such link may lead to another event."""
        counts = np.bincount(self.link_patterns()[links], minlength=len(self.leak))
        return Network(
            np.concatenate(([0], counts.cumsum())).astype(np.int32),
            (events.cumsum() - 1)[self.events[links]].astype(np.int32),
            self.theta[links],
            self.leak.copy(),
            self.prior[events],
        )


class Observations(NamedTuple):
    """Groups of pattern numbers: group n is patterns[starts[n]:starts[n + 1]], without repeats."""

    starts: Integers
    patterns: Integers

    @property
    def size(self) -> int:
        return len(self.starts) - 1
