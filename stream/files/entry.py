"""One record of a file, and where it stands."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from newstext.article import Rejected
from newstext.records import MAX_KEPT_PAYLOAD_BYTES, look_up

LIST_KEYS = ("articles", "items", "results", "data", "entries", "records")


class Entry(NamedTuple):
    origin: str
    place: str
    record: Any

    def rejected(self, reason: str) -> Rejected:
        try:
            payload = json.dumps(self.record).encode()
        except RecursionError:
            payload = b""
        return Rejected(self.origin, self.place, reason, payload[:MAX_KEPT_PAYLOAD_BYTES])

    def has(self, path: str) -> bool:
        """Whether the key, or the first step of a dotted path, is there, even as null."""
        return path in self.record or path.partition(".")[0] in self.record

    def members(self, key: str) -> list["Entry"]:
        return [
            Entry(self.origin, f"{self.place}, article {number}", member)
            for number, member in enumerate(self.record[key], 1)
        ]

    def unwrapped(self, fields: Mapping[str, str]) -> list["Entry"]:
        """The articles of an export such as {"status": "ok", "articles": [...]}, or else itself."""
        record = self.record
        if isinstance(record, dict) and not any(
            look_up(record, fields.get(name, name)) for name in ("title", "text")
        ):
            for key in LIST_KEYS:
                if isinstance(record.get(key), list):
                    return self.members(key)
        return [self]
