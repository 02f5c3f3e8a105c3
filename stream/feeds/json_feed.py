"""JSON Feed 1 and 1.1."""

import html

from newstext.records import BadRecord, decode_record
from stream.feeds.document import MAX_LISTED_ITEMS, FeedDocument, FeedError, Item, resolve


def read_json_feed(text: str, url: str) -> FeedDocument:
    data = text.encode(errors="replace")
    try:
        feed = decode_record(data, len(data))
    except BadRecord as error:
        raise FeedError(f"the answer is {error}") from None
    if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
        raise FeedError("the answer is JSON, but not a JSON Feed")
    if len(feed["items"]) > MAX_LISTED_ITEMS:
        raise FeedError(f"the feed has more than {MAX_LISTED_ITEMS:,} items")
    site = resolve(url, _string(feed, "home_page_url"))
    items = tuple(_item(item, site or url, _string(feed, "language")) for item in feed["items"])
    return FeedDocument(_string(feed, "title"), site, items)


def _item(item: object, base: str, language: str) -> Item:
    if not isinstance(item, dict):
        return Item(fault="the item is not a JSON object")
    bodies = (
        _string(item, "summary"),
        _string(item, "content_html"),
        html.escape(_string(item, "content_text"), quote=False),
    )
    return Item(
        title=_string(item, "title"),
        bodies=tuple(filter(None, bodies)),
        link=resolve(base, _string(item, "url") or _string(item, "external_url")),
        guid=_string(item, "id"),
        dates=(_string(item, "date_published"), _string(item, "date_modified")),
        language=_string(item, "language") or language,
    )


def _string(record: dict[str, object], key: str) -> str:
    value = record.get(key)
    return str(value).strip() if type(value) in (str, int, float) else ""
