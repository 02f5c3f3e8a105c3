"""JSON webhooks, signed as the Standard Webhooks specification says."""

import asyncio
import base64
import hmac
import secrets
import time

import aiohttp
import orjson
from yarl import URL

from newstext.errors import HeadwireError
from storage.watches import WEBHOOK, Destination

SECRET_PREFIX = "whsec_"


def webhook_destination(address: str, secret: str | None = None) -> Destination:
    """Makes up a secret unless one is given."""
    if not is_web_address(address):
        raise HeadwireError("a webhook needs an http:// or https:// address")
    if secret is None:
        secret = SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    try:
        usable = secret.isprintable() and _key(secret)
    except ValueError:
        usable = False
    if not usable:
        raise HeadwireError(f"the secret must be plain text, or {SECRET_PREFIX} and then Base64")
    return Destination(WEBHOOK, address, secret)


def is_web_address(address: str) -> bool:
    try:
        url = URL(address)
    except ValueError:
        return False
    is_one_word = address.isprintable() and " " not in address
    return url.scheme in ("http", "https") and bool(url.raw_host) and is_one_word


def send(destination: Destination, payload: bytes, timeout: float) -> str | None:
    """Why it failed, or None."""
    assert destination.secret
    key, now = orjson.loads(payload)["id"], str(int(time.time()))
    digest = hmac.digest(_key(destination.secret), f"{key}.{now}.".encode() + payload, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Headwire",
        "Idempotency-Key": key,
        "Webhook-Id": key,
        "Webhook-Timestamp": now,
        "Webhook-Signature": f"v1,{base64.b64encode(digest).decode()}",
    }
    try:
        status = asyncio.run(_post(destination.address, payload, headers, timeout))
    except TimeoutError:
        return f"no answer in {timeout:g} s"
    except aiohttp.ClientSSLError:
        return "TLS failed, or the certificate is not trusted"
    except aiohttp.ClientConnectorError:
        return "could not connect"
    return None if 200 <= status < 300 else f"HTTP {status}"


async def _post(address: str, body: bytes, headers: dict[str, str], timeout: float) -> int:
    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(timeout), trust_env=True) as session,
        # A redirect would turn the POST into a GET that succeeds, or hand the alert to a stranger.
        session.post(address, data=body, headers=headers, allow_redirects=False) as response,
    ):
        return response.status


def _key(secret: str) -> bytes:
    if secret.startswith(SECRET_PREFIX):
        return base64.b64decode(secret.removeprefix(SECRET_PREFIX), validate=True)
    return secret.encode()
