"""An HTTP response's body, read as a feed or found to be a web page."""

import re
from itertools import islice

from newstext.decoding import decode_text
from stream.feeds.document import FeedDocument, FeedError, resolve
from stream.feeds.json_feed import read_json_feed
from stream.feeds.tags import tag_attributes
from stream.feeds.xml_feed import read_xml_feed
from stream.feeds.xml_tree import feed_tree

_PAGE_HEAD_LENGTH = 500_000  # characters searched for links to feeds
_JUNK_LENGTH = 10_000  # characters of a server's warnings
_JSON_START = re.compile(r'\{\s*["}]')
_JSON_FEED_AFTER_JUNK = re.compile(r'\{\s*"version"\s*:\s*"https?:[\\/]+jsonfeed')
_FEED_TYPE = re.compile(r"(?:rss|atom|rdf)\+xml|feed\+json", re.I)
_FEED_PATH = re.compile(r"(?:/(?:feed|rss|atom)/?|(?:feed|rss|atom|index)\.xml|\.rss|\.atom)$")


class WebPage(FeedError):
    def __init__(self, feed_links: list[str]) -> None:
        super().__init__("the answer is an HTML page, not a feed")
        self.feed_links = feed_links


def parse_feed(body: bytes, url: str, charset: str | None = None) -> FeedDocument:
    text = decode_text(body, charset).lstrip("\ufeff \t\r\n")
    url = url.partition("?")[0]  # A token in the query must not reach an article's link.
    if _JSON_START.match(text):
        return read_json_feed(text, url)
    tree = feed_tree(text)
    document = None if tree is None else read_xml_feed(tree, url)
    if document and document.items:
        return document
    if tree is None and (feed := _JSON_FEED_AFTER_JUNK.search(text, 0, _JUNK_LENGTH)):
        return read_json_feed(text[feed.start() :], url)
    if re.search(r"<(?:!doctype html|html|head|body)\b", text[:_PAGE_HEAD_LENGTH], re.I):
        raise WebPage(_feed_links(text[:_PAGE_HEAD_LENGTH], url))
    if document:
        return document
    raise FeedError("the answer is not a feed" if text else "the answer is empty")


def _feed_links(page: str, url: str) -> list[str]:
    """The feeds that the page declares, with those of comments last; or else those it links to."""
    for _, base in islice(tag_attributes(page, "base"), 1):
        url = resolve(url, base.get("href", "")) or url
    links = [
        link
        for _, link in tag_attributes(page, "link")
        if "alternate" in link.get("rel", "").lower() and _FEED_TYPE.search(link.get("type", ""))
    ] or [link for _, link in tag_attributes(page, "a") if _FEED_PATH.search(link.get("href", ""))]
    links.sort(key=lambda link: "comment" in " ".join(link.values()).lower())
    return list(dict.fromkeys(resolve(url, link["href"]) for link in links if link.get("href")))
