"""The geometry of the coverage charts, as SVG paths."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median_low

WIDTH, HEIGHT = 240, 60  # of every chart's viewBox
BAR_FILL = 0.72
SPARK_BARS = 24
SPARK_PERIODS = tuple(timedelta(hours=hours) for hours in (6, 12, 24, 48))
SPARK_MIN_PEAK = 3  # so that one article does not fill the chart
STORY_BARS = 48
STORY_MIN_PERIOD = timedelta(minutes=STORY_BARS)


@dataclass(frozen=True, slots=True)
class Axis:
    start: datetime
    end: datetime

    def share(self, time: datetime) -> float:
        return (time - self.start) / (self.end - self.start)

    @property
    def hours(self) -> int:
        return round((self.end - self.start) / timedelta(hours=1))


@dataclass(frozen=True, slots=True)
class StoryChart:
    axis: Axis
    bars: str  # articles in each period
    line: str  # outlets so far


def shared_axis(beginnings: Sequence[datetime], now: datetime) -> Axis:
    """One period for all the stories of a list, so that their charts can be compared."""
    typical_age = now - median_low(beginnings or [now])
    period = next((p for p in SPARK_PERIODS if p >= typical_age), SPARK_PERIODS[-1])
    end = now.replace(second=0, microsecond=0) + timedelta(minutes=1)  # steady between polls
    return Axis(end - period, end)


def bars(times: Iterable[datetime], axis: Axis, count: int = SPARK_BARS) -> str:
    shares = (share for time in times if 0 <= (share := axis.share(time)) <= 1)
    counts = Counter(min(int(share * count), count - 1) for share in shares)
    peak, step = max([SPARK_MIN_PEAK, *counts.values()]), WIDTH / count
    return "".join(
        f"M{place * step:.1f} {HEIGHT}v-{HEIGHT * n / peak:.1f}h{step * BAR_FILL:.1f}V{HEIGHT}z"
        for place, n in counts.items()
    )


def story_chart(times: Sequence[datetime], outlets_joined: Sequence[datetime]) -> StoryChart:
    """Both lists are oldest first."""
    axis = Axis(min(times[0], times[-1] - STORY_MIN_PERIOD), times[-1])
    steps = (
        f"H{WIDTH * axis.share(time):.1f}V{HEIGHT * (1 - n / len(outlets_joined)):.1f}"
        for n, time in enumerate(outlets_joined, 1)
    )
    line = f"M0 {HEIGHT}{''.join(steps)}H{WIDTH}"
    return StoryChart(axis, bars(times, axis, STORY_BARS), line)
