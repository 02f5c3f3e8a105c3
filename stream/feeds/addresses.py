"""Feed addresses: which are valid, which are private, and how to show one without its secrets."""

import base64
import ipaddress
import re
import socket

from yarl import URL

from newstext.errors import HeadwireError
from newstext.urls import MAX_URL_LENGTH, without_secrets

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_IPV4_COMPATIBLE = ipaddress.ip_network("::/96")
_BARE_HOST = re.compile(r"(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:[/?]|$)")

PRIVATE_REFUSAL = "is a private address: pass --allow-private-feeds to allow those"


class BadAddress(HeadwireError):
    """Not an address that a feed can have."""


def feed_address(text: str) -> URL:
    """Reads an address as people and lists write it; credentials stay in it."""
    text = re.sub(r"^feed:(?=https?:)", "", text.strip(), flags=re.I)
    text = re.sub(r"^feed://", "http://", text, flags=re.I)
    return web_address(f"https://{text}" if _BARE_HOST.match(text) else text)


def web_address(text: str, base: URL | None = None) -> URL:
    try:
        url = base.join(URL(text)) if base else URL(text)
        valid = url.scheme in ("http", "https") and bool(url.host) and bool(url.port)
    except ValueError:
        valid = False
    if not valid or not text.isprintable() or " " in (url.raw_host or ""):
        raise BadAddress(f"{without_secrets(text)[:200]!r} is not an http or https address")
    if len(str(url)) > MAX_URL_LENGTH:
        raise BadAddress(f"an address at {url.host} is longer than {MAX_URL_LENGTH:,} characters")
    return url.with_fragment(None)


def basic_authorization(user_and_password: str) -> dict[str, str]:
    return {"Authorization": f"Basic {base64.b64encode(user_and_password.encode()).decode()}"}


def host_of(url: URL) -> str:
    return url.host_port_subcomponent or ""


def stays_on(given: URL, url: URL) -> bool:
    """Whether `url` is on the host and port of `given`, and no less encrypted."""
    return host_of(given) == host_of(url) and url.scheme in (given.scheme, "https")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip in _NAT64 or ip in _IPV4_COMPATIBLE:
            ip = ipaddress.IPv4Address(ip.packed[-4:])
        elif ip.is_site_local:
            return False
        else:
            ip = ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


def is_plainly_private(url: URL) -> bool:
    """Whether the host is private on its face, without asking a name server."""
    host = (url.raw_host or "").rstrip(".")
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        # inet_aton also reads the old forms, such as "127.1".
        return not is_public(host if ":" in host else socket.inet_ntoa(socket.inet_aton(host)))
    except (OSError, ValueError):
        return False
