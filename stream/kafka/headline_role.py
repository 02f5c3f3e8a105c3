"""Feeding the headline workers from the jobs topic."""

import time
from collections import deque
from concurrent.futures import Future, wait
from datetime import UTC, datetime
from threading import Event

from storage import jobs
from storage.database import Database
from storage.errors import ServiceAway
from storage.jobs import Pace
from stream import metrics
from stream.embedded import IDLE_SECONDS
from stream.health import HEALTH
from stream.kafka.broker import SURVEY_SECONDS, Broker
from stream.kafka.messages import Offsets, Partition, Subscription, decode_job
from stream.kafka.outbox import relay
from stream.kafka.reader import Reader
from stream.stages.report import Report
from stream.workers import BATCH_STORIES, ROLE, Workers


def headline_from_topic(workers: Workers, broker: Broker, stop: Event, once: bool) -> None:
    db, settings = workers.db, broker.settings
    pace = Pace if once else Pace.live
    if not (once and _is_finished(db)):
        audit = _Audit(db, broker)
        topics, partitions = (settings.jobs_topic,), len(audit.names)
        subscription = Subscription(settings, ROLE, topics, partitions, decode_job, BATCH_STORIES)
        with Reader(subscription) as reader:
            # Jobs taken sooner would only wait, and be done twice if another worker joined now.
            workers.warm_up()
            feed = _Feed(workers, reader)
            while not stop.is_set() and not (once and feed.is_idle() and _is_finished(db)):
                feed.acknowledge_finished()  # 8 of the commit order in docs/kafka.md
                relay(db, broker, pace())  # 9 and 10, and any jobs that have fallen due
                feed.take_more()  # 6 and 7, in a worker
                audit.step()
    relay(db, broker, pace())


def _is_finished(db: Database) -> bool:
    with db.read() as conn:
        return not jobs.count(conn)


class _Feed:
    """Keeps the workers busy, and acknowledges jobs in the order that they were delivered."""

    def __init__(self, workers: Workers, reader: Reader[int | None]) -> None:
        self._workers, self._reader = workers, reader
        self._running: deque[tuple[Future[Report], Offsets]] = deque()

    def is_idle(self) -> bool:
        return not self._running

    def acknowledge_finished(self) -> None:
        while self._running and self._running[0][0].done():
            future, offsets = self._running.popleft()
            future.result()
            self._reader.acknowledge(offsets)

    def take_more(self) -> None:
        busy = [future for future, _ in self._running if not future.done()]
        if len(busy) > self._workers.processes:
            wait(busy, IDLE_SECONDS, "FIRST_COMPLETED")
            return
        delivery = self._reader.take(IDLE_SECONDS / 4 if busy else IDLE_SECONDS)
        if story_ids := [story_id for story_id in delivery.items if story_id is not None]:
            self._running.append((self._workers.submit(story_ids), delivery.offsets))
        elif self._running:
            future, offsets = self._running.pop()
            self._running.append((future, {**offsets, **delivery.offsets}))
        else:
            self._reader.acknowledge(delivery.offsets)


class _Audit:
    """Watches the group's lag, and finds the jobs whose message was lost.

    Once the group has passed what were the topic's ends at some time, every job sent before that
    time should be done. One that is not is sent again; a backlog, however long, is left alone.
    """

    def __init__(self, db: Database, broker: Broker) -> None:
        self._db, self._broker = db, broker
        self._marked_at = datetime.now(UTC)
        self._marks = broker.extents([broker.settings.jobs_topic])
        self.names = {extent.name for extent in self._marks.values()}
        self._offsets: dict[Partition, int] = {}
        self._surveyed = float("-inf")

    def step(self) -> None:
        if time.monotonic() - self._surveyed < SURVEY_SECONDS:
            return
        self._surveyed, now, settings = time.monotonic(), datetime.now(UTC), self._broker.settings
        committed = self._broker.committed(settings.group(ROLE))
        extents = self._broker.extents([settings.jobs_topic])
        if {extent.name for extent in extents.values()} != self.names:
            raise ServiceAway("the jobs topic was replaced or given partitions")
        offsets = {p: extent.resume_at(committed.get(p)) for p, extent in extents.items()}
        behind = sum(extent.end - offsets[p] for p, extent in extents.items())
        metrics.CONSUMER_LAG.labels(ROLE).set(behind)
        has_moved, self._offsets = offsets != (self._offsets or offsets), offsets
        (HEALTH.progress if has_moved or not behind else HEALTH.expect_progress)(ROLE)
        if all(offsets[p] >= min(mark.end, extents[p].end) for p, mark in self._marks.items()):
            self._release(self._marked_at)
            self._marked_at, self._marks = now, extents

    def _release(self, sent_before: datetime) -> None:
        with self._db.read() as conn:
            if not jobs.any_claimed(conn, sent_before):
                return
        with self._db.write() as conn:
            jobs.release(conn, sent_before)
