"""What the poller remembers of items, so that it knows them again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, or_, select, update

from storage.database import chunks, replace_rows
from storage.tables.feeds import feed_items, feeds

REMEMBER_FOR = timedelta(days=30)  # after an item has left its feed
MAX_ITEMS_PER_FEED = 10_000


@dataclass(frozen=True, slots=True)
class Marks:
    """The first four are digests that include the outlet, or "" where the item has none."""

    guid: str
    link: str
    name: str
    slug: str  # the last part of the link
    title: str
    lead: str
    stated: datetime | None
    version: str  # a digest of all that is sent

    @property
    def keys(self) -> list[str]:
        return [key for key in (self.guid, self.link, self.name) if key]


@dataclass(frozen=True, slots=True)
class RememberedItem:
    id: str  # the article's external id
    feed_id: int  # whose version was sent last
    marks: Marks
    published: datetime
    seen_at: datetime
    feeds: Mapping[int, str]  # a digest of the version that each feed had last
    is_sent: bool


_LOOK_UP = select(feed_items).where(
    or_(*(feed_items.c[n].in_(bindparam(f"{n}s")) for n in ("id", "guid", "link", "name")))
)
_OF_FEED = feed_items.c.feed_id == bindparam("feed")
_FORGET_OLD = delete(feed_items).where(_OF_FEED, feed_items.c.seen_at < bindparam("before"))
_FORGET_EXCESS = delete(feed_items).where(
    feed_items.c.id.in_(
        select(feed_items.c.id)
        .where(_OF_FEED)
        .order_by(feed_items.c.seen_at.desc())
        .offset(bindparam("kept"))
    )
)


def look_up(conn: Connection, marks: Sequence[Marks], ids: Sequence[str]) -> list[RememberedItem]:
    """The items that have one of the marks or ids."""
    keys = {f"{n}s": list({getattr(m, n) for m in marks} - {""}) for n in ("guid", "link", "name")}
    return [_remembered(row) for row in conn.execute(_LOOK_UP, keys | {"ids": list(ids)})]


def remember(conn: Connection, items: Sequence[RememberedItem]) -> None:
    rows = [
        {
            "id": item.id,
            "feed_id": item.feed_id,
            **{
                n: getattr(item.marks, n) for n in ("guid", "link", "name", "slug", "title", "lead")
            },
            "stated_at": item.marks.stated,
            "published_at": item.published,
            "seen_at": item.seen_at,
            "versions": list(item.feeds.items()),
            "is_sent": item.is_sent,
        }
        for item in items
    ]
    replace_rows(conn, feed_items, rows)


def mark_sent(conn: Connection, ids: Sequence[str]) -> None:
    for chunk in chunks(ids):
        conn.execute(update(feed_items).where(feed_items.c.id.in_(chunk)).values(is_sent=True))


def forget(conn: Connection, feed_ids: Sequence[int], now: datetime) -> None:
    """Call it for feeds that were just read: a feed that is down for months forgets nothing."""
    if feed_ids:
        conn.execute(_FORGET_OLD, [{"feed": n, "before": now - REMEMBER_FOR} for n in feed_ids])
        conn.execute(_FORGET_EXCESS, [{"feed": n, "kept": MAX_ITEMS_PER_FEED} for n in feed_ids])


def forget_removed_feeds(conn: Connection, now: datetime) -> None:
    conn.execute(
        delete(feed_items).where(
            feed_items.c.seen_at < now - REMEMBER_FOR,
            feed_items.c.feed_id.not_in(select(feeds.c.id)),
        )
    )


def _remembered(row: Row[*tuple[Any, ...]]) -> RememberedItem:
    item_id, feed_id, *marks, published, seen_at, listed_versions, is_sent = row
    versions = dict(listed_versions)
    known = Marks(*marks, versions[feed_id])  # type: ignore[call-arg]
    return RememberedItem(item_id, feed_id, known, published, seen_at, versions, is_sent)
