"""JSON Lines, and JSON documents: an array, or one value after another."""

import json
import re
from collections.abc import Iterable, Iterator

from newstext.article import Rejected
from newstext.records import MAX_KEPT_PAYLOAD_BYTES, BadRecord, decode_record
from stream.files.entry import LIST_KEYS, Entry

_BETWEEN_VALUES = re.compile(r"[\s,\]}\x1a\x1e\ufeff]*")
_WRAPPER = re.compile(rf'\s*\{{[^\[]{{0,2000}}?"(?:{"|".join(LIST_KEYS)})"\s*:\s*\[')
_NEXT_ON_THE_LINE = re.compile(r"(?<=\})\s*,\s*(?=\{)")


def line_entries(pieces: Iterable[bytes], origin: str, limit: int) -> Iterator[Entry | Rejected]:
    """`pieces` are lines; one longer than `limit` comes in several pieces."""
    number, continued = 0, False
    for line in pieces:
        is_rest, continued = continued, not line.endswith(b"\n")
        if is_rest:
            continue
        number += 1
        if not line.strip(b" \t\r\n\x1a\xef\xbb\xbf"):
            continue
        try:
            yield Entry(origin, f"line {number}", decode_record(line, limit - 1))
        except BadRecord as error:
            yield Rejected(origin, f"line {number}", str(error), line[:MAX_KEPT_PAYLOAD_BYTES])


def document_entries(text: str, origin: str) -> Iterator[Entry | Rejected]:
    """Reads value by value, so that a broken or cut-off one costs no other."""
    decoder = json.JSONDecoder(strict=False)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    position = number = 0
    while (position := _skip(text, position)) < len(text):
        if text[position] == "[":
            position += 1
            continue
        number += 1
        start = position
        try:
            record, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            if (wrapper := _WRAPPER.match(text)) and start < wrapper.end():
                position, number = wrapper.end(), 0  # The fault is in one of the items of its list.
                continue
            position = _next_value(text, start)
            payload = text[start:position][:MAX_KEPT_PAYLOAD_BYTES].encode(errors="replace")
            reason = f"not JSON: {getattr(error, 'msg', 'nested too deeply or too long')}"
            yield Rejected(origin, f"item {number}", reason, payload)
        else:
            yield Entry(origin, f"item {number}", record)


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position


def _next_value(text: str, start: int) -> int:
    """Where the next object begins: as far indented as this one, or after it on its line."""
    indent = re.search(r"(?:^|\n)\[?([ \t]*)\Z", text[max(0, start - 80) : start])
    following = None
    if indent:
        following = re.compile(rf"\n{indent[1]} ?(?=\{{)").search(text, start)
    following = following or _NEXT_ON_THE_LINE.search(text, start + 1)
    return following.end() if following else len(text)
