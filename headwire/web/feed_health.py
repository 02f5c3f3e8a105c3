"""Feeds as readers of the page may see them, who need not be the operator."""

import re
from dataclasses import replace

from sqlalchemy import Connection

from storage import feeds

# A private feed's key may be any value in its query, or a random-looking part of its path.
_QUERY_VALUE = re.compile(r"(?<==)[^&;]+")
_RANDOM_PART = re.compile(r"(?=[\w=~+%-]*\d)[\w=~+%-]{16,}|(?=\w*[A-Z])\w{16,}")
_ADDRESS = re.compile(r"(.*?//[^/?#]*|)([^#]*).*", re.DOTALL)


def feed_health(conn: Connection) -> list[feeds.FeedHealth]:
    return [replace(feed, url=_ADDRESS.sub(_masked, feed.url, 1)) for feed in feeds.health(conn)]


def _masked(address: re.Match[str]) -> str:
    origin, rest = address.groups()
    return f"{origin}{_RANDOM_PART.sub('***', _QUERY_VALUE.sub('***', rest))}"
