"""A feed's items as cleaned articles, each credited to its publisher."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import unquote

from newstext.article import Article, Rejected
from newstext.dates import AmbiguousDate, parse_date
from newstext.language import guess_language, language_code
from newstext.lead import is_whole_sentence
from newstext.markup import plain_line, printable
from newstext.records import MAX_KEPT_PAYLOAD_BYTES, MAX_NAME_LENGTH, BadRecord, read_article
from newstext.titles import common_suffix
from newstext.urls import clean_url, outlet_of
from stream.feeds.document import MAX_ITEMS, FeedDocument, Item

_CLICK_COUNTER = re.compile(
    r"https?://(?:www\.)?(?:google\.com/url|bing\.com/news/apiclick\.aspx)\?(?:.*&)?url=([^&]+)"
)
_FEED_HOSTS = (
    "feedburner.com",
    "feedproxy.google.com",
    "feedblitz.com",
    "feedpress.it",
    "feedpress.me",
)


@dataclass(frozen=True, slots=True)
class Sighting:
    """An item in one poll. Its article has no id yet, and the date that the feed states."""

    article: Article
    guid: str
    carrier: str = ""  # the site that holds it, if that is not its publisher's


def read_items(document: FeedDocument, url: str) -> tuple[list[Sighting], list[Rejected]]:
    """`url` is the feed's address, as it may be shown."""
    items = document.items
    sightings: list[Sighting] = []
    rejected: list[Rejected] = []
    if len(items) > MAX_ITEMS:
        first, last = _date(items[0]), _date(items[-1])
        items = items[-MAX_ITEMS:] if first and last and first < last else items[:MAX_ITEMS]
        rejected.append(Rejected(url, "feed", f"only the newest {MAX_ITEMS:,} items are read"))
    names = (plain_line(document.title[:MAX_NAME_LENGTH]), common_suffix([i.title for i in items]))
    site = document.site or url
    for item in _without_wire_credits(items, site):
        try:
            article = _article(item, names, site)
        except BadRecord as error:
            rejected.append(_rejected(item, url, str(error)))
        else:
            sightings.append(Sighting(article, item.guid, _carrier(article)))
    return _in_the_feeds_language(sightings), rejected


def _without_wire_credits(items: Sequence[Item], site: str) -> Sequence[Item]:
    """An aggregator names a publisher for most items. An outlet's wire copies are its own."""
    if 2 * sum(bool(item.publisher or item.publisher_url) for item in items) >= len(items):
        return items
    own = outlet_of(site)
    return [replace(i, publisher_url=site) if outlet_of(i.link) == own else i for i in items]


def _in_the_feeds_language(sightings: list[Sighting]) -> list[Sighting]:
    """A title too short to tell its language is in that of most others."""
    languages = Counter(sighting.article.language for sighting in sightings)
    usual = max(languages, key=languages.__getitem__, default="en")
    if usual == "en" or len(languages) == 1:
        return sightings
    return [
        replace(s, article=replace(a, language=guess_language(a.title, a.text, usual)))
        if (a := s.article).language != usual
        else s
        for s in sightings
    ]


def _rejected(item: Item, url: str, reason: str) -> Rejected:
    """Without the item's number, guid and date, which may differ at each poll: it is kept once."""
    link = clean_url(printable(item.link))
    payload = json.dumps({"title": item.title, "text": "\n".join(item.bodies), "url": link})
    place = f"item {link or 'without a link'}"
    return Rejected(url, place, reason, payload.encode()[:MAX_KEPT_PAYLOAD_BYTES])


def _article(item: Item, names: tuple[str, ...], site: str) -> Article:
    if item.fault:
        raise BadRecord(item.fault)
    link = unquote(counted[1]) if (counted := _CLICK_COUNTER.match(item.link)) else item.link
    publisher = plain_line(item.publisher[:MAX_NAME_LENGTH])
    record = {
        "title": item.title,
        "url": link,
        "source": _source(item, link, publisher, site),
        # Blog software says "en" unless it is told otherwise, so the words decide that.
        "language": "" if language_code(item.language) == "en" else item.language,
    }
    # The summary will do if it holds a whole sentence; otherwise the content may.
    best: Article | None = None
    for body in item.bodies or ("",):
        try:
            article = read_article(record | {"text": body}, outlet_names=(publisher, *names))
        except BadRecord:
            continue
        if best is None or not best.lead or is_whole_sentence(article.lead):
            best = article
        if is_whole_sentence(best.lead):
            break
    if best is None:
        raise BadRecord("neither a title nor a text")
    return replace(best, published=_date(item))


def _source(item: Item, link: str, publisher: str, site: str) -> str:
    credited, linked, own = (outlet_of(u) for u in (item.publisher_url, link, site))
    if credited and not credited.endswith(_FEED_HOSTS):
        return credited
    is_own_link = linked == own or (publisher and linked.endswith(f".{own}"))
    if linked and not is_own_link and not linked.endswith(_FEED_HOSTS):
        return linked
    return publisher or own


def _carrier(article: Article) -> str:
    """Two outlets that credit one agency for a report have an article each."""
    host = outlet_of(article.url)
    return "" if host == article.source or host.endswith(_FEED_HOSTS) else host


def _date(item: Item) -> datetime | None:
    for text in item.dates:
        try:
            if date := parse_date(text):
                return date
        except AmbiguousDate:
            continue  # First sight is nearer the truth than the wrong month.
    return None
