"""A tree from a feed's XML, well-formed or not.

Everything before the root element is dropped, the DOCTYPE with it, so no entity is ever defined,
expanded or fetched. Broken XML is repaired before lxml sees it, because lxml's own recovery drops
characters; and item by item, so that one broken item cannot swallow the next.
"""

import html
import html.entities
import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from stream.feeds.document import MAX_LISTED_ITEMS, FeedError

Element: TypeAlias = etree._Element

MAX_TAGS = 300_000  # A tree costs a hundred times the bytes of an empty element.
FAULT = "headwire-fault"  # the attribute of an item that could not be read

_ROOT = re.compile(r"<(?:\w{1,20}:)?(?:rss|feed|RDF)(?:\s[^<>]*+)?>")
_CDATA = r"<!\[CDATA\[(?:(?!<!\[CDATA\[|\]\]>).)*+\]\]>"
_ITEM_EDGE = re.compile(
    rf"{_CDATA}|<!--(?:(?!<!--|-->).)*+-->|<(/?)(?:atom:)?(item|entry)(?:\s[^<>]*+)?(?<!/)>", re.S
)
_TEXT_ELEMENT = re.compile(
    rf"{_CDATA}|(<(title|description|summary|content|content:encoded)(?:\s[^<>]*+)?(?<!/)>)"
    rf"((?:[^<]++|{_CDATA}|(?!</?\2[\s>])<)*+)(?=</\2\s*>)",
    re.S,
)
_AMPERSAND = re.compile(rf"({_CDATA})|&(?:#?\w{{1,30}};)?|<(?![\w/?!])", re.S)
_START_TAG = re.compile(rf"{_CDATA}|<(?:\w++:)?(\w++)[^<>]*+(?<!/)>", re.S)
_END_TAG = re.compile(r"</(?:\w++:)?(\w++)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def feed_tree(text: str) -> Element | None:
    """None if the text is not a feed."""
    root = _ROOT.search(text)
    if root is None:
        return None
    if text.count("<") > MAX_TAGS:
        raise FeedError(f"the feed has more than {MAX_TAGS:,} tags")
    text = text[root.start() :]
    try:
        return _parse(text, recover=False)
    except etree.XMLSyntaxError:
        return _repaired_tree(_NOT_XML.sub("", text), _NOT_XML.sub("", root[0]))


def _parse(text: str, recover: bool) -> Element:
    # Without `huge_tree`, libxml2 stops at 256 levels of nesting.
    parser = etree.XMLParser(
        recover=recover, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(text.encode(errors="replace"), parser)


def _repaired_tree(text: str, root_tag: str) -> Element:
    items = list(_item_spans(text))
    tree = _recovered(text[: items[0][0]] if items else text)
    if tree is None or len(items) > MAX_LISTED_ITEMS or (not items and not _is_closed(text)):
        raise FeedError("the feed's XML is broken beyond repair, or cut short")
    for start, end, complete in items:
        piece = _recovered(root_tag + text[start:end]) if complete else None
        if piece is not None and len(piece):
            tree.append(piece[0])
        else:
            broken = etree.SubElement(tree, "item", {FAULT: "the item is cut short or broken"})
            etree.SubElement(broken, "description").text = text[start:end]
    return tree


def _is_closed(text: str) -> bool:
    return re.search(r"</(?:\w+:)?(?:rss|feed|RDF)>", text) is not None


def _item_spans(text: str) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each item, and whether it is all there."""
    start = None
    for edge in _ITEM_EDGE.finditer(text):
        if edge[2]:
            if start is not None:
                yield start, edge.end() if edge[1] else edge.start(), True
            start = None if edge[1] else edge.start()
    if start is not None:
        yield start, len(text), _is_closed(text[start:])


def _recovered(text: str) -> Element | None:
    text = _TEXT_ELEMENT.sub(_with_markup_escaped, _AMPERSAND.sub(_escaped, text))
    closed = {"rss", "feed", "RDF", "channel", "item", "entry", *_END_TAG.findall(text)}
    text = _START_TAG.sub(lambda tag: _closed_if_empty(tag, closed), text)
    try:
        return _parse(text, recover=True)
    except etree.XMLSyntaxError:
        return None


def _closed_if_empty(tag: re.Match[str], closed: set[str]) -> str:
    """An element that is never closed, as <enclosure url="...">, would hide all that follows."""
    return f"{tag[0][:-1]}/>" if tag[1] and tag[1] not in closed else tag[0]


def _escaped(found: re.Match[str]) -> str:
    if found[1]:
        return found[1]
    is_known = found[0][1:] in html.entities.html5 or found[0].startswith("&#")
    return html.escape(_NOT_XML.sub("", html.unescape(found[0])) if is_known else found[0])


def _with_markup_escaped(element: re.Match[str]) -> str:
    """HTML that was pasted into a text element becomes that element's text."""
    if not element[1] or "<![CDATA[" in element[3]:
        return element[0]
    return element[1] + element[3].replace("<", "&lt;").replace(">", "&gt;")
