"""From changed stories to alerts in the outbox."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from storage import alert_checks, alerts, watches
from storage.database import Database
from storage.watches import Watch
from stream import metrics
from stream.alerts.payload import encode_alert

# Older news alerts nobody. It is also how long the daemon can be down and still send all it owes.
FRESH_FOR = timedelta(hours=24)
CLOCK_SLACK = timedelta(hours=24)  # a date in the wrong time zone may lie ahead
REMEMBER_FOR = timedelta(days=30)  # after a story's last article: far longer than the window
BATCH_STORIES = 200
ARTICLES_IN_ALERT = 5


def queue_alerts(db: Database, now: datetime) -> None:
    """Looks at each story that changed since the last call. Takes no write lock if none did."""
    while _queue_batch(db, now) == BATCH_STORIES:
        pass


def _queue_batch(db: Database, now: datetime) -> int:
    start, end = now - FRESH_FOR, now + CLOCK_SLACK
    # 1. Match on a snapshot, which holds up no writer.
    with db.read() as conn:
        alerting = [watch for watch in watches.all_watches(conn) if watch.service]
        changed = alert_checks.changed(conn, start, BATCH_STORIES) if alerting else {}
        if not changed:
            return 0
        with metrics.STAGE_SECONDS.labels("alert").time():
            owed = {watch.id: _owed(conn, watch, list(changed), now) for watch in alerting}
    # 2. Queue what is still owed, and record the check. A story that changed meanwhile has a
    # later version than the one recorded, so it is looked at again.
    with db.write() as conn:
        for watch in watches.all_watches(conn):
            if payloads := owed.get(watch.id):
                still_news = alert_checks.news_to(conn, watch.id, payloads, start, end)
                alerts.add(conn, watch.id, {key: payloads[key] for key in still_news}, now)
        alert_checks.save(conn, changed, start)
        alerts.forget(conn, now - REMEMBER_FOR)
    return len(changed)


def _owed(conn: Connection, watch: Watch, story_ids: list[int], now: datetime) -> dict[int, bytes]:
    news = alert_checks.news_to(conn, watch.id, story_ids, now - FRESH_FOR, now + CLOCK_SLACK)
    matched = watches.matching_articles(conn, watch, news, ARTICLES_IN_ALERT) if news else {}
    return {key: encode_alert(watch, news[key], found, now) for key, found in matched.items()}
