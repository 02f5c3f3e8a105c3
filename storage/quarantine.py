"""Input that could not be read, set aside with its place and reason."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, func, select

from newstext.article import Rejected
from storage.database import chunks, upsert
from storage.tables.core import quarantine


@dataclass(frozen=True, slots=True)
class Quarantined:
    id: int
    seen_at: datetime
    item: Rejected


def set_aside(conn: Connection, items: Sequence[Rejected]) -> None:
    """The same input at the same place is kept once, however often it is read."""
    now = datetime.now(UTC)
    rows = [
        {
            "digest": hashlib.sha256(
                repr((item.origin, item.place, item.payload)).encode()
            ).digest(),
            "origin": _storable(item.origin),
            "place": _storable(item.place),
            "reason": _storable(item.reason),
            "payload": item.payload,
            "seen_at": now,
        }
        for item in items
    ]
    if rows:
        conn.execute(upsert(conn, quarantine).on_conflict_do_nothing(), rows)


def entries(conn: Connection, ids: Sequence[int] = ()) -> Iterator[Quarantined]:
    """The given entries, or all, oldest first."""
    query = select(quarantine).order_by(quarantine.c.id).execution_options(yield_per=100)
    for row in conn.execute(query.where(quarantine.c.id.in_(ids)) if ids else query):
        yield Quarantined(
            row.id, row.seen_at, Rejected(row.origin, row.place, row.reason, row.payload)
        )


def remove(conn: Connection, ids: Sequence[int]) -> None:
    for chunk in chunks(ids):
        conn.execute(delete(quarantine).where(quarantine.c.id.in_(chunk)))


def count(conn: Connection) -> int:
    return conn.execute(select(func.count()).select_from(quarantine)).scalar_one()


def _storable(text: str) -> str:
    """A reason may quote the very characters that the databases refuse."""
    return text.replace("\0", "\\0").encode(errors="backslashreplace").decode()
