"""A round of alerts. Each watch has a thread of its own, so a slow one delays no other."""

import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from datetime import UTC, datetime
from threading import Event, Thread

from storage import alerts
from storage.database import Database
from stream.alerts.delivery import deliver_due
from stream.alerts.matching import queue_alerts

LOOK_AGAIN_SECONDS = 1.0
REST_SECONDS = 60.0  # for a failing watch within a round, or two of them could keep it going


def send_alerts(db: Database, stop: Event | None = None) -> None:
    """Queues what is owed and delivers what is due.

    Returns when every destination has taken its alerts or is failing, or soon after `stop`.
    While it waits for a slow destination, it goes on serving the others.
    """
    stop = stop or Event()
    senders: dict[Future[bool], int] = {}
    resting_until: dict[int, float] = {}
    while not stop.is_set():
        queue_alerts(db, datetime.now(UTC))
        with db.read() as conn:
            due = alerts.watches_due(conn, datetime.now(UTC))
        for watch_id in due.difference(senders.values()):
            if resting_until.get(watch_id, 0.0) <= time.monotonic():
                senders[_start_sender(db, watch_id, stop)] = watch_id
        if not senders:
            return
        for sender in wait(senders, LOOK_AGAIN_SECONDS, FIRST_COMPLETED).done:
            watch_id = senders.pop(sender)
            if not sender.result():
                resting_until[watch_id] = time.monotonic() + REST_SECONDS
    wait(senders, LOOK_AGAIN_SECONDS)


def _start_sender(db: Database, watch_id: int, stop: Event) -> Future[bool]:
    """Not in an executor, whose threads would hold up the exit. A cut delivery is tried again."""
    outcome = Future[bool]()

    def send() -> None:
        try:
            outcome.set_result(deliver_due(db, watch_id, stop))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=send, name=f"watch {watch_id}", daemon=True).start()
    return outcome
