"""What `/healthz` reports: a role is unwell if it fails, or has work and makes no progress."""

import time
from collections.abc import Callable

STALL_SECONDS = 60


class Health:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting_since: dict[str, float] = {}
        self._failures: dict[str, str] = {}

    def expect_progress(self, role: str) -> None:
        """The role has work. The clock runs from the first such call after its last progress."""
        self._waiting_since.setdefault(role, self._clock())

    def progress(self, role: str) -> None:
        """The role finished some work, or found that it has none."""
        self._waiting_since.pop(role, None)
        self.recover(role)

    def fail(self, role: str, reason: str) -> None:
        self._failures[role] = reason

    def recover(self, role: str) -> None:
        self._failures.pop(role, None)

    def problems(self) -> dict[str, str]:
        now = self._clock()
        stalled = {
            role: f"has work but made no progress for {now - since:.0f} s"
            for role, since in self._waiting_since.copy().items()
            if now - since > STALL_SECONDS
        }
        return stalled | self._failures


HEALTH = Health()  # one for the process, as the metrics registry is
