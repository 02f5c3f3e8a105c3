"""Start tags and their attributes, read from markup too broken for a parser."""

import html
import re
from collections.abc import Iterator

_ENTITY = re.compile(r"&#?\w{1,30};")
# A value ends at the quotation mark that another attribute, or the tag's end, follows:
# exporters leave quotation marks, ampersands and whole HTML tags unescaped inside values.
_ATTRIBUTE = re.compile(
    r"""([\w:-]{1,40})\s*+=\s*+(?:(["'])(.{0,4000}?)\2(?=\s*+(?:[\w:-]++\s*+=|/?>|/?\Z))"""
    r"""|([^\s"'<>]++))""",
    re.S,
)
_MAX_TAG_LENGTH = 10_000


def tag_attributes(markup: str, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The line and the attributes, named in lower case, of each tag called `name`."""
    markup = re.sub(r"<!--(?:(?!<!--|-->).)*+-->", _only_line_breaks, markup, flags=re.S)
    line = 1
    for number, piece in enumerate(re.split(rf"<{name}(?=\s)", markup, flags=re.I)):
        if number:
            yield line, _attributes(piece[:_MAX_TAG_LENGTH])
        line += piece.count("\n")


def _only_line_breaks(comment: re.Match[str]) -> str:
    return "\n" * comment[0].count("\n")


def _attributes(tag: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    position = 0
    while found := _ATTRIBUTE.search(tag, position):
        if ">" in tag[position : found.start()] and _is_closed(tag[position : found.start()]):
            break
        value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), found[3] or found[4] or "")
        attributes.setdefault(found[1].lower(), value.strip())
        position = found.end()
    return attributes


def _is_closed(gap: str) -> bool:
    """Whether the tag ends here, as opposed to HTML that was pasted into one of its values."""
    return not re.search(r"""["']\s*$""", gap)
