"""Watchlists: saved searches, each with an Atom feed and perhaps a destination for alerts."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, func, insert, select

from newstext.errors import HeadwireError
from storage import search
from storage.listing import Story, StoryFilter, headlined_stories
from storage.search_terms import MAX_QUERY_LENGTH, parse_query
from storage.tables.core import articles, stories
from storage.tables.watches import alerts, watches

WEBHOOK = "webhook"

_watch = watches.c


@dataclass(frozen=True, slots=True)
class Destination:
    service: str
    address: str = field(repr=False)
    secret: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Watch:
    """What may be shown of a watch: it holds neither address nor secret."""

    id: int
    name: str
    query: str
    created_at: datetime
    service: str | None  # "webhook", "Slack" and so on; None if it alerts nobody
    page_url: str | None
    last_error: str | None
    pending: int


@dataclass(frozen=True, slots=True)
class Report:
    article_id: int
    source: str
    title: str
    url: str
    published_at: datetime


def add(
    conn: Connection,
    name: str,
    query: str,
    to: Destination | None = None,
    page_url: str | None = None,
) -> Watch:
    check(name, query)
    if conn.scalar(select(_watch.id).where(_watch.name == name)):
        raise HeadwireError(f"there is already a watch named {name!r}; choose another with --name")
    row = {
        "name": name,
        "query": query,
        "created_at": datetime.now(UTC),
        "after_article_id": conn.scalar(select(func.max(articles.c.id))) or 0,
        "page_url": page_url,
    }
    conn.execute(insert(watches), row | (asdict(to) if to else {}))
    return find(conn, name)


def check(name: str, query: str) -> None:
    parse_query(query)
    for text in name, query:
        if not (text.strip() and text.isprintable() and len(text) <= MAX_QUERY_LENGTH):
            raise HeadwireError(
                f"a watch's name and query are each one line of 1 to {MAX_QUERY_LENGTH} characters"
            )


def remove(conn: Connection, watch_id: int) -> None:
    """Its undelivered alerts go with it."""
    conn.execute(delete(watches).where(_watch.id == watch_id))


def all_watches(conn: Connection) -> list[Watch]:
    pending = select(func.count()).where(
        alerts.c.watch_id == _watch.id, alerts.c.due_at.is_not(None)
    )
    shown = _watch["id", "name", "query", "created_at", "service", "page_url", "last_error"]
    query = select(*shown, pending.scalar_subquery().label("pending")).order_by(_watch.id)
    return [Watch(**row._asdict()) for row in conn.execute(query)]


def get(conn: Connection, watch_id: int) -> Watch | None:
    return next((watch for watch in all_watches(conn) if watch.id == watch_id), None)


def find(conn: Connection, name_or_id: str) -> Watch:
    known = all_watches(conn)
    by_key = {str(watch.id): watch for watch in known} | {watch.name: watch for watch in known}
    if name_or_id not in by_key:
        raise HeadwireError(f"there is no watch {name_or_id!r}; see `headwire watch list`")
    return by_key[name_or_id]


def destination(conn: Connection, watch_id: int) -> Destination | None:
    row = conn.execute(select(watches).where(_watch.id == watch_id)).first()
    if row is None or row.service is None:
        return None
    return Destination(row.service, row.address, row.secret)


def matching_stories(conn: Connection, watch: Watch, limit: int) -> list[Story]:
    """Latest first, whether or not they alerted."""
    return list(headlined_stories(conn, StoryFilter(query=parse_query(watch.query)), limit=limit))


def matching_articles(
    conn: Connection, watch: Watch, story_ids: Collection[int], each: int
) -> dict[int, list[Report]]:
    """The first few matching articles of each of these stories that has any."""
    start = select(func.min(stories.c.first_published_at)).where(stories.c.id.in_(story_ids))
    article = articles.c
    query = select(article.story_id, *article["id", "source", "title", "url", "published_at"])
    query = query.where(
        article.story_id.in_(story_ids),
        search.matches(conn, parse_query(watch.query), since=conn.scalar(start)),
    )
    found: dict[int, list[Report]] = {}
    for story_id, *row in conn.execute(query.order_by(article.published_at, article.id)):
        if len(reports := found.setdefault(story_id, [])) < each:
            reports.append(Report(*row))
    return found
