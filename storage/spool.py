"""Sorting files of any size by time, in a temporary database that vanishes when closed."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import fields
from datetime import UTC, datetime
from itertools import chain
from operator import attrgetter
from statistics import median_high

from newstext.article import Article
from storage.errors import DiskFull

_NEIGHBOURS = 5  # dated articles on each side that place an undated one
_STRAY_SECONDS = 30 * 86_400
_LAST = 9e99  # the time of a file without any date
_NAMES = [field.name for field in fields(Article)]
_DATE = _NAMES.index("published")
_values = attrgetter(*_NAMES)


class Spool:
    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE spool (time REAL, undated INTEGER, article BLOB)")

    def fill(self, articles: Iterable[Article]) -> None:
        """An undated article sorts behind the dated one before it, or else the first dated one.

        If that one's date is far from its neighbours', it goes by theirs.
        """
        try:
            self._db.executemany("INSERT INTO spool VALUES (?, ?, ?)", _rows(articles))
            self._place_undated()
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

    def _place_undated(self) -> None:
        dated = "SELECT time FROM spool WHERE NOT undated AND rowid {} LIMIT ?"
        runs = self._db.execute(
            "SELECT min(rowid), max(rowid) FROM (SELECT rowid, rowid - row_number() OVER "
            "(ORDER BY rowid) AS run FROM spool WHERE undated) GROUP BY run"
        )
        for first, last in runs.fetchall():
            before = self._db.execute(dated.format("< ? ORDER BY rowid DESC"), [first, _NEIGHBOURS])
            after = self._db.execute(dated.format("> ? ORDER BY rowid"), [last, _NEIGHBOURS - 1])
            time = _trusted([time for (time,) in chain(before, after)])
            self._db.execute(
                "UPDATE spool SET time = ? WHERE rowid BETWEEN ? AND ?", [time, first, last]
            )

    def close(self) -> None:
        self._db.close()


def _rows(articles: Iterable[Article]) -> Iterator[tuple[float | None, bool, bytes]]:
    for article in articles:
        values = list(_values(article))
        time = values[_DATE] = article.published.timestamp() if article.published else None
        yield time, time is None, marshal.dumps(values)


def _trusted(times: list[float]) -> float:
    """The first of these times, unless it strays from the others."""
    if not times:
        return _LAST
    usual = median_high(times)
    return times[0] if abs(times[0] - usual) < _STRAY_SECONDS else usual


def _article(data: bytes) -> Article:
    values = marshal.loads(data)
    if values[_DATE] is not None:
        values[_DATE] = datetime.fromtimestamp(values[_DATE], UTC)
    return Article(*values)
