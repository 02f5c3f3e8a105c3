"""The outbox of alerts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from storage.tables.core import stories
from storage.tables.watches import alerts, watches

_alert = alerts.c


@dataclass(frozen=True, slots=True)
class Claim:
    watch_id: int
    story_id: int
    attempt: int  # 1 for the first
    payload: bytes = field(repr=False)


def add(conn: Connection, watch_id: int, payloads: Mapping[int, bytes], now: datetime) -> None:
    """Queues an alert for each story."""
    shared = {"watch_id": watch_id, "created_at": now, "due_at": now, "attempts": 0}
    if payloads:
        conn.execute(
            insert(alerts), [shared | {"story_id": s, "payload": p} for s, p in payloads.items()]
        )


def watches_due(conn: Connection, now: datetime) -> set[int]:
    return set(conn.scalars(select(_alert.watch_id).where(_alert.due_at <= now)))


def claim(conn: Connection, watch_id: int, now: datetime, until: datetime) -> Claim | None:
    """Takes the watch's longest-due alert. If its sender dies, it falls due again at `until`."""
    due = select(_alert.story_id, _alert.attempts, _alert.payload).where(
        _alert.watch_id == watch_id, _alert.due_at <= now
    )
    row = conn.execute(due.order_by(_alert.due_at, _alert.story_id).limit(1)).first()
    if row is None:
        return None
    taken = Claim(watch_id, row.story_id, row.attempts + 1, row.payload)
    conn.execute(update(alerts).where(_is(taken)).values(attempts=taken.attempt, due_at=until))
    return taken


def delivered(conn: Connection, taken: Claim) -> None:
    conn.execute(update(alerts).where(_is(taken)).values(due_at=None, payload=None))
    _note_error(conn, taken, None)


def failed(conn: Connection, taken: Claim, reason: str, retry_at: datetime) -> None:
    pending = _alert.due_at.is_not(None)
    conn.execute(update(alerts).where(_is(taken), pending).values(due_at=retry_at))
    _note_error(conn, taken, reason)


def abandon(conn: Connection, watch_id: int, created_before: datetime) -> int:
    stale = update(alerts).where(
        _alert.watch_id == watch_id, _alert.due_at.is_not(None), _alert.created_at < created_before
    )
    return conn.execute(stale.values(due_at=None, payload=None)).rowcount


def forget(conn: Connection, quiet_since: datetime) -> None:
    """Drops the settled alerts of stories that have ended. A merged story lives on in another."""
    survivor = stories.alias()
    goes_on = exists().where(
        stories.c.id == _alert.story_id,
        survivor.c.id == func.coalesce(stories.c.merged_into, stories.c.id),
        survivor.c.last_published_at >= quiet_since,
    )
    old = _alert.created_at < quiet_since
    conn.execute(delete(alerts).where(old, _alert.due_at.is_(None), ~goes_on))


def backlog(conn: Connection) -> tuple[int, datetime | None]:
    """How many are pending, and when the oldest was queued."""
    query = select(func.count(), func.min(_alert.created_at)).where(_alert.due_at.is_not(None))
    count, oldest = conn.execute(query).one()
    return count, oldest


def _is(taken: Claim) -> ColumnElement[bool]:
    return (_alert.watch_id == taken.watch_id) & (_alert.story_id == taken.story_id)


def _note_error(conn: Connection, taken: Claim, reason: str | None) -> None:
    conn.execute(update(watches).where(watches.c.id == taken.watch_id).values(last_error=reason))
