"""JSON Feed 1 and 1.1, and RSS written as JSON."""

import html

from newstext.records import BadRecord, decode_record, look_up
from stream.feeds.document import MAX_LISTED_ITEMS, FeedDocument, FeedError, Item, resolve


def read_json_feed(text: str, url: str) -> FeedDocument:
    data = text.encode(errors="replace")
    try:
        feed = decode_record(data, len(data))
    except BadRecord as error:
        raise FeedError(f"the answer is {error}") from None
    feed = look_up(feed, "rss.channel") or feed
    listed = look_up(feed, "item") or look_up(feed, "items")
    if not isinstance(listed, list):
        raise FeedError("the answer is JSON, but not a JSON Feed")
    if len(listed) > MAX_LISTED_ITEMS:
        raise FeedError(f"the feed has more than {MAX_LISTED_ITEMS:,} items")
    site = resolve(url, _first(feed, "home_page_url", "link"))
    items = tuple(_item(item, site or url, _first(feed, "language")) for item in listed)
    return FeedDocument(_first(feed, "title"), site, items)


def _item(item: object, base: str, language: str) -> Item:
    if not isinstance(item, dict):
        return Item(fault="the item is not a JSON object")
    bodies = (
        _first(item, "summary", "description"),
        _first(item, "content_html"),
        html.escape(_first(item, "content_text"), quote=False),
    )
    guid = _first(item, "id", "guid")
    link = _first(item, "url", "external_url", "link")
    return Item(
        title=_first(item, "title"),
        bodies=tuple(filter(None, bodies)),
        link=resolve(base, link) or (guid if guid.startswith(("http://", "https://")) else ""),
        guid=guid,
        dates=(_first(item, "date_published", "pubDate"), _first(item, "date_modified")),
        language=_first(item, "language") or language,
    )


def _first(record: object, *keys: str) -> str:
    values = (look_up(record, key) for key in keys)
    return next((str(v).strip() for v in values if type(v) in (str, int, float) and v != ""), "")
