"""Lists of the stories that have a headline."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Select, exists, func, literal, select, tuple_

from storage import search
from storage.search import Position
from storage.search_terms import Query
from storage.tables.core import UtcTime, articles
from storage.tables.views import story_headlines

Order = Literal["latest", "id"]  # by the time of the last article, or by id; both descending

DEEPENING = 4

_story = story_headlines.c


@dataclass(frozen=True, slots=True)
class Story:
    """A row of the view `story_headlines`."""

    story_id: int
    headline: str
    method: str
    article_count: int
    source_count: int
    first_published_at: datetime
    last_published_at: datetime
    generated_at: datetime
    revision: int
    predecessor_id: int | None

    @property
    def position(self) -> Position:
        return Position(self.last_published_at, self.story_id)


@dataclass(frozen=True, slots=True)
class StoryFilter:
    since: datetime | None = None  # still running at this time
    until: datetime | None = None  # begun before this time
    outlet: str | None = None
    min_outlets: int | None = None
    query: Query | None = None  # matched by any one of its articles


def headlined_stories(
    conn: Connection,
    wanted: StoryFilter,
    order: Order = "latest",
    after: Position | None = None,
    limit: int | None = None,
) -> Iterator[Story]:
    query = select(story_headlines)
    if wanted.since:
        query = query.where(_story.last_published_at >= wanted.since)
    if wanted.until:
        query = query.where(_story.first_published_at < wanted.until)
    if wanted.min_outlets:
        query = query.where(_story.source_count >= wanted.min_outlets)
    if wanted.outlet:
        by_outlet = search.from_outlet(wanted.outlet)
        query = query.where(exists().where(articles.c.story_id == _story.story_id, by_outlet))
    keys = [_story.story_id] if order == "id" else [_story.last_published_at, _story.story_id]
    if after:
        last_seen = [literal(after.time, UtcTime), literal(after.id)][-len(keys) :]
        query = query.where(tuple_(*keys) < tuple_(*last_seen))
    query = query.order_by(*(key.desc() for key in keys))
    if wanted.query:
        return _matching(conn, query, wanted.query, limit)
    return _stories(conn, query, limit)


def _matching(
    conn: Connection, ordered: Select[*tuple[Any, ...]], words: Query, limit: int | None
) -> Iterator[Story]:
    """Looks ever further down the list, so that a page of a common word reads no old matches."""

    def mentioned(since: datetime | None) -> ColumnElement[bool]:
        matching = select(articles.c.story_id).where(search.matches(conn, words, since))
        return _story.story_id.in_(matching)

    depth = limit or 0
    while depth := depth * DEEPENING:
        head = ordered.limit(depth).subquery()
        count, start = conn.execute(select(func.count(), func.min(head.c.first_published_at))).one()
        if count < depth:
            break
        in_head = _story.story_id.in_(select(head.c.story_id))
        found = list(_stories(conn, ordered.where(in_head, mentioned(start)), limit))
        if len(found) == limit:
            return iter(found)
    return _stories(conn, ordered.where(mentioned(None)), limit)


def _stories(
    conn: Connection, query: Select[*tuple[Any, ...]], limit: int | None
) -> Iterator[Story]:
    query = query.limit(limit) if limit else query.execution_options(yield_per=1_000)
    for row in conn.execute(query):
        yield Story(**row._asdict())
