"""The read-only JSON API."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import orjson
from aiohttp import web
from sqlalchemy import Connection

from headwire.output import printable
from headwire.web import parameters as p
from headwire.web.feed_health import feed_health
from headwire.web.parameters import Page, Parameter
from headwire.web.reading import STORY_ID, read_clock, requested_story
from storage import feeds, front_page, models
from storage.listing import Story, headlined_stories
from storage.search import Hit, find_articles
from storage.story_details import StoryDetails

PREFIX = "/api/"


@dataclass(frozen=True)
class Endpoint:
    """The function's name, docstring and return type describe it in OpenAPI."""

    path: str
    answer: Callable[[Connection, web.Request], object]
    optional: tuple[Parameter[Any], ...] = ()
    required: tuple[Parameter[Any], ...] = ()

    def view(self, conn: Connection, request: web.Request) -> web.Response:
        # A misspelt filter must not quietly give everything.
        known = {parameter.name for parameter in self.optional + self.required}
        for name in request.query.keys() - known:
            raise web.HTTPBadRequest(text=printable(f"{name}: no such parameter"))
        return json_response(self.answer(conn, request))


@dataclass(frozen=True)
class Ranking:
    as_of: datetime
    items: list[front_page.RankedStory]


@dataclass(frozen=True)
class Feeds:
    items: list[feeds.FeedHealth]


@dataclass(frozen=True)
class Events:
    """An item has `event`, `stories` and `patterns`, each with `pattern` and `probability`."""

    model_version: int | None
    items: list[dict[str, Any]]


@dataclass(frozen=True)
class Failure:
    error: str


def json_response(value: object, status: int = 200) -> web.Response:
    body = orjson.dumps(value, option=orjson.OPT_UTC_Z)
    return web.Response(body=body, status=status, content_type="application/json")


def list_stories(conn: Connection, request: web.Request) -> Page[Story]:
    """The stories that have a headline."""
    wanted, order = p.story_filter(request), p.ORDER.read(request) or "id"
    return p.page_of(request, lambda after, n: headlined_stories(conn, wanted, order, after, n))


def get_story(conn: Connection, request: web.Request) -> StoryDetails:
    """A story with all its articles and headlines. A merged story redirects to its survivor."""
    return requested_story(conn, request)


def top_stories(conn: Connection, request: web.Request) -> Ranking:
    """The top stories now, ranked as on the front page."""
    now = read_clock(conn).now
    return Ranking(now, front_page.top_stories(conn, now, p.LIMIT.read(request) or p.PAGE_SIZE))


def developing_stories(conn: Connection, request: web.Request) -> Ranking:
    """The last day's stories that have no headline yet."""
    now, limit = read_clock(conn).now, p.LIMIT.read(request) or p.PAGE_SIZE
    return Ranking(now, front_page.developing_stories(conn, now, limit))


def search_articles(conn: Connection, request: web.Request) -> Page[Hit]:
    """The articles that match a query, newest first."""
    if not (search := p.article_search(request)):
        raise web.HTTPBadRequest(text="q: is required")
    return p.page_of(request, lambda after, n: find_articles(conn, search, after, n))


def list_feeds(conn: Connection, request: web.Request) -> Feeds:
    """The health of every feed, the broken first."""
    return Feeds(feed_health(conn))


def list_events(conn: Connection, request: web.Request) -> Events:
    """The strongest events of the model in service."""
    return Events(models.active_versions(conn).events, models.strongest_events(conn) or [])


_FILTERS = (p.SINCE, p.UNTIL, p.OUTLET, p.LIMIT, p.CURSOR)
ENDPOINTS = (
    Endpoint(f"{PREFIX}stories", list_stories, (p.QUERY, p.MIN_OUTLETS, p.ORDER, *_FILTERS)),
    Endpoint(f"{PREFIX}stories/{STORY_ID}", get_story),
    Endpoint(f"{PREFIX}top", top_stories, (p.LIMIT,)),
    Endpoint(f"{PREFIX}developing", developing_stories, (p.LIMIT,)),
    Endpoint(f"{PREFIX}search", search_articles, _FILTERS, required=(p.QUERY,)),
    Endpoint(f"{PREFIX}feeds", list_feeds),
    Endpoint(f"{PREFIX}events", list_events),
)
