"""One visit to a feed: fetch it, and read it if it has changed."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Self

import structlog
from aiohttp.abc import AbstractResolver
from yarl import URL

from newstext.article import Rejected
from newstext.markup import plain_line
from newstext.records import MAX_NAME_LENGTH
from newstext.urls import masked, without_secrets
from storage.feeds import Feed
from stream.feeds.addresses import BadAddress, host_of, web_address
from stream.feeds.client import LARGE_BYTES, Client, Response, Stopwatch
from stream.feeds.document import FeedError
from stream.feeds.items import Sighting, read_items
from stream.feeds.parsing import WebPage, parse_feed
from stream.feeds.schedule import needs_full_fetch
from stream.feeds.settings import PollSettings

_SLOW_SECONDS = 2
_FEED_LINKS_TRIED = 3
_READERS = 4  # threads for feeds of ordinary size; large ones queue for one of their own
_NAME_LOOKUPS = 32  # threads, so that a few dead name servers hold up no other feed

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Visit:
    feed: Feed  # with its new title and validators, which are not saved yet
    at: datetime
    error: FeedError | None = None
    moved_to: str | None = None
    fresh_for: float = 0
    sightings: list[Sighting] | None = None  # None if the feed was not read
    rejected: list[Rejected] = field(default_factory=list)


class Visitor:
    def __init__(self, settings: PollSettings, resolver: AbstractResolver | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_NAME_LOOKUPS))
        self._client = Client(settings, resolver)
        self._readers, self._large_reader = ThreadPoolExecutor(_READERS), ThreadPoolExecutor(1)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close()
        for readers in (self._readers, self._large_reader):
            readers.shutdown(wait=False, cancel_futures=True)

    def resume_pause(self, feed: Feed) -> None:
        if feed.paused_until:
            self._client.hosts.pause(host_of(URL(feed.url)), feed.paused_until)

    async def visit(self, feed: Feed, hand_over: Callable[[Visit], Awaitable[None]]) -> None:
        watch = Stopwatch()
        async with AsyncExitStack() as held:
            try:
                visit = await self._feed_or_page(feed, watch, held)
            except FeedError as error:
                error.__context__ = None  # Tracebacks would keep the body alive.
                visit = Visit(feed, datetime.now(UTC), error.with_traceback(None))
            except Exception as error:  # A fault of ours in one feed must not stop the others.
                log.exception("feed could not be read", feed=masked(feed.url))
                reason = FeedError(f"the feed could not be read ({type(error).__name__})")
                visit = Visit(feed, datetime.now(UTC), reason)
            if watch.seconds and (is_slow := watch.seconds > _SLOW_SECONDS) != feed.is_slow:
                visit = replace(visit, feed=replace(visit.feed, is_slow=is_slow))
            await hand_over(visit)

    async def _feed_or_page(self, feed: Feed, watch: Stopwatch, held: AsyncExitStack) -> Visit:
        try:
            return await self._feed_at(feed, URL(feed.url), watch, held)
        except WebPage as page:
            # A feed that has worked is not swapped for whatever an error page links to.
            failure: FeedError = page
            for link in page.feed_links[:_FEED_LINKS_TRIED] if feed.read_at is None else ():
                try:
                    return await self._feed_at(feed, web_address(link).with_user(None), watch, held)
                except (FeedError, BadAddress) as error:
                    failure = FeedError(f"the page links to a feed that fails: {error}")
            raise failure from None

    async def _feed_at(self, feed: Feed, url: URL, watch: Stopwatch, held: AsyncExitStack) -> Visit:
        is_full = needs_full_fetch(feed, datetime.now(UTC))
        conditions = {} if is_full else _conditions(feed)
        response = await self._client.fetch(feed, url, conditions, watch, held)
        body = response.body
        if body is None or (not is_full and _digest(body) == feed.body_digest):
            return _answered(feed, response)
        readers = self._large_reader if len(body) > LARGE_BYTES else self._readers
        return await asyncio.wrap_future(readers.submit(_read, feed, response, body))


def _conditions(feed: Feed) -> Mapping[str, str]:
    validators = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
    return {name: value for name, value in validators.items() if value}


def _digest(body: bytes) -> str:
    return blake2b(body, digest_size=16).hexdigest()


def _answered(feed: Feed, response: Response) -> Visit:
    kept = response.body is None  # A 304 need not repeat the validators.
    etag = response.etag or (feed.etag if kept else "")
    last_modified = response.last_modified or (feed.last_modified if kept else "")
    if (etag, last_modified) != (feed.etag, feed.last_modified):
        feed = replace(feed, etag=etag, last_modified=last_modified)
    url = str(response.permanent_url)
    moved_to = url if url != feed.url else None
    return Visit(feed, datetime.now(UTC), None, moved_to, response.fresh_for)


def _read(feed: Feed, response: Response, body: bytes) -> Visit:
    document = parse_feed(body, str(response.url), response.charset)
    sightings, rejected = read_items(document, without_secrets(str(response.permanent_url)))
    title = feed.title or plain_line(document.title[:MAX_NAME_LENGTH])
    feed = replace(feed, title=title, body_digest=_digest(body), read_at=datetime.now(UTC))
    return replace(_answered(feed, response), sightings=sightings, rejected=rejected)
