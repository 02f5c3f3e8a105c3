"""Running a role in one process at a time, while the others stand by."""

import time
from collections.abc import Callable
from threading import Event, Thread

import structlog

from newstext.errors import HeadwireError
from storage import leases
from storage.database import Database
from storage.leases import Lease, LeaseLost
from stream import metrics
from stream.health import HEALTH

STANDBY_SECONDS = 1.0
RENEW_SECONDS = leases.LEASE_SECONDS / 4
# A role that failed is well again once it makes progress, or has run this long without failing.
# That is longer than a connection takes to time out, so health does not flap during an outage.
PROBATION_SECONDS = 10.0
_TICK_SECONDS = 0.1

log = structlog.get_logger()
# Leases that were given up while the database was away. We need not wait for these to expire.
_unreleased: dict[tuple[str, str], Lease] = {}


def lead(
    db: Database,
    role: str,
    stop: Event,
    work: Callable[[Lease, Event], object],
    needless: Callable[[], bool] = lambda: False,
) -> None:
    """Waits for the lease, then calls `work`, whose event is set on a stop or a takeover.

    After a takeover it stands by again. A standby gives up once `needless` says so.
    """
    metrics.LEADER.labels(role).set(0)
    while not stop.is_set():
        with db.write() as conn:
            if unreleased := _unreleased.get((db.name, role)):
                unreleased.release(conn)
            lease = leases.acquire(conn, role)
        _unreleased.pop((db.name, role), None)
        if lease is None:
            HEALTH.progress(role)
            if needless():
                return
            stop.wait(STANDBY_SECONDS)
            continue
        try:
            _hold(db, lease, stop, work)
        except LeaseLost as error:
            log.warning("standing by", role=role, reason=str(error))
        else:
            return


def _hold(db: Database, lease: Lease, stop: Event, work: Callable[[Lease, Event], object]) -> None:
    ended, done, lost = Event(), Event(), list[LeaseLost]()

    def keep_alive() -> None:
        began = renewed = time.monotonic()
        while not done.wait(_TICK_SECONDS):
            if stop.is_set() or lost:
                ended.set()
            if time.monotonic() - began > PROBATION_SECONDS:
                HEALTH.recover(lease.name)
            if time.monotonic() - renewed > RENEW_SECONDS:
                renewed = time.monotonic()
                try:
                    with db.write() as conn:
                        lease.check(conn)
                except LeaseLost as error:
                    lost.append(error)
                except HeadwireError:
                    pass  # the role meets the same trouble in its own writes, and deals with it

    keeper = Thread(target=keep_alive, name=f"{lease.name} lease", daemon=True)
    keeper.start()
    metrics.LEADER.labels(lease.name).set(1)
    try:
        work(lease, ended)
    finally:
        done.set()
        keeper.join()
        metrics.LEADER.labels(lease.name).set(0)
        try:
            with db.write() as conn:
                lease.release(conn)
        except HeadwireError:
            _unreleased[db.name, lease.name] = lease
    if lost:
        raise lost[0]
