"""One HTTP fetch, with its redirects, within the limits."""

import asyncio
import os
import re
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.client import responses

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from newstext.dates import parse_date
from storage.feeds import Feed
from stream.feeds.addresses import PRIVATE_REFUSAL, BadAddress, host_of, stays_on, web_address
from stream.feeds.document import FeedError
from stream.feeds.guard import Routes
from stream.feeds.hosts import HostPaused, Hosts
from stream.feeds.settings import PollSettings

LARGE_BYTES = 1_000_000
_LARGE_DOWNLOADS = 8  # at a time, which bounds memory
_DEFAULT_PAUSE_SECONDS, _MAX_PAUSE_SECONDS = 60, 86_400
_MAX_VALIDATOR_LENGTH = 500
_PERMANENT, _TEMPORARY = (301, 308), (302, 303, 307)
_ACCEPT = (
    "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, "
    "*/*;q=0.5"
)


@dataclass(slots=True)
class Stopwatch:
    """The time that a fetch spent on the network, without its waits for a turn."""

    seconds: float = 0


@dataclass(frozen=True, slots=True)
class Response:
    url: URL  # where the answer came from
    permanent_url: URL  # where to ask from now on
    body: bytes | None  # None if the feed has not changed
    charset: str | None
    etag: str
    last_modified: str
    fresh_for: float  # seconds


class Client:
    def __init__(self, settings: PollSettings, resolver: AbstractResolver | None = None) -> None:
        self._settings = settings
        self._routes = Routes(resolver)
        self._large_downloads = asyncio.Semaphore(_LARGE_DOWNLOADS)
        self.hosts = Hosts(settings.host_requests)

    async def close(self) -> None:
        await self._routes.close()

    async def fetch(
        self,
        feed: Feed,
        url: URL,
        conditions: Mapping[str, str],
        watch: Stopwatch,
        held: AsyncExitStack,
    ) -> Response:
        """The answer keeps its places among the downloads until `held` is closed."""
        permanent_url, is_permanent = url, True
        for _ in range(self._settings.max_redirects + 1):
            await held.aclose()  # To wait for a host with a place in hand could deadlock.
            async with self.hosts.turn(host_of(url), feed.is_slow, held):
                started = time.monotonic()
                try:
                    async with asyncio.timeout(self._settings.deadline - watch.seconds):
                        answer, body = await self._get(feed, url, conditions, held)
                except TimeoutError:
                    limit = self._settings.deadline
                    raise FeedError(f"no complete answer within {limit:g} seconds") from None
                except (aiohttp.ClientError, OSError, ValueError) as error:
                    raise FeedError(_explained(error, url)) from None
                finally:
                    watch.seconds += time.monotonic() - started
                self._check_status(answer, url, bool(conditions))
            if answer.status not in _PERMANENT + _TEMPORARY:
                return _response(answer, body, url, permanent_url)
            try:
                url = web_address(answer.headers.get("Location", "missing:"), url).with_user(None)
            except BadAddress:
                raise FeedError("redirected to what is not an http or https address") from None
            if is_permanent := is_permanent and answer.status in _PERMANENT:
                permanent_url = url
        raise FeedError(f"more than {self._settings.max_redirects} redirects")

    async def _get(
        self, feed: Feed, url: URL, conditions: Mapping[str, str], held: AsyncExitStack
    ) -> tuple[aiohttp.ClientResponse, bytes | None]:
        at_home = stays_on(URL(feed.added_as), url)
        trusted = self._settings.allow_private or (feed.is_typed and at_home)
        session, proxy = await self._routes.choose(url, trusted)
        headers = {"User-Agent": self._settings.user_agent, "Accept": _ACCEPT, **conditions}
        if at_home:  # Credentials follow no redirect to another host.
            headers.update(feed.headers)
        async with session.get(url, headers=headers, proxy=proxy, allow_redirects=False) as answer:
            return answer, await self._read(answer, held) if 200 <= answer.status < 300 else None

    async def _read(self, answer: aiohttp.ClientResponse, held: AsyncExitStack) -> bytes:
        limit = self._settings.max_bytes
        body = bytearray()
        while max(len(body), answer.content_length or 0) <= limit:
            chunk = await answer.content.read(65_536)
            if not chunk:
                return bytes(body)
            if len(body) <= LARGE_BYTES < len(body) + len(chunk):
                await held.enter_async_context(self._large_downloads)
            body += chunk
        raise FeedError(f"the answer is larger than {limit:,} bytes")

    def _check_status(self, answer: aiohttp.ClientResponse, url: URL, conditional: bool) -> None:
        status = answer.status
        if 200 <= status < 300 or status in _PERMANENT + _TEMPORARY:
            return
        if status == 304 and conditional:
            return
        reason = f"HTTP {status} {responses.get(status, '')}".strip()
        if status == 429 or (status == 503 and "Retry-After" in answer.headers):
            until = _pause_end(answer.headers.get("Retry-After", ""))
            self.hosts.pause(host_of(url), until)
            raise HostPaused(reason, until, was_asked=True)
        raise FeedError(reason)


def _response(
    answer: aiohttp.ClientResponse, body: bytes | None, url: URL, permanent_url: URL
) -> Response:
    etag, last_modified = (
        value if len(value) <= _MAX_VALIDATOR_LENGTH and value.isprintable() else ""
        for value in (answer.headers.get(name, "") for name in ("ETag", "Last-Modified"))
    )
    max_age = re.search(r"(?<![\w-])max-age=(\d{1,12})", answer.headers.get("Cache-Control", ""))
    age = re.fullmatch(r"\d{1,12}", answer.headers.get("Age", ""))
    fresh_for = int(max_age[1]) - (int(age[0]) if age else 0) if max_age else 0
    charset = answer.charset if body else None
    return Response(url, permanent_url, body, charset, etag, last_modified, fresh_for)


def _pause_end(retry_after: str) -> datetime:
    now = datetime.now(UTC)
    seconds: float = _DEFAULT_PAUSE_SECONDS
    if retry_after.isdecimal():
        seconds = float(retry_after)
    elif date := parse_date(retry_after, order="DMY"):
        seconds = (date - now).total_seconds()
    return now + timedelta(seconds=min(max(seconds, 0), _MAX_PAUSE_SECONDS))


def _explained(error: Exception, url: URL) -> str:
    """In our own words: the library's hold whole addresses, with their tokens."""
    match error:
        case aiohttp.ClientProxyConnectionError() | aiohttp.ClientHttpProxyError():
            return "the proxy cannot be reached, or refuses the request"
        case aiohttp.ClientConnectorDNSError():
            return f"the name {url.host} was not found"
        case aiohttp.ClientConnectorCertificateError():
            detail = getattr(error.certificate_error, "verify_message", "not valid")
            return f"the certificate of {url.host} was refused: {detail}"
        case aiohttp.ClientSSLError():
            return f"no secure connection to {url.host} could be made"
        case aiohttp.ClientConnectorError() if PRIVATE_REFUSAL in str(error.os_error):
            return f"{url.host} {PRIVATE_REFUSAL}"
        case aiohttp.ClientPayloadError():
            return "the answer was cut short, or its compression is broken"
        case aiohttp.ServerDisconnectedError():
            return "the server closed the connection without an answer"
        case OSError() if error.errno:
            return f"cannot reach {host_of(url)}: {os.strerror(error.errno)}"
    return f"no valid HTTP answer ({type(error).__name__})"
