"""Lists of the stories that have a headline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, Select, exists, func, literal, select, tuple_

from storage import search
from storage.search import Position
from storage.search_terms import Query
from storage.tables.core import UtcTime, articles, stories
from storage.tables.views import story_headlines

Order = Literal["latest", "id"]  # by the time of the last article, or by id; both descending

DEEPENING = 4

_story = stories.c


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
    query = select(_story.id).where(_story.revision.is_not(None))
    if wanted.since:
        query = query.where(_story.last_published_at >= wanted.since)
    if wanted.until:
        query = query.where(_story.first_published_at < wanted.until)
    if wanted.min_outlets:
        query = query.where(_story.source_count >= wanted.min_outlets)
    if wanted.outlet:
        by_outlet = search.from_outlet(wanted.outlet)
        query = query.where(exists().where(articles.c.story_id == _story.id, by_outlet))
    keys = [_story.id] if order == "id" else [_story.last_published_at, _story.id]
    if after:
        last_seen = [literal(after.time, UtcTime), literal(after.id)][-len(keys) :]
        query = query.where(tuple_(*keys) < tuple_(*last_seen))
    query = query.order_by(*(key.desc() for key in keys))
    ids = _matching(conn, query, wanted.query, limit) if wanted.query else query.limit(limit)
    # The page is chosen before the view's join, whose size PostgreSQL badly underestimates.
    shown = story_headlines.c
    page = select(story_headlines).where(shown.story_id.in_(ids))
    if order == "latest":
        page = page.order_by(shown.last_published_at.desc())
    page = page.order_by(shown.story_id.desc())
    for row in conn.execute(page if limit else page.execution_options(yield_per=1_000)):
        yield Story(**row._asdict())


def _matching(
    conn: Connection, ordered: Select[int], words: Query, limit: int | None
) -> Select[int] | Sequence[int]:
    """Looks ever further down the list, so that a page of a common word reads no old matches."""

    def mentioned(since: datetime | None) -> Select[int]:
        matching = select(articles.c.story_id).where(search.matches(conn, words, since))
        return ordered.where(_story.id.in_(matching)).limit(limit)

    depth = limit or 0
    while depth := depth * DEEPENING:
        head = ordered.add_columns(_story.first_published_at).limit(depth).subquery()
        count, start = conn.execute(select(func.count(), func.min(head.c.first_published_at))).one()
        if count < depth:
            break
        found = conn.scalars(mentioned(start).where(_story.id.in_(select(head.c.id)))).all()
        if len(found) == limit:
            return found
        if not found:  # a rare word, for which the index alone is quick
            break
    return mentioned(None)
