"""What a headline worker tells the process that serves the metrics."""

from collections import Counter
from dataclasses import dataclass, field

from stream import metrics


@dataclass(frozen=True, slots=True)
class Report:
    stories: int = 0
    methods: Counter[str] = field(default_factory=Counter)  # of the headlines published
    rejections: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)  # seconds from due to stored
    seconds: float = 0.0

    def record(self) -> None:
        for method, count in self.methods.items():
            metrics.HEADLINES.labels(method).inc(count)
        for reason, count in self.rejections.items():
            metrics.REJECTED_CANDIDATES.labels(reason).inc(count)
        for delay in self.delays:
            metrics.HEADLINE_DELAY.observe(delay)
        if self.stories:
            metrics.STAGE_SECONDS.labels("headline").observe(self.seconds)
