"""Polls many feeds at once, and delivers what they bring in batches."""

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import TypeVar

from aiohttp.abc import AbstractResolver
from sqlalchemy import Connection

from storage import feed_items, feeds
from storage.database import Database
from storage.feeds import Feed
from stream.feeds.delivery import Sink, deliver
from stream.feeds.settings import DEFAULT_SETTINGS, PollSettings
from stream.feeds.visit import Visit, Visitor

__all__ = ["PollSettings", "Poller"]

_LOOK_SECONDS = 1  # between looks at the database for feeds that are due, or new
_GATHER_SECONDS = 0.5  # the longest that a visit waits for others to be delivered with
_TICK_SECONDS = 0.02
_BATCH_VISITS = 200

T = TypeVar("T")


class Poller:
    """`sink` must return only once the articles are safe.

    If it raises, or the database does, so does the poller; nothing is lost, and it can run again.
    """

    def __init__(
        self,
        db: Database,
        sink: Sink,
        settings: PollSettings = DEFAULT_SETTINGS,
        resolver: AbstractResolver | None = None,
    ) -> None:
        self._db, self._sink, self._settings, self._resolver = db, sink, settings, resolver

    def run(self, stop: threading.Event) -> None:
        """Polls each feed when it is due, until `stop` is set."""
        asyncio.run(self._poll(stop, once=False))

    def poll_once(self, stop: threading.Event | None = None) -> None:
        """Polls every feed now, but those whose host has asked for a pause."""
        asyncio.run(self._poll(stop or threading.Event(), once=True))

    async def _poll(self, stop: threading.Event, once: bool) -> None:
        with self._db.write() as conn:
            feed_items.forget_removed_feeds(conn, datetime.now(UTC))
        # When delivery falls behind, visits wait here and keep their places, which stops fetching.
        arrived: asyncio.Queue[Visit] = asyncio.Queue(_BATCH_VISITS)
        under_way: dict[int, asyncio.Task[None]] = {}
        with ThreadPoolExecutor(1) as clerk:
            async with Visitor(self._settings, self._resolver) as visitor:

                def start(due: Sequence[Feed]) -> None:
                    for feed in sorted(due, key=lambda feed: not feed.is_slow):  # They end last.
                        if feed.id not in under_way:
                            visit = visitor.visit(feed, arrived.put)
                            under_way[feed.id] = asyncio.create_task(visit)

                for feed in self._read(feeds.paused):
                    visitor.resume_pause(feed)
                try:
                    start(self._read(lambda conn, _: feeds.all_feeds(conn)) if once else ())
                    next_look = 0.0
                    while not stop.is_set() and (under_way or not once):
                        if not once and time.monotonic() >= next_look:
                            start(await asyncio.wrap_future(clerk.submit(self._read, feeds.due)))
                            next_look = time.monotonic() + _LOOK_SECONDS
                        if visits := await _gather(arrived, len(under_way)):
                            batch = clerk.submit(
                                deliver, self._db, visits, self._sink, self._settings
                            )
                            await asyncio.wrap_future(batch)
                        for visit in visits:
                            del under_way[visit.feed.id]
                finally:
                    for task in under_way.values():
                        task.cancel()
                    await asyncio.gather(*under_way.values(), return_exceptions=True)

    def _read(self, query: Callable[[Connection, datetime], T]) -> T:
        with self._db.read() as conn:
            return query(conn, datetime.now(UTC))


async def _gather(arrived: asyncio.Queue[Visit], expected: int) -> list[Visit]:
    if not expected:
        await asyncio.sleep(_GATHER_SECONDS)
    deadline = time.monotonic() + _GATHER_SECONDS
    while arrived.qsize() < min(expected, _BATCH_VISITS) and time.monotonic() < deadline:
        await asyncio.sleep(_TICK_SECONDS)
    return [arrived.get_nowait() for _ in range(arrived.qsize())]
