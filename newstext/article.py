"""The records that every package shares."""

from dataclasses import dataclass
from datetime import datetime

FIELDS = ("id", "title", "text", "url", "source", "published", "language")  # of a JSON article
HEADLINE_SIZE = 5  # the distinct articles at which a story gets a headline


@dataclass(frozen=True, slots=True)
class Article:
    """A cleaned article: plain text throughout, and at least one of `title` and `text`."""

    title: str = ""
    text: str = ""
    lead: str = ""
    source: str = ""
    url: str = ""
    published: datetime | None = None  # in UTC
    language: str = "en"  # ISO 639-1, or "" for an unknown language that is not English
    external_id: str | None = None


@dataclass(frozen=True, slots=True)
class Rejected:
    """Input that is not an article, kept so that it can be looked at and tried again."""

    origin: str  # a file, feed or topic
    place: str  # "line 7", "item 3", "partition 0 offset 12"
    reason: str
    payload: bytes = b""
