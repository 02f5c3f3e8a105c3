"""Opt-in retention, in batches so small that intake never waits long for its turn to write."""

from datetime import UTC, datetime, timedelta

from storage import quarantine, retention
from storage.database import Database

BATCH_ROWS = 200
_EPOCH = datetime.fromtimestamp(0, UTC)


def prune(db: Database, keep: timedelta) -> int:
    """Deletes one batch of what is older than `keep`. Returns the rows deleted: 0 when done."""
    now = datetime.now(UTC)
    before = now - min(keep, now - _EPOCH)  # a period of millennia has no date
    with db.read() as conn:
        articles = retention.expired(conn, before, BATCH_ROWS)
        unreadable = retention.old_quarantine(conn, before, BATCH_ROWS)
    if not articles and not unreadable:
        return 0
    with db.write() as conn:
        quarantine.remove(conn, unreadable)
        return len(unreadable) + retention.delete_articles(conn, articles, before)
