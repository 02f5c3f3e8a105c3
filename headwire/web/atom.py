"""Atom feeds of the headlines, overall and for each watch."""

from collections.abc import Sequence
from datetime import UTC, datetime

from aiohttp import hdrs, web
from sqlalchemy import Connection

from headwire.web.reading import View
from headwire.web.rendering import render
from storage import watches
from storage.listing import Story, StoryFilter, headlined_stories

ENTRIES = 100
_NEVER = datetime.fromtimestamp(0, UTC)


def all_headlines(conn: Connection, request: web.Request) -> web.Response:
    return _feed(request, "Headwire", list(headlined_stories(conn, StoryFilter(), limit=ENTRIES)))


def watched_headlines(conn: Connection, request: web.Request) -> web.Response:
    watch = watches.get(conn, int(request.match_info["watch_id"]))
    if watch is None:
        raise web.HTTPNotFound(text="There is no such watch.")
    return _feed(request, f"Headwire: {watch.name}", watches.matching_stories(conn, watch, ENTRIES))


def _feed(request: web.Request, title: str, stories: Sequence[Story]) -> web.Response:
    behind_tls = request.headers.get(hdrs.X_FORWARDED_PROTO) == "https"
    return render(
        "atom.xml",
        request,
        content_type="application/atom+xml",
        origin=str(request.url.origin().with_scheme("https" if behind_tls else "http")),
        title=title,
        stories=stories,
        updated=max((story.generated_at for story in stories), default=_NEVER),
    )


VIEWS: dict[str, View] = {
    "/feed.atom": all_headlines,
    "/watches/{watch_id:[0-9]{1,19}}.atom": watched_headlines,
}
