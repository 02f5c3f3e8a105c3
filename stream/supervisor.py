"""Running roles side by side, and running them again while a service is away."""

import math
import time
from collections.abc import Callable, Mapping
from threading import Event, Thread
from typing import TypeVar

import structlog

from storage.errors import ServiceAway
from stream import metrics
from stream.children import shield_children
from stream.health import HEALTH

FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 5.0
PATIENCE_SECONDS = 60.0  # how long a command that is meant to finish waits for a service

T = TypeVar("T")
log = structlog.get_logger()


def keep_trying(
    role: str, stop: Event, action: Callable[[], T], patience: float = math.inf
) -> T | None:
    """Calls `action` until it returns, backing off while a service is away. None if stopped."""
    pause, waited = FIRST_PAUSE_SECONDS, 0.0
    while not stop.is_set():
        started = time.monotonic()
        try:
            result = action()
        except ServiceAway as error:
            if time.monotonic() - started > PATIENCE_SECONDS:  # it worked for a while
                pause, waited = FIRST_PAUSE_SECONDS, 0.0
            waited += time.monotonic() - started + pause
            if waited > patience:
                raise
            HEALTH.fail(role, "waiting for the database, the broker or a worker; see the log")
            metrics.ERRORS.labels(role).inc()
            log.warning("will try again", role=role, reason=str(error), seconds=pause)
            stop.wait(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        else:
            HEALTH.recover(role)
            return result
    return None


def run_together(
    roles: Mapping[str, Callable[[], object]], stop: Event, patience: float = math.inf
) -> None:
    """Runs each role in a thread until all return. An error in one stops the rest and is raised."""
    errors: list[BaseException] = []

    def run(role: str) -> None:
        try:
            shield_children()
            keep_trying(role, stop, roles[role], patience)
        except BaseException as error:
            errors.append(error)
            stop.set()

    threads = [Thread(target=run, args=[role], name=role, daemon=True) for role in roles]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    if errors:
        raise errors[0]
