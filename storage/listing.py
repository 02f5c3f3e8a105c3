"""Lists of the stories that have a headline."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, exists, literal, select, tuple_

from storage import search
from storage.search import Position
from storage.search_terms import Query
from storage.tables.core import UtcTime, articles
from storage.tables.views import story_headlines

Order = Literal["latest", "id"]  # by the time of the last article, or by id; both descending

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
    if wanted.query:
        matching = select(articles.c.story_id).where(search.matches(conn, wanted.query))
        query = query.where(_story.story_id.in_(matching))
    keys = [_story.story_id] if order == "id" else [_story.last_published_at, _story.story_id]
    if after:
        last_seen = [literal(after.time, UtcTime), literal(after.id)][-len(keys) :]
        query = query.where(tuple_(*keys) < tuple_(*last_seen))
    query = query.order_by(*(key.desc() for key in keys)).limit(limit)
    for row in conn.execute(query if limit else query.execution_options(yield_per=1_000)):
        yield Story(**row._asdict())
