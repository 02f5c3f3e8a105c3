"""Running files of articles through the stages, in event-time order."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from threading import Event

import structlog

from newstext.article import Article, Rejected
from newstext.records import encode_article
from storage import inbox, jobs, quarantine, windows
from storage.database import Database
from storage.jobs import Pace
from storage.leases import Lease
from storage.spool import Spool
from stream.archive import count_archived
from stream.embedded import EmbeddedDriver, work_on_jobs
from stream.leadership import lead
from stream.stages.cluster import BATCH_ARTICLES, ROLE, Batch, ClusterStage
from stream.supervisor import PATIENCE_SECONDS, run_together
from stream.workers import Workers, WorkerSettings

# While the file is being read, a story gets its headline only after this much event time
# without an article. It would otherwise be headlined again and again within seconds.
SETTLED_AFTER = timedelta(days=2)
PROGRESS_SECONDS = 3

log = structlog.get_logger()


class Replay:
    def __init__(self, db: Database, spool: Spool, stop: Event) -> None:
        self.outcomes: Counter[str] = Counter()
        self._db, self._spool, self._stop = db, spool, stop
        self._total = spool.count()
        self._archived = count_archived(db, spool)
        self._done = 0
        self._reached = datetime.fromtimestamp(0, UTC)
        self._clustered = Event()
        self._logged = time.monotonic()

    def run(self, rejected: Sequence[Rejected], workers: WorkerSettings | None) -> None:
        """Without workers, the headline jobs are left pending."""
        with self._db.write() as conn:
            quarantine.set_aside(conn, rejected)
        self.outcomes["rejected"] = len(rejected)
        roles: dict[str, Callable[[], None]] = {ROLE: self._cluster}
        if workers:
            roles["headline"] = lambda: self._headline(workers)
        run_together(roles, self._stop, PATIENCE_SECONDS)

    def _cluster(self) -> None:
        lead(self._db, ROLE, self._stop, self._cluster_here, needless=self._hand_over)
        self._clustered.set()

    def _cluster_here(self, lease: Lease, ended: Event) -> None:
        stage = ClusterStage(self._db, lease)
        EmbeddedDriver(self._db).cluster(stage, ended, once=True)  # what came earlier goes first
        for window, articles in self._batches(ended):
            self.outcomes += stage.process(Batch(articles, window))

    def _hand_over(self) -> bool:
        """A running daemon holds the lease, so it gets the articles. True once it is through."""
        for window, articles in self._batches(self._stop):
            with self._db.write() as conn:
                inbox.append(conn, [encode_article(article) for article in articles], window)
            self.outcomes["handed_to_daemon"] += len(articles)
        return not EmbeddedDriver(self._db).backlog()

    def _batches(self, ended: Event) -> Iterator[tuple[str, list[Article]]]:
        """Resumes after the last batch that its caller got through."""
        for window, end in (windows.ARCHIVE, self._archived), (windows.LIVE, self._total):
            for articles in self._spool.batches(BATCH_ARTICLES, self._done, end):
                if ended.is_set():
                    return
                yield window, articles
                self._done += len(articles)
                self._reached = articles[len(articles) // 2].published or self._reached
                self._log_progress()

    def _headline(self, settings: WorkerSettings) -> None:
        with Workers(self._db, settings) as workers:
            work_on_jobs(workers, self._stop, self._pace)

    def _pace(self) -> Pace:
        if not self._clustered.is_set():
            return Pace(quiet_since=self._reached - SETTLED_AFTER)
        self._log_progress()
        return Pace()

    def _log_progress(self) -> None:
        if time.monotonic() - self._logged > PROGRESS_SECONDS:
            self._logged = time.monotonic()
            with self._db.read() as conn:
                pending = jobs.count(conn)
            log.info("replaying", done=self._done, of=self._total, headlines_pending=pending)
