"""The outbox of the headlines topic, written in the transaction that makes each change."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, delete, insert, select

from storage.tables.core import announcements
from storage.tables.views import story_headlines


class Announcement(NamedTuple):
    id: int
    story_id: int
    payload: bytes


def of_headlines(conn: Connection, story_ids: Collection[int]) -> None:
    rows = conn.execute(select(story_headlines).where(story_headlines.c.story_id.in_(story_ids)))
    _add(conn, [{"type": "headline", **row._asdict()} for row in rows])


def of_merges(conn: Connection, survivors: Mapping[int, int]) -> None:
    _add(conn, [{"type": "merged", "story_id": s, "merged_into": m} for s, m in survivors.items()])


def of_withdrawals(conn: Connection, story_ids: Collection[int]) -> None:
    _add(conn, [{"type": "withdrawn", "story_id": story_id} for story_id in story_ids])


def oldest(conn: Connection, limit: int) -> list[Announcement]:
    query = select(announcements).order_by(announcements.c.id).limit(limit)
    return [Announcement(*row) for row in conn.execute(query)]


def remove_through(conn: Connection, last_id: int) -> None:
    """Writers take turns, so no lower id can still be uncommitted."""
    conn.execute(delete(announcements).where(announcements.c.id <= last_id))


def _add(conn: Connection, values: Sequence[Mapping[str, object]]) -> None:
    rows = [
        {"story_id": value["story_id"], "payload": orjson.dumps(value, option=orjson.OPT_UTC_Z)}
        for value in values
    ]
    if rows:
        conn.execute(insert(announcements), rows)
