"""Emptying one watch's outbox, with retries."""

from datetime import UTC, datetime, timedelta
from threading import Event

import structlog

from storage import alerts, watches
from storage.database import Database
from storage.watches import Destination
from stream import metrics

TIMEOUT_SECONDS = 15.0
CLAIM = timedelta(seconds=2 * TIMEOUT_SECONDS)
FIRST_RETRY = timedelta(seconds=5)  # doubled with each attempt
LONGEST_RETRY = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(hours=48)
FAILURES_IN_A_ROW = 2  # one may be that alert's own fault; two say that the destination is down

log = structlog.get_logger()

_DELIVERED, _FAILED, _ABANDONED = map(
    metrics.ALERT_DELIVERIES.labels, ("delivered", "failed", "abandoned")
)


def deliver_due(db: Database, watch_id: int, stop: Event) -> bool:
    """Sends the watch's due alerts in turn. False if the destination is failing."""
    with db.write() as conn:
        destination = watches.destination(conn, watch_id)
        abandoned = alerts.abandon(conn, watch_id, datetime.now(UTC) - GIVE_UP_AFTER)
    if destination is None:  # removed meanwhile
        return True
    if abandoned:
        _ABANDONED.inc(abandoned)
        log.error("gave up on undelivered alerts", watch=watch_id, alerts=abandoned)
    failures = 0
    while failures < FAILURES_IN_A_ROW and not stop.is_set():
        with db.write() as conn:
            now = datetime.now(UTC)
            claim = alerts.claim(conn, watch_id, now, now + CLAIM)
        if claim is None:
            break
        reason = send_to(destination, claim.payload)
        with db.write() as conn:
            if reason:
                alerts.failed(conn, claim, reason, datetime.now(UTC) + retry_delay(claim.attempt))
            else:
                alerts.delivered(conn, claim)
        if reason:
            failures += 1
            _FAILED.inc()
            log.warning("alert not delivered", watch=watch_id, story=claim.story_id, reason=reason)
        else:
            failures = 0
            _DELIVERED.inc()
            log.info("alert delivered", watch=watch_id, story=claim.story_id)
    return not failures


def retry_delay(attempt: int) -> timedelta:
    doublings: int = 2 ** (attempt - 1)
    return min(doublings, LONGEST_RETRY // FIRST_RETRY) * FIRST_RETRY


def send_to(destination: Destination, payload: bytes) -> str | None:
    """Why it failed, in words that give no part of the address away; None if it arrived."""
    try:  # each library is slow to import, and most daemons need neither
        if destination.service == watches.WEBHOOK:
            from stream.alerts.webhook import send
        else:
            from stream.alerts.notification import send
        return send(destination, payload, TIMEOUT_SECONDS)
    except Exception as error:  # its message may quote the address
        return type(error).__name__
