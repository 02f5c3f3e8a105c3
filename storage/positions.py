"""Named counters that move in the same transaction as the articles that they count."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from storage.database import replace_rows
from storage.tables.core import positions

NEXT_ARTICLE_ID = "next article id"


def load(conn: Connection) -> dict[str, int]:
    return {row.name: row.position for row in conn.execute(select(positions))}


def save(conn: Connection, moved: Mapping[str, int]) -> None:
    replace_rows(conn, positions, [{"name": n, "position": p} for n, p in moved.items()])
