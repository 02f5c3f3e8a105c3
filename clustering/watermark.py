"""Event time: where the bulk of recent articles is."""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Iterable

VOTES = 101  # recent dates; it takes most of them to move the watermark
LEAST_VOTES = 5  # Before this many, no article is too old.
SETTLED_VOTES = 21  # Before this many, the watermark may go back, as the first dates may be wrong.


class Watermark:
    """The highest that the median of the recent dates has been."""

    def __init__(self, time: float | None = None, dates: Iterable[float] = ()) -> None:
        self.time = time
        self.dates = deque(dates)
        self._sorted = sorted(self.dates)

    @property
    def credible(self) -> bool:
        return len(self.dates) >= LEAST_VOTES

    @property
    def settled(self) -> bool:
        return len(self.dates) >= SETTLED_VOTES

    def observe(self, date: float) -> None:
        settled, ranked = self.settled, self._sorted
        if len(ranked) == VOTES:
            del ranked[bisect_left(ranked, self.dates.popleft())]
        self.dates.append(date)
        insort(ranked, date)
        median = ranked[(len(ranked) - 1) // 2]
        if self.time is None or not settled or median > self.time:
            self.time = median
