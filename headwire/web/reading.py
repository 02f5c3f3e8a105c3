"""How a view runs: off the event loop, on one snapshot of the database."""

import asyncio
import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from sqlalchemy import Connection

from newstext.errors import HeadwireError
from storage.database import Database
from storage.front_page import event_time
from storage.story_details import StoryDetails, story_details

READER_THREADS = 2  # however many readers there are, intake keeps its share of the process
LIVE_WITHIN = timedelta(hours=12)
STORY_ID = "{story_id:[0-9]{1,19}}"

View = Callable[[Connection, web.Request], web.Response]

log = structlog.get_logger()


class Clock(NamedTuple):
    now: datetime
    is_live: bool  # False if the newest news is old, as after a replay


class Readers:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._threads = ThreadPoolExecutor(READER_THREADS, thread_name_prefix="web")

    def handler(self, view: View) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(self._threads, self._run, view, request)
            if (tag := response.headers["ETag"]) in request.headers.get("If-None-Match", ""):
                return web.Response(status=304, headers={"ETag": tag})
            return response

        return handle

    async def close(self, app: web.Application) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _run(self, view: View, request: web.Request) -> web.Response:
        try:
            with self._db.read() as conn:
                response = view(conn, request)
        except HeadwireError as error:
            log.warning("page not served", reason=str(error))
            raise web.HTTPServiceUnavailable(
                text="The database is not answering. Try again shortly."
            ) from error
        assert isinstance(response.body, bytes)
        response.etag = hashlib.blake2b(response.body, digest_size=12).hexdigest()
        return response


def read_clock(conn: Connection) -> Clock:
    wall_clock = datetime.now(UTC)
    news_time = event_time(conn, wall_clock) or wall_clock
    if abs(wall_clock - news_time) <= LIVE_WITHIN:
        return Clock(max(wall_clock, news_time), is_live=True)
    return Clock(news_time, is_live=False)


def requested_story(conn: Connection, request: web.Request) -> StoryDetails:
    """A merged story redirects to its survivor, though not for good: that may be merged in turn."""
    story_id = int(request.match_info["story_id"])
    story = story_details(conn, story_id)
    if story is None:
        raise web.HTTPNotFound(text=f"There is no story {story_id}.")
    if story.story_id != story_id:
        raise web.HTTPFound(request.rel_url.with_name(str(story.story_id)))
    return story
