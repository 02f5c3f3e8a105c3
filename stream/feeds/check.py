"""A first look at feeds that the operator has just added."""

import asyncio
from collections.abc import Collection, Sequence

from storage import feeds
from storage.database import Database
from storage.feeds import Feed
from stream.feeds.settings import PollSettings
from stream.feeds.visit import Visit, Visitor


def check_feeds(db: Database, addresses: Collection[str], settings: PollSettings) -> list[Visit]:
    """Fetches each, and stores the feed's address where a site's page was given.

    The articles are left for the poller.
    """
    with db.read() as conn:
        chosen = [feed for feed in feeds.all_feeds(conn) if feed.url in addresses]
    visits = asyncio.run(_visit(chosen, settings))
    with db.write() as conn:
        for visit in visits:
            if visit.moved_to and not feeds.move(conn, visit.feed.id, visit.moved_to):
                feeds.remove(conn, visit.feed.id)  # It leads to a feed that is there already.
    return visits


async def _visit(chosen: Sequence[Feed], settings: PollSettings) -> list[Visit]:
    arrived: asyncio.Queue[Visit] = asyncio.Queue()
    async with Visitor(settings) as visitor:
        await asyncio.gather(*(visitor.visit(feed, arrived.put) for feed in chosen))
    return sorted((arrived.get_nowait() for _ in chosen), key=lambda visit: visit.feed.id)
