"""Keeps addresses that the operator did not type away from private networks."""

import socket
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from stream.feeds.addresses import PRIVATE_REFUSAL, is_plainly_private, is_public
from stream.feeds.document import FeedError


class Routes:
    """Two pools of connections, so that a guarded request never reuses a trusted connection."""

    def __init__(self, resolver: AbstractResolver | None) -> None:
        self._resolver = resolver or aiohttp.ThreadedResolver()
        self._proxies = getproxies_environment()
        self._trusted, self._guarded = (
            aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(
                    limit=0, resolver=self._resolver, socket_factory=factory, keepalive_timeout=1
                ),
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(),
                max_field_size=32_768,  # News sites send long security policies.
            )
            for factory in (None, _public_socket)
        )

    async def close(self) -> None:
        await self._trusted.close()
        await self._guarded.close()

    async def choose(self, url: URL, trusted: bool) -> tuple[aiohttp.ClientSession, str | None]:
        """The session and the proxy for a request."""
        if not trusted and is_plainly_private(url):
            raise FeedError(f"{url.host} {PRIVATE_REFUSAL}")
        proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
        if not proxy or proxy_bypass_environment(f"{url.host}:{url.port}", self._proxies):
            return self._trusted if trusted else self._guarded, None
        if not trusted:
            await self._check_ahead(url)
        return self._trusted, proxy if "://" in proxy else f"http://{proxy}"

    async def _check_ahead(self, url: URL) -> None:
        """The proxy connects, so all that can be checked is what the name means here."""
        try:
            found = await self._resolver.resolve(url.raw_host or "", 0, socket.AF_UNSPEC)
        except OSError:
            return  # On many networks only the proxy can look up outside names.
        if not all(is_public(address["host"]) for address in found):
            raise FeedError(f"{url.host} {PRIVATE_REFUSAL}")


def _public_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """Checks the very address that is about to be connected to, whatever the name was."""
    family, kind, protocol, _, peer = address
    if not is_public(peer[0]):
        raise OSError(PRIVATE_REFUSAL)  # An OSError, so that the next address is tried.
    return socket.socket(family, kind, protocol)
