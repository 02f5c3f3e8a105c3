"""Full-text search of titles and leads, by each database's own engine.

SQLite has the FTS5 table `article_words`, kept by triggers. Its row id is the article's time in
seconds followed by its id, so the index itself gives the newest matches first and filters by time.
PostgreSQL has the generated column `articles.words`, with a GIN index.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Select,
    Text,
    and_,
    column,
    func,
    literal,
    literal_column,
    select,
    table,
    tuple_,
)

from storage.search_terms import Choice, Query
from storage.tables.core import Id, UtcTime, articles, headlines, stories

ID_BITS = 31  # of a row id of `article_words`, as in migration 0003
LAST_SECOND = 2**32 - 1
# How many PostgreSQL looks through, at first and at most, before it turns to its index.
RECENT_ARTICLES, MOST_RECENT_ARTICLES = 4_000, 50_000

_index = table("article_words", column("rowid", Id), column("article_words"))
_indexed_id = _index.c.rowid.bitwise_and(2**ID_BITS - 1)
_words = literal_column("articles.words", Text)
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
    return and_(_in_tsvector(_words, query), *_filters(Search(query, since)))


def from_outlet(outlet: str, source: ColumnElement[str] = _article.source) -> ColumnElement[bool]:
    return func.lower(source) == func.lower(outlet)


def find_articles(
    conn: Connection, search: Search, after: Position | None = None, limit: int | None = None
) -> Iterator[Hit]:
    """Newest first."""
    if conn.dialect.name == "sqlite":
        return _hits(conn, _newest_in_sqlite(search, after), limit)
    # GIN gives every match, in no order, so a common word is found sooner among the newest
    # articles. The planner cannot be left to choose: it takes a rare word's forms for common.
    depth = RECENT_ARTICLES
    while limit and depth <= MOST_RECENT_ARTICLES:
        recent = list(_hits(conn, _recent_in_postgresql(search, after, limit, depth), limit))
        if len(recent) == limit:
            return iter(recent)
        depth = 2 * depth * limit // max(len(recent), 1)  # twice what should fill the page
    return _hits(conn, _indexed_in_postgresql(search, after, limit), limit)


def _hits(conn: Connection, ordered_ids: Select[int], limit: int | None) -> Iterator[Hit]:
    current = (headlines.c.story_id == stories.c.id) & (headlines.c.revision == stories.c.revision)
    query = (
        ordered_ids.add_columns(
            *_article["published_at", "source", "title", "lead", "url", "story_id"],
            stories.c.article_count,
            headlines.c.headline,
        )
        .outerjoin(stories, stories.c.id == _article.story_id)
        .outerjoin(headlines, current)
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
    return query.where(*_in_fts5(search), *_filters(search)).order_by(_index.c.rowid.desc())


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
    return min(max(int(time.timestamp()), 0), LAST_SECOND) << ID_BITS | article_id % (1 << ID_BITS)


def _recent_in_postgresql(
    search: Search, after: Position | None, limit: int, depth: int
) -> Select[int]:
    recent = (
        _before(after, replace(search, outlet=None))
        .add_columns(_article.source, _words.label("words"))
        .order_by(_article.published_at.desc(), _article.id.desc())
        .limit(depth)
        .subquery()
    )
    wanted = [_in_tsvector(recent.c.words, search.query)]
    if search.outlet:
        wanted.append(from_outlet(search.outlet, recent.c.source))
    return _newest_of(recent, limit, *wanted)


def _indexed_in_postgresql(
    search: Search, after: Position | None, limit: int | None
) -> Select[int]:
    found = _before(after, search).where(_in_tsvector(_words, search.query))
    return _newest_of(found.cte().prefix_with("MATERIALIZED"), limit)


def _before(after: Position | None, search: Search) -> Select[datetime, int]:
    query = select(_article.published_at, _article.id).where(*_filters(search))
    if after:
        last_seen = tuple_(literal(after.time, UtcTime), literal(after.id))
        return query.where(tuple_(_article.published_at, _article.id) < last_seen)
    return query


def _newest_of(found: FromClause, limit: int | None, *wanted: ColumnElement[bool]) -> Select[int]:
    ids = select(found.c.id).where(*wanted).order_by(found.c.published_at.desc(), found.c.id.desc())
    query = select(_article.id).where(_article.id.in_(ids.limit(limit)))
    return query.order_by(_article.published_at.desc(), _article.id.desc())


def _in_tsvector(words: ColumnElement[str], query: Query) -> ColumnElement[bool]:
    def any_of(choice: Choice) -> str:
        return "(" + " | ".join(f"'{phrase}'" for phrase in choice) + ")"

    wanted = [*map(any_of, query.required)]
    if query.excluded:
        wanted.append("!" + any_of(query.excluded))
    return words.bool_op("@@")(func.to_tsquery("simple", func.fold_letters(" & ".join(wanted))))
