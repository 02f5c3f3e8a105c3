"""A story's articles and their parses, as every headline method takes them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import orjson

from newstext.article import Article
from newstext.sentence import Sentence, Word


@dataclass(frozen=True, slots=True)
class Parse:
    """An article's title, put in sentence case, and its lead. Either may be empty."""

    title: Sentence
    lead: Sentence

    def to_bytes(self) -> bytes:
        return orjson.dumps([[word[1:] for word in s.words] for s in (self.title, self.lead)])

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        title, lead = (
            Sentence(tuple(Word(i, *fields) for i, fields in enumerate(words)))
            for words in orjson.loads(data)
        )
        return cls(title, lead)


@dataclass(frozen=True, slots=True)
class Collection:
    articles: tuple[Article, ...]  # oldest first
    parses: Mapping[int, Parse]  # by place in `articles`; of a large story, only a sample
