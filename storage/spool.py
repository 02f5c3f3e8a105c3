"""Sorting files of any size by time, in a temporary database that vanishes when closed."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import fields
from datetime import UTC, datetime
from operator import attrgetter

from newstext.article import Article
from storage.errors import DiskFull

_NAMES = [field.name for field in fields(Article)]
_DATE = _NAMES.index("published")
_values = attrgetter(*_NAMES)


class Spool:
    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE spool (time REAL, undated INTEGER, article BLOB)")

    def fill(self, articles: Iterable[Article]) -> None:
        """An undated article sorts behind the dated one before it, or else the first dated one."""
        try:
            self._db.executemany("INSERT INTO spool VALUES (?, ?, ?)", _rows(articles))
            self._db.execute(
                "UPDATE spool SET time = coalesce((SELECT time FROM spool WHERE NOT undated), 9e99)"
                " WHERE time IS NULL"
            )
            self._db.execute("CREATE INDEX by_time ON spool (time, undated)")
        except sqlite3.OperationalError as error:
            raise DiskFull(f"no room to sort the files in the temporary folder: {error}") from error

    def count(self, before: float = float("inf")) -> int:
        query = "SELECT count(*) FROM spool WHERE time < ?"
        return int(self._db.execute(query, [before]).fetchone()[0])

    def batches(self, size: int, start: int, end: int) -> Iterator[list[Article]]:
        """Oldest first, from the `start`th article up to the `end`th."""
        query = "SELECT article FROM spool ORDER BY time, undated, rowid LIMIT ? OFFSET ?"
        cursor = self._db.execute(query, [max(0, end - start), start])
        while rows := cursor.fetchmany(size):
            yield [_article(data) for (data,) in rows]

    def close(self) -> None:
        self._db.close()


def _rows(articles: Iterable[Article]) -> Iterator[tuple[float | None, bool, bytes]]:
    time = None
    for article in articles:
        values = list(_values(article))
        if article.published:
            time = values[_DATE] = article.published.timestamp()
        yield time, article.published is None, marshal.dumps(values)


def _article(data: bytes) -> Article:
    values = marshal.loads(data)
    if values[_DATE] is not None:
        values[_DATE] = datetime.fromtimestamp(values[_DATE], UTC)
    return Article(*values)
