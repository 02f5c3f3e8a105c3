"""Topic models."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import orjson

from newstext.article import Article

MIN_DOCUMENTS = 4
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")


@dataclass(frozen=True)
class TopicModel:
    names: frozenset[str]

    def to_bytes(self) -> bytes:
        return orjson.dumps(sorted(self.names))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(frozenset(orjson.loads(data)))


def discover_topics(articles: Iterable[Article]) -> TopicModel:
    counts = Counter(name for article in articles for name in set(NAME.findall(article.text)))
    return TopicModel(frozenset(name for name, n in counts.items() if n >= MIN_DOCUMENTS))
