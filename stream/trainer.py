"""The train role: retraining now and then, in a process of its own."""

import os
import sys
from datetime import UTC, datetime, timedelta
from threading import Event

import structlog

from newstext.errors import HeadwireError
from storage import models
from storage.database import Database
from storage.leases import Lease
from stream import metrics
from stream.children import CONTEXT, start_child
from stream.health import HEALTH

ROLE = "train"
CHECK_SECONDS = 1.0
NICENESS = 15  # fresh headlines matter more than a fresh model

log = structlog.get_logger()


def train_periodically(db: Database, lease: Lease, stop: Event, every: timedelta) -> None:
    """The wait is counted from what SQL says, so frequent restarts cannot put training off."""
    tried = datetime.fromtimestamp(0, UTC)
    while not stop.wait(CHECK_SECONDS):
        with db.read() as conn:
            since = models.untrained_since(conn)
        HEALTH.progress(ROLE)
        if since and datetime.now(UTC) - max(since, tried) >= every:
            tried = datetime.now(UTC)
            with metrics.STAGE_SECONDS.labels(ROLE).time():
                _train_in_child(db, lease, stop)


def _train_in_child(db: Database, lease: Lease, stop: Event) -> None:
    child = CONTEXT.Process(target=_train, args=(db, lease), name=ROLE)
    child.start()
    while child.is_alive():
        child.join(0.1)
        if stop.is_set():
            child.kill()  # a model is stored in one transaction, so nothing is left half done
    if child.exitcode and not stop.is_set():
        metrics.ERRORS.labels(ROLE).inc()
        log.warning("training failed; the old model stays in service", status=child.exitcode)


def _train(db: Database, lease: Lease) -> None:
    start_child()
    os.nice(NICENESS)
    from stream.training import retrain

    try:
        retrain(db, lease)
    except HeadwireError as error:
        log.warning("could not train", reason=str(error))
        sys.exit(1)
