"""The feeds that are polled, and their health."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from newstext.urls import without_secrets
from storage.tables.feeds import feeds

SILENT_AFTER = timedelta(days=7)
_LONGEST_WAIT = timedelta(days=31)  # A poll that is further off was planned by a wrong clock.


@dataclass(frozen=True, slots=True)
class Feed:
    id: int
    url: str
    added_as: str  # Trust and headers hold for this address's host, wherever the feed moves.
    added_at: datetime
    next_poll_at: datetime
    is_typed: bool = False  # by the operator, as opposed to found in a list
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    title: str = ""
    interval: float = 0  # seconds
    etag: str = ""
    last_modified: str = ""
    body_digest: str = ""
    is_slow: bool = False
    polled_at: datetime | None = None
    succeeded_at: datetime | None = None
    read_at: datetime | None = None  # when a body was last parsed
    last_article_at: datetime | None = None
    paused_until: datetime | None = None
    failures: int = 0  # in a row
    failing_since: datetime | None = None
    error: str = ""


@dataclass(frozen=True, slots=True)
class FeedHealth:
    """Fit to show to anyone: it holds no credentials."""

    id: int
    url: str
    title: str
    status: Literal["broken", "silent", "new", "ok"]
    since: datetime | None  # when it broke, or fell silent
    reason: str
    failures: int
    last_polled_at: datetime | None
    last_success_at: datetime | None
    last_article_at: datetime | None
    next_poll_at: datetime


_COLUMNS = [column.name for column in fields(Feed)]
_OPERATORS_COLUMNS = ("id", "url", "added_as", "added_at", "is_typed", "headers")
_POLLERS_COLUMNS = [name for name in _COLUMNS if name not in _OPERATORS_COLUMNS]
_SELECT = select(*(feeds.c[name] for name in _COLUMNS))


def all_feeds(conn: Connection) -> list[Feed]:
    return [Feed(*row) for row in conn.execute(_SELECT.order_by(feeds.c.id))]


def due(conn: Connection, now: datetime) -> list[Feed]:
    when = feeds.c.next_poll_at
    query = _SELECT.where((when <= now) | (when > now + _LONGEST_WAIT)).order_by(when)
    return [Feed(*row) for row in conn.execute(query)]


def paused(conn: Connection, now: datetime) -> list[Feed]:
    query = _SELECT.where(feeds.c.paused_until.between(now, now + _LONGEST_WAIT))
    return [Feed(*row) for row in conn.execute(query)]


def count(conn: Connection) -> int:
    return conn.execute(select(func.count()).select_from(feeds)).scalar_one()


def add(conn: Connection, new: Sequence[Feed]) -> None:
    """The database numbers them."""
    if new:
        conn.execute(insert(feeds), [{n: getattr(feed, n) for n in _COLUMNS[1:]} for feed in new])


def set_access(conn: Connection, feed: Feed) -> None:
    """Saves how the operator says that the feed may be reached, and has it polled at once."""
    conn.execute(
        update(feeds)
        .where(feeds.c.id == feed.id)
        .values(
            added_as=feed.added_as,
            is_typed=feed.is_typed,
            headers=feed.headers,
            next_poll_at=feed.next_poll_at,
        )
    )


def remove(conn: Connection, feed_id: int) -> None:
    conn.execute(delete(feeds).where(feeds.c.id == feed_id))


def save_polls(conn: Connection, polled: Sequence[Feed]) -> None:
    """A feed that was removed meanwhile stays removed."""
    rows = [{"feed": f.id} | {name: getattr(f, name) for name in _POLLERS_COLUMNS} for f in polled]
    if rows:
        conn.execute(update(feeds).where(feeds.c.id == bindparam("feed")), rows)


def move(conn: Connection, feed_id: int, url: str) -> bool:
    """False, and no change, if a feed has that address already."""
    if conn.execute(select(feeds.c.id).where(feeds.c.url == url)).first():
        return False
    conn.execute(update(feeds).where(feeds.c.id == feed_id).values(url=url))
    return True


def health(conn: Connection, now: datetime | None = None) -> list[FeedHealth]:
    """Every feed: the broken first, then the silent."""
    now = now or datetime.now(UTC)
    order = ("broken", "silent", "new", "ok")
    return sorted((_health(f, now) for f in all_feeds(conn)), key=lambda h: order.index(h.status))


def _health(feed: Feed, now: datetime) -> FeedHealth:
    status: Literal["broken", "silent", "new", "ok"]
    if feed.failures:
        status, since, reason = "broken", feed.failing_since, feed.error
    elif feed.succeeded_at is None:
        status, since, reason = "new", None, "not polled yet"
    elif feed.last_article_at is None:
        status, since, reason = "silent", feed.added_at, "it has never had an article"
    elif (quiet := now - feed.last_article_at) > SILENT_AFTER:
        status, since, reason = "silent", feed.last_article_at, f"no news for {quiet.days} days"
    else:
        status, since, reason = "ok", None, ""
    return FeedHealth(
        feed.id,
        without_secrets(feed.url),
        feed.title,
        status,
        since,
        reason,
        feed.failures,
        feed.polled_at,
        feed.succeeded_at,
        feed.last_article_at,
        feed.next_poll_at,
    )
