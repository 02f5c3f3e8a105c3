"""The driver that needs no broker: the log and the job queue are tables."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from datetime import UTC, datetime, timedelta
from threading import Event

from newstext.article import Article
from newstext.records import decode_article, encode_article
from storage import inbox, jobs
from storage.database import Database
from storage.jobs import Pace
from stream import workers as headline_role
from stream.health import HEALTH
from stream.stages import cluster as cluster_role
from stream.stages.cluster import BATCH_ARTICLES, Batch, ClusterStage
from stream.stages.report import Report
from stream.workers import BATCH_STORIES, Workers

IDLE_SECONDS = 0.2
CLAIM_LIFETIME = timedelta(seconds=30)  # after this, the worker that took a job is presumed dead


class EmbeddedDriver:
    announces = False

    def __init__(self, db: Database) -> None:
        self._db = db

    def publish(self, articles: Sequence[Article]) -> None:
        with self._db.write() as conn:
            inbox.append(conn, [encode_article(article) for article in articles])

    def backlog(self) -> int:
        with self._db.read() as conn:
            return inbox.count(conn)

    def cluster(self, stage: ClusterStage, stop: Event, once: bool) -> None:
        while not stop.is_set():
            if not cluster_from_inbox(stage):
                HEALTH.progress(cluster_role.ROLE)
                if once:
                    return
                stop.wait(IDLE_SECONDS)

    def headline(self, workers: Workers, stop: Event, once: bool) -> None:
        workers.run(lambda: work_on_jobs(workers, stop, Pace if once else Pace.live), stop, once)

    def close(self) -> None:
        pass


def cluster_from_inbox(stage: ClusterStage) -> bool:
    """Processes one batch of the embedded log. False if it is empty."""
    with stage.db.read() as conn:
        entries = inbox.oldest(conn, BATCH_ARTICLES)
    if entries:
        items = [decode_article(entry.payload, "inbox", f"entry {entry.id}") for entry in entries]
        stage.process(Batch(items, entries[0].window, inbox_ids=[entry.id for entry in entries]))
    return bool(entries)


def work_on_jobs(workers: Workers, stop: Event, pace: Callable[[], Pace]) -> None:
    """Feeds the workers. Returns on a stop, or when the pace is to finish and no job is left."""
    db, started = workers.db, datetime.now(UTC)
    running: set[Future[Report]] = set()
    while not stop.is_set():
        wanted = pace()
        # Claims from before the start are most likely those of this process's last life.
        stale = max(started, datetime.now(UTC) - CLAIM_LIFETIME)
        if len(running) <= workers.processes and (
            story_ids := claim_jobs(db, BATCH_STORIES, stale, wanted)
        ):
            running.add(workers.submit(story_ids))
        elif running:
            done, running = wait(running, IDLE_SECONDS, FIRST_COMPLETED)
            for future in done:
                future.result()
        else:
            HEALTH.progress(headline_role.ROLE)
            with db.read() as conn:
                if wanted == Pace() and not jobs.count(conn):
                    return
            stop.wait(IDLE_SECONDS)


def claim_jobs(db: Database, limit: int, stale: datetime, pace: Pace) -> list[int]:
    """Takes jobs that are unclaimed, or were claimed before `stale`."""
    with db.read() as conn:  # an idle daemon should not take the write lock five times a second
        if not jobs.available(conn, 1, stale, pace):
            return []
    with db.write() as conn:
        story_ids = jobs.available(conn, limit, stale, pace)
        jobs.claim(conn, story_ids)
    return story_ids
