"""The sample as RSS, Atom and JSON Feed, dated from the moment that the demo starts."""

import json
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import format_datetime
from importlib.resources import files
from xml.sax.saxutils import escape

DOMAIN = "demo.example"
NOTICE = "Invented news for the Headwire demo"


@dataclass(frozen=True, slots=True)
class Item:
    url: str
    published: datetime
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Outlet:
    key: str
    name: str
    format: str
    items: Sequence[Item]  # newest first

    def feed(self, until: datetime) -> bytes:
        items = [item for item in self.items if item.published <= until]
        return _WRITERS[self.format](self, items).encode()


def host_of(key: str) -> str:
    return f"{key}.{DOMAIN}"


def load_outlets(now: datetime) -> list[Outlet]:
    sample = tomllib.loads(files(__package__).joinpath("sample.toml").read_text(encoding="utf-8"))
    items: dict[str, list[Item]] = {key: [] for key in sample["outlets"]}
    for key, age, title, text in sorted(sample["articles"], key=lambda article: article[1]):
        published = (now - timedelta(minutes=age)).replace(microsecond=0)
        items[key].append(Item(f"https://{host_of(key)}/news/{age}", published, title, text))
    return [Outlet(key, **about, items=items[key]) for key, about in sample["outlets"].items()]


def _rss(outlet: Outlet, items: Sequence[Item]) -> str:
    entries = "".join(
        f"<item><title>{escape(item.title)}</title><link>{item.url}</link><guid>{item.url}</guid>"
        f"<pubDate>{format_datetime(item.published)}</pubDate>"
        f"<description>{escape(item.text)}</description></item>"
        for item in items
    )
    return (
        f'<rss version="2.0"><channel><title>{outlet.name}</title><description>{NOTICE}'
        f"</description><link>https://{host_of(outlet.key)}/</link>{entries}</channel></rss>"
    )


def _atom(outlet: Outlet, items: Sequence[Item]) -> str:
    entries = "".join(
        f'<entry><title>{escape(item.title)}</title><link href="{item.url}"/><id>{item.url}</id>'
        f"<updated>{item.published.isoformat()}</updated>"
        f"<summary>{escape(item.text)}</summary></entry>"
        for item in items
    )
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{outlet.name}</title>'
        f"<subtitle>{NOTICE}</subtitle><id>https://{host_of(outlet.key)}/</id>{entries}</feed>"
    )


def _json(outlet: Outlet, items: Sequence[Item]) -> str:
    entries = [
        {
            "id": item.url,
            "url": item.url,
            "title": item.title,
            "content_text": item.text,
            "date_published": item.published.isoformat(),
        }
        for item in items
    ]
    version = "https://jsonfeed.org/version/1.1"
    return json.dumps(
        {"version": version, "title": outlet.name, "description": NOTICE, "items": entries}
    )


_WRITERS: dict[str, Callable[[Outlet, Sequence[Item]], str]] = {
    "rss": _rss,
    "atom": _atom,
    "json": _json,
}
