"""The clusterer's state: a checkpoint, and a row for each article still in the window."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sqlalchemy import Connection, delete, insert, select

from storage.database import replace_rows
from storage.tables.core import articles, window_members, windows

if TYPE_CHECKING:
    from clustering.changes import Placement

LIVE = "live"
ARCHIVE = "archive"  # for files of news that the live window has left behind


def checkpoint(conn: Connection, name: str) -> bytes | None:
    return conn.execute(select(windows.c.checkpoint).where(windows.c.name == name)).scalar()


def members(conn: Connection, name: str) -> Iterator[tuple[int, int, float, bytes]]:
    """The fields of `clustering.changes.Member`, by article id."""
    member = window_members.c
    yield from conn.execute(
        select(member.article_id, articles.c.story_id, member.time, member.features)
        .join(articles)
        .where(member.window_name == name)
        .order_by(member.article_id)
        .execution_options(yield_per=10_000)
    )


def save(
    conn: Connection, name: str, state: bytes, placements: Sequence["Placement"], horizon: float
) -> None:
    replace_rows(conn, windows, [{"name": name, "checkpoint": state}])
    member = window_members.c
    conn.execute(delete(window_members).where(member.window_name == name, member.time < horizon))
    rows = [
        {"article_id": p.article_id, "window_name": name, "time": p.time, "features": p.features}
        for p in placements
        if p.story_id is not None and p.time >= horizon
    ]
    if rows:
        conn.execute(insert(window_members), rows)


def clear(conn: Connection, name: str) -> None:
    conn.execute(delete(window_members).where(window_members.c.window_name == name))
    conn.execute(delete(windows).where(windows.c.name == name))
