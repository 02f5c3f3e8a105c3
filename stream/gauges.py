"""The metrics that live in SQL, read at each scrape. Every process reports the same values."""

import threading
from collections.abc import Iterator
from datetime import UTC, datetime

import structlog
from prometheus_client import REGISTRY
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from newstext.errors import HeadwireError
from storage.database import Database
from storage.status import Status, read_status

# Well within a scrape's timeout, so that a silent database does not hide the other metrics.
PATIENCE_SECONDS = 4

log = structlog.get_logger()


class _Reading(threading.Thread):
    def __init__(self, db: Database) -> None:
        super().__init__(name="gauges", daemon=True)
        self._db = db
        self.status: Status | None = None

    def run(self) -> None:
        try:
            with self._db.read() as conn:
                self.status = read_status(conn)
        except HeadwireError as error:
            log.warning("gauges not read", reason=str(error))


class _Gauges(Collector):
    def __init__(self) -> None:
        self.db: Database | None = None
        self._reading: _Reading | None = None
        self._lock = threading.Lock()

    def collect(self) -> Iterator[GaugeMetricFamily]:
        if self.db is None:
            return
        with self._lock:  # scrapes share a reading, so that they cannot pile up on the database
            if not (self._reading and self._reading.is_alive()):
                self._reading = _Reading(self.db)
                self._reading.start()
            reading = self._reading
        reading.join(PATIENCE_SECONDS)
        for name, meaning, value in _figures(reading.status):
            yield GaugeMetricFamily(f"headwire_{name}", meaning, value)


_GAUGES = _Gauges()
REGISTRY.register(_GAUGES)


def register_gauges(db: Database) -> None:
    """From now on the default registry reports on this database."""
    _GAUGES.db = db


def _figures(status: Status | None) -> Iterator[tuple[str, str, float]]:
    yield "database_up", "1 if the database answered this scrape in time.", status is not None
    if status is None:
        return
    yield "feeds", "Feeds that are subscribed to.", status.feeds
    yield "failing_feeds", "Feeds whose last poll failed.", status.failing_feeds
    yield "inbox_articles", "Articles in the embedded log, not yet clustered.", status.inbox
    yield "pending_jobs", "Stories that wait for a headline or a new one.", status.jobs
    yield (
        "oldest_job_age_seconds",
        "How long the oldest headline job has been due.",
        _since(status.oldest_job_due_at),
    )
    yield "live_stories", "Stories of any size in the clusterer's window.", status.live_stories
    yield "quarantined_records", "Unreadable records that were set aside.", status.quarantined
    yield (
        "training_wait_seconds",
        "Time since the last training, or 0 if no story has come since.",
        _since(status.untrained_since),
    )
    yield "pending_alerts", "Alerts in the outbox, not yet delivered.", status.pending_alerts
    yield (
        "oldest_alert_age_seconds",
        "The longest that an alert has waited.",
        _since(status.oldest_alert_at),
    )
    if model := status.model:
        yield "model_version", "The version of the active event model.", model.version
        yield "model_age_seconds", "The active event model's age.", _since(model.trained_at)
        yield "model_size_bytes", "The active event model's size.", model.size_bytes
        yield (
            "model_training_seconds",
            "How long the active event model took to train.",
            model.training_seconds,
        )


def _since(time: datetime | None) -> float:
    return max(0.0, (datetime.now(UTC) - time).total_seconds()) if time else 0.0
