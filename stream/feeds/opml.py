"""Lists of feeds. Most published ones are not well-formed XML, so they are read tag by tag."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import quoteattr

from newstext.decoding import decode_text
from newstext.errors import HeadwireError
from newstext.markup import plain_line
from stream.feeds.tags import tag_attributes

MAX_OPML_BYTES = 10_000_000


@dataclass(frozen=True, slots=True)
class Outline:
    line: int
    address: str  # as written, and "" if the entry has none
    title: str


def read_opml(path: str) -> list[Outline]:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_OPML_BYTES + 1)
    except OSError as error:
        raise HeadwireError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_OPML_BYTES:
        raise HeadwireError(f"{path} is larger than {MAX_OPML_BYTES:,} bytes.")
    text = decode_text(data)
    if "<opml" not in text.lower() and "<outline" not in text.lower():
        raise HeadwireError(f"{path} is not an OPML list of feeds.")
    return [
        Outline(
            line,
            outline.get("xmlurl") or outline.get("url", ""),
            plain_line(outline.get("title") or outline.get("text", "")),
        )
        for line, outline in tag_attributes(text, "outline")
        if "xmlurl" in outline or outline.get("type", "").lower() in ("rss", "atom")
    ]


def write_opml(feeds: Iterable[tuple[str, str]]) -> str:
    """`feeds` are pairs of address and title."""
    outlines = "".join(
        f'    <outline type="rss" text={quoteattr(title or url)} xmlUrl={quoteattr(url)}/>\n'
        for url, title in feeds
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n'
        f"  <head><title>Headwire feeds</title></head>\n  <body>\n{outlines}  </body>\n</opml>\n"
    )
