"""A feed as its publisher wrote it, whatever the format."""

from dataclasses import dataclass
from urllib.parse import urljoin

from newstext.errors import HeadwireError

MAX_ITEMS = 1000  # that are read in one poll
MAX_LISTED_ITEMS = 20_000  # beyond which the feed is refused


class FeedError(HeadwireError):
    """Why a poll failed, in words for `feeds list`. It never holds credentials."""


@dataclass(frozen=True, slots=True)
class Item:
    title: str = ""
    bodies: tuple[str, ...] = ()  # summary and content, as HTML
    link: str = ""
    guid: str = ""
    dates: tuple[str, ...] = ()  # the best first
    language: str = ""
    publisher: str = ""  # as an aggregator names it
    publisher_url: str = ""
    fault: str = ""  # why the item could not be read


@dataclass(frozen=True, slots=True)
class FeedDocument:
    title: str
    site: str
    items: tuple[Item, ...]


def resolve(base: str, link: str) -> str:
    try:
        return urljoin(base, link) if link and not link.startswith(("http:", "https:")) else link
    except ValueError:
        return ""
