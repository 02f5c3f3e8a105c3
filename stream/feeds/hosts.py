"""Takes turns: few requests to a host at a time, and none while it has asked for a pause."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta

from stream.feeds.document import FeedError

MAX_REQUESTS = 200  # at a time, to all hosts
_PAUSE_SAT_OUT = timedelta(seconds=5)  # A longer one puts the host's feeds off instead.


class HostPaused(FeedError):
    def __init__(self, reason: str, until: datetime, was_asked: bool) -> None:
        super().__init__(reason)
        self.until = until
        self.was_asked = was_asked  # whether this feed's own request got the refusal


class Hosts:
    def __init__(self, host_requests: int) -> None:
        self._requests = asyncio.Semaphore(MAX_REQUESTS)
        self._slow_requests = asyncio.Semaphore(_slow_share(MAX_REQUESTS))
        self._turns: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(host_requests)
        )
        self._slow_turns: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_slow_share(host_requests))
        )
        self._pauses: dict[str, datetime] = {}

    def pause(self, host: str, until: datetime) -> None:
        self._pauses[host] = max(until, self._pauses.get(host, until))

    @asynccontextmanager
    async def turn(self, host: str, is_slow: bool, held: AsyncExitStack) -> AsyncIterator[None]:
        """Feeds that were slow last time cannot take every place from the others.

        The place among all requests is kept until `held` is closed, as the answer takes memory.
        """
        async with AsyncExitStack() as places:
            if is_slow:
                await places.enter_async_context(self._slow_turns[host])
                await places.enter_async_context(self._slow_requests)
            await places.enter_async_context(self._turns[host])
            await held.enter_async_context(self._requests)
            while (until := self._pauses.get(host)) and until > (now := datetime.now(UTC)):
                if until - now > _PAUSE_SAT_OUT:
                    raise HostPaused("the host has asked for a pause", until, was_asked=False)
                await asyncio.sleep((until - now).total_seconds())
            yield


def _slow_share(places: int) -> int:
    return max(1, places * 3 // 4)
