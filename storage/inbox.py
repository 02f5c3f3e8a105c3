"""The embedded log: articles that are safe, but not yet clustered."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from storage.database import chunks
from storage.tables.core import inbox
from storage.windows import LIVE


class Entry(NamedTuple):
    id: int
    window: str
    payload: bytes


def append(conn: Connection, payloads: Sequence[bytes], window: str = LIVE) -> None:
    if payloads:
        conn.execute(insert(inbox), [{"window_name": window, "payload": p} for p in payloads])


def oldest(conn: Connection, limit: int) -> list[Entry]:
    """The first entries, as far as they are for one window."""
    entries = [Entry(*row) for row in conn.execute(select(inbox).order_by(inbox.c.id).limit(limit))]
    return list(takewhile(lambda entry: entry.window == entries[0].window, entries))


def remove(conn: Connection, ids: Sequence[int]) -> None:
    for chunk in chunks(ids):
        conn.execute(delete(inbox).where(inbox.c.id.in_(chunk)))


def count(conn: Connection) -> int:
    return conn.execute(select(func.count()).select_from(inbox)).scalar_one()
