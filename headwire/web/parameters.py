"""Query parameters: each is read, checked and described for OpenAPI in one place."""

import base64
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Generic, Protocol, TypeVar

from aiohttp import web

from headwire.filters import MAX_COUNT, read_outlet, read_time
from headwire.output import printable
from storage.listing import Order, StoryFilter
from storage.search import Position, Search
from storage.search_terms import MAX_QUERY_LENGTH, BadQuery, Query, parse_query
from storage.story_details import MAX_ID

PAGE_SIZE = 50
MAX_PAGE_SIZE = 500


class _Positioned(Protocol):
    @property
    def position(self) -> Position: ...


T = TypeVar("T")
P = TypeVar("P", bound=_Positioned)


@dataclass(frozen=True)
class Parameter(Generic[T]):
    name: str
    description: str
    schema: Mapping[str, object]
    parse: Callable[[str], T]

    def read(self, request: web.Request) -> T | None:
        """An empty value, as a form sends it, is no value."""
        text = request.query.get(self.name, "").strip()
        try:
            return self.parse(text) if text else None
        except (ValueError, BadQuery) as error:
            raise web.HTTPBadRequest(text=printable(f"{self.name}: {error}")) from None


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next_cursor: str | None


def _count(name: str, description: str, most: int) -> Parameter[int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise ValueError(f"must be a whole number from 1 to {most}")
        return int(text)

    return Parameter(name, description, {"type": "integer", "minimum": 1, "maximum": most}, parse)


def _order(text: str) -> Order:
    if text not in ("id", "latest"):
        raise ValueError("must be id or latest")
    return "id" if text == "id" else "latest"


def _write_cursor(position: Position) -> str:
    text = f"{position.time.isoformat()} {position.id}"
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def _read_cursor(cursor: str) -> Position:
    try:
        time, key = base64.urlsafe_b64decode(cursor + "==").decode().split(" ")
        if 0 <= int(key) <= MAX_ID:
            return Position(read_time(time), int(key))
    except ValueError:
        pass
    raise ValueError("must be the next_cursor of an earlier page")


_TEXT = {"type": "string"}
_TIMES = "An ISO 8601 date or time (UTC unless it says otherwise), or a duration ago, as in 24h."

QUERY: Parameter[Query] = Parameter(
    "q",
    'Words, "exact phrases", OR and -exclusions, looked for in titles and leads.',
    _TEXT | {"maxLength": MAX_QUERY_LENGTH},
    parse_query,
)
SINCE: Parameter[datetime] = Parameter("since", _TIMES, _TEXT, read_time)
UNTIL: Parameter[datetime] = Parameter(
    "until", f"{_TIMES} A date includes its whole day.", _TEXT, partial(read_time, is_end=True)
)
OUTLET = Parameter("outlet", "An article's source, in any letter case.", _TEXT, read_outlet)
MIN_OUTLETS = _count("min_outlets", "Only stories that this many outlets carry.", MAX_COUNT)
LIMIT = _count("limit", f"Items in the answer; {PAGE_SIZE} by default.", MAX_PAGE_SIZE)
CURSOR = Parameter("cursor", "The next_cursor of the page before.", _TEXT, _read_cursor)
ORDER = Parameter(
    "order",
    "id (the default): the last begun first, so that paging misses none while news arrives. "
    "latest: by the time of the last article.",
    {"type": "string", "enum": ["id", "latest"]},
    _order,
)


def story_filter(request: web.Request) -> StoryFilter:
    return StoryFilter(
        SINCE.read(request),
        UNTIL.read(request),
        OUTLET.read(request),
        MIN_OUTLETS.read(request),
        QUERY.read(request),
    )


def article_search(request: web.Request) -> Search | None:
    if (query := QUERY.read(request)) is None:
        return None
    return Search(query, SINCE.read(request), UNTIL.read(request), OUTLET.read(request))


def page_of(
    request: web.Request, read: Callable[[Position | None, int], Iterable[P]], size: int = PAGE_SIZE
) -> Page[P]:
    limit = LIMIT.read(request) or size
    items = list(read(CURSOR.read(request), limit + 1))
    more = len(items) > limit
    return Page(items[:limit], _write_cursor(items[limit - 1].position) if more else None)
