"""Full-text search of titles and leads, by each database's own engine.

SQLite has the FTS5 table `article_words`, kept by triggers. Its row id is the article's time in
seconds followed by its id, so the index itself gives the newest matches first and filters by time.
PostgreSQL has a GIN index on the function `article_words(title, lead)`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    column,
    func,
    literal,
    select,
    table,
    tuple_,
)

from storage.search_terms import Choice, Query
from storage.tables.core import Id, UtcTime, articles, headlines, stories

ID_BITS = 31  # of a row id of `article_words`, as in migration 0003
LAST_SECOND = 2**32 - 1

_index = table("article_words", column("rowid", Id), column("article_words"))
_indexed_id = _index.c.rowid.bitwise_and(2**ID_BITS - 1)
_article = articles.c


class Position(NamedTuple):
    """A place in a list that is ordered by time, then id."""

    time: datetime
    id: int


@dataclass(frozen=True, slots=True)
class Search:
    query: Query
    since: datetime | None = None
    until: datetime | None = None  # exclusive
    outlet: str | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    article_id: int
    published_at: datetime
    source: str
    title: str
    lead: str
    url: str
    story_id: int | None
    story_article_count: int | None
    headline: str | None

    @property
    def position(self) -> Position:
        return Position(self.published_at, self.article_id)


def matches(conn: Connection, query: Query, since: datetime | None = None) -> ColumnElement[bool]:
    """A condition on `articles`. With `since`, its cost does not grow with older matches."""
    if conn.dialect.name == "sqlite":
        found = _article.id.in_(select(_indexed_id).where(*_in_fts5(Search(query, since))))
        return and_(found, _article.published_at >= since) if since else found
    return and_(_in_tsvector(query), *_filters(Search(query, since)))


def from_outlet(outlet: str) -> ColumnElement[bool]:
    return func.lower(_article.source) == func.lower(outlet)


def find_articles(
    conn: Connection, search: Search, after: Position | None = None, limit: int | None = None
) -> Iterator[Hit]:
    """Newest first."""
    newest = _newest_in_sqlite if conn.dialect.name == "sqlite" else _newest_in_postgresql
    current = (headlines.c.story_id == stories.c.id) & (headlines.c.revision == stories.c.revision)
    query = (
        newest(search, after)
        .add_columns(
            *_article["published_at", "source", "title", "lead", "url", "story_id"],
            stories.c.article_count,
            headlines.c.headline,
        )
        .outerjoin(stories, stories.c.id == _article.story_id)
        .outerjoin(headlines, current)
        .where(*_filters(search))
        .limit(limit)
    )
    for row in conn.execute(query if limit else query.execution_options(yield_per=1_000)):
        yield Hit(*row)


def _filters(search: Search) -> Iterator[ColumnElement[bool]]:
    if search.since:
        yield _article.published_at >= search.since
    if search.until:
        yield _article.published_at < search.until
    if search.outlet:
        yield from_outlet(search.outlet)


def _newest_in_sqlite(search: Search, after: Position | None) -> Select[int]:
    query = select(_article.id).select_from(_index).join(articles, _article.id == _indexed_id)
    if after:
        query = query.where(_index.c.rowid < _row_id(after.time, after.id))
    return query.where(*_in_fts5(search)).order_by(_index.c.rowid.desc())


def _in_fts5(search: Search) -> Iterator[ColumnElement[bool]]:
    def any_of(choice: Choice) -> str:
        return "(" + " OR ".join(f'"{phrase}"' for phrase in choice) + ")"

    expression = " AND ".join(map(any_of, search.query.required))
    if search.query.excluded:
        expression = f"({expression}) NOT {any_of(search.query.excluded)}"
    yield _index.c.article_words.match(expression)
    if search.since:
        yield _index.c.rowid >= _row_id(search.since, 0)
    if search.until:
        yield _index.c.rowid <= _row_id(search.until, -1)


def _row_id(time: datetime, article_id: int) -> int:
    return min(max(int(time.timestamp()), 0), LAST_SECOND) << ID_BITS | article_id % 2**ID_BITS


def _newest_in_postgresql(search: Search, after: Position | None) -> Select[int]:
    query = select(_article.id).where(_in_tsvector(search.query))
    if after:
        last_seen = tuple_(literal(after.time, UtcTime), literal(after.id))
        query = query.where(tuple_(_article.published_at, _article.id) < last_seen)
    return query.order_by(_article.published_at.desc(), _article.id.desc())


def _in_tsvector(query: Query) -> ColumnElement[bool]:
    def any_of(choice: Choice) -> str:
        return "(" + " | ".join(f"'{phrase}'" for phrase in choice) + ")"

    wanted = [*map(any_of, query.required)]
    if query.excluded:
        wanted.append("!" + any_of(query.excluded))
    words = func.article_words(_article.title, _article.lead)
    return words.bool_op("@@")(func.to_tsquery("simple", func.fold_letters(" & ".join(wanted))))
