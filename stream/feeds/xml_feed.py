"""RSS 0.9 to 2.0 and Atom."""

import html
import re
from collections import defaultdict
from functools import lru_cache

from lxml import etree

from stream.feeds.document import MAX_LISTED_ITEMS, FeedDocument, FeedError, Item, resolve
from stream.feeds.xml_tree import FAULT, Element

_XML = "{http://www.w3.org/XML/1998/namespace}"
_RDF_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
_NAMESPACES = (
    ("", re.compile(r"/2005/atom|/atom/ns|/rss/1\.0/?$|/rss2|/rdf/simple/0\.9|/rss/rss\.html")),
    ("content:", re.compile(r"/modules/content")),
    ("dc:", re.compile(r"purl\.org/dc/")),
    ("media:", re.compile(r"/mrss")),
    ("itunes:", re.compile(r"itunes\.com")),
    ("feedburner:", re.compile(r"/feedburner/")),
    ("news:", re.compile(r"bing\.com")),
)
_BODIES = (
    "description",
    "summary",
    "dc:description",
    "content:encoded",
    "content",
    "itunes:summary",
)
_DATES = ("pubdate", "published", "dc:date", "issued", "dc:issued", "dc:created", "date")
_EDIT_DATES = ("updated", "modified", "dc:modified")

Children = dict[str, list[Element]]


def read_xml_feed(root: Element, url: str) -> FeedDocument:
    top = _children(root)
    channel = top["channel"][0] if "channel" in top else root
    about = _children(channel)
    elements = [
        element
        for children in ([top] if channel is root else [about, top])
        for element in (*children.get("item", ()), *children.get("entry", ()))
    ]
    if len(elements) > MAX_LISTED_ITEMS:
        raise FeedError(f"the feed has more than {MAX_LISTED_ITEMS:,} items")
    site = resolve(url, _link(about, ""))
    # RSS has no rule for relative links, but they mean the site, even where a proxy serves it.
    base = url if _name(root.tag) == "feed" else site or url
    language = _first(about, "language", "dc:language") or root.get(f"{_XML}lang", "")
    items = tuple(_item(element, base, language) for element in elements)
    return FeedDocument(_first(about, "title", "dc:title"), site, items)


def _item(element: Element, base: str, language: str) -> Item:
    children = _children(element)
    guid = _first(children, "guid", "id") or element.get(_RDF_ABOUT, "")
    link = _first(children, "feedburner:origlink") or _link(children, base)
    denied = any(g.get("isPermaLink", "").lower() == "false" for g in children.get("guid", ()))
    if not link and not denied and guid.startswith(("http://", "https://")):
        link = guid
    publisher, publisher_url = _publisher(children)
    return Item(
        title=_first(children, "title", "dc:title"),
        bodies=_bodies(children),
        link=link,
        guid=guid,
        dates=tuple(_first(children, name) for name in _DATES + _EDIT_DATES if name in children),
        language=element.get(f"{_XML}lang") or _first(children, "dc:language") or language,
        publisher=publisher,
        publisher_url=publisher_url,
        fault=element.get(FAULT, ""),
    )


def _bodies(children: Children) -> tuple[str, ...]:
    bodies = [_first(children, name) for name in _BODIES if name in children]
    # A description in a media element is a caption, except in the Atom feeds of video sites.
    if not bodies and "id" in children and "media:group" in children:
        bodies = [_first(_children(children["media:group"][0]), "media:description")]
    return tuple(filter(None, bodies))


def _publisher(children: Children) -> tuple[str, str]:
    for source in children.get("source", ()):
        if len(source):  # Atom repeats the other feed's header.
            about = _children(source)
            return _first(about, "title"), _link(about, "")
        return _text(source), source.get("url", "").strip()
    return _first(children, "news:source"), ""


def _link(children: Children, base: str) -> str:
    for link in children.get("link", ()):
        address = (link.get("href") or link.text or "").strip()
        if address and link.get("rel", "alternate") == "alternate":
            for element in reversed([link, *link.iterancestors()]):
                base = resolve(base, element.get(f"{_XML}base", "")) or base
            return resolve(base, address.replace("&amp;", "&").replace("&#038;", "&"))
    return ""


def _first(children: Children, *names: str) -> str:
    for name in names:
        for element in children.get(name, ()):
            if text := _text(element):
                return text
    return ""


def _text(element: Element) -> str:
    if not len(element):
        return (element.text or "").strip()
    inner = "".join(etree.tostring(child, encoding="unicode") for child in element)
    inner = re.sub(r"(</?)\w+:", r"\1", inner)  # <xhtml:p> is <p>
    return (html.escape(element.text or "", quote=False) + inner).strip()


def _children(element: Element) -> Children:
    children: Children = defaultdict(list)
    for child in element.iterchildren(etree.Element):
        # Without a prefix it is the feed's own, whatever namespace the publisher made up.
        name = _name(child.tag)
        children[name if child.prefix else name.removeprefix("other:")].append(child)
    return children


@lru_cache(maxsize=1024)
def _name(tag: str) -> str:
    """The tag in lower case, with the usual prefix of its namespace."""
    namespace, _, name = tag.lower().rpartition("}")
    if not namespace:
        return name.removeprefix("atom:")
    return next((prefix for prefix, uri in _NAMESPACES if uri.search(namespace)), "other:") + name
