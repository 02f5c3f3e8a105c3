"""The daemon's roles, wired to a driver."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from threading import Event

from storage.database import Database
from storage.leases import Lease
from stream.alerts import send_alerts
from stream.driver import Driver
from stream.feeds.settings import PollSettings
from stream.health import HEALTH
from stream.leadership import lead
from stream.retention import prune
from stream.stages.cluster import ClusterStage
from stream.supervisor import PATIENCE_SECONDS, run_together
from stream.trainer import train_periodically
from stream.workers import Workers, WorkerSettings

ALERT_SECONDS = 2.0
PRUNE_SECONDS = 60.0
PRUNE_PAUSE_SECONDS = 0.05  # between batches, so that other writers get their turn


@dataclass(frozen=True, slots=True)
class DaemonSettings:
    roles: frozenset[str]
    polling: PollSettings
    workers: WorkerSettings | None  # None without the headline role
    retrain_every: timedelta
    keep: timedelta | None


class Daemon:
    def __init__(self, db: Database, driver: Driver, settings: DaemonSettings, stop: Event) -> None:
        self._db, self._driver, self._settings, self._stop = db, driver, settings, stop

    def duties(self) -> dict[str, Callable[[], None]]:
        """What this process does until it is stopped, each in a thread."""
        return self._chosen(
            poll=self._leading("poll", partial(self._poll, once=False)),
            cluster=self._leading("cluster", partial(self._cluster, once=False)),
            headline=partial(self._headline, once=False),
            alert=self._leading("alert", self._alert),
            prune=self._leading("prune", self._prune),
            train=self._leading("train", self._train),
        )

    def run_once(self) -> None:
        """Each duty in turn, leaving it to a running daemon where one holds the lease."""
        steps = self._chosen(
            poll=self._leading("poll", partial(self._poll, once=True), _always),
            cluster=self._leading(
                "cluster", partial(self._cluster, once=True), lambda: not self._driver.backlog()
            ),
            headline=partial(self._headline, once=True),
            alert=self._leading("alert", lambda _, ended: send_alerts(self._db, ended), _always),
            prune=self._leading("prune", lambda _, ended: self._prune_all(ended), _always),
        )
        for name, step in steps.items():
            run_together({name: step}, self._stop, PATIENCE_SECONDS)

    def _chosen(self, **duties: Callable[[], None]) -> dict[str, Callable[[], None]]:
        wanted = set(self._settings.roles)
        if "headline" in wanted:
            wanted.add("alert")
        if self._settings.keep:
            wanted.add("prune")
        return {name: duty for name, duty in duties.items() if name in wanted}

    def _leading(
        self,
        name: str,
        work: Callable[[Lease, Event], object],
        needless: Callable[[], bool] = lambda: False,
    ) -> Callable[[], None]:
        return partial(lead, self._db, name, self._stop, work, needless)

    def _poll(self, lease: Lease, ended: Event, once: bool) -> None:
        from stream.feeds.poller import Poller  # the other roles are spared its libraries

        poller = Poller(self._db, self._driver.publish, self._settings.polling)
        (poller.poll_once if once else poller.run)(ended)

    def _cluster(self, lease: Lease, ended: Event, once: bool) -> None:
        stage = ClusterStage(self._db, lease, self._driver.announces)
        if not once:
            stage.warm_up()
        self._driver.cluster(stage, ended, once)

    def _headline(self, once: bool) -> None:
        assert self._settings.workers
        with Workers(self._db, self._settings.workers, self._driver.announces) as workers:
            if not once:
                workers.warm_up()
            self._driver.headline(workers, self._stop, once)

    def _train(self, lease: Lease, ended: Event) -> None:
        train_periodically(self._db, lease, ended, self._settings.retrain_every)

    def _alert(self, lease: Lease, ended: Event) -> None:
        while not ended.wait(ALERT_SECONDS):
            send_alerts(self._db, ended)
            HEALTH.progress(lease.name)

    def _prune(self, lease: Lease, ended: Event) -> None:
        while not ended.is_set():
            self._prune_all(ended)
            ended.wait(PRUNE_SECONDS)

    def _prune_all(self, ended: Event) -> None:
        keep = self._settings.keep
        while keep and prune(self._db, keep) and not ended.wait(PRUNE_PAUSE_SECONDS):
            pass


def _always() -> bool:
    return True
