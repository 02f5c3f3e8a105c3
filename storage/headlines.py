"""Storing headlines, and the parses and patterns that they were made from."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, func, insert, select, update

from newstext.article import Article
from newstext.collection import Parse
from storage.database import chunks, replace_rows
from storage.stories import StoryState
from storage.tables.core import articles, headlines, parses, stories, story_patterns
from storage.tables.views import story_headlines


@dataclass(frozen=True, slots=True)
class Alternative:
    text: str
    method: str
    score: float
    rejected: str | None


@dataclass(frozen=True, slots=True)
class Headline:
    headline: str
    method: str
    model_version: int | None
    origin: str
    support: Sequence[int]  # article ids
    candidates: Sequence[Alternative]


def current(conn: Connection, story_ids: Sequence[int]) -> dict[int, str]:
    query = select(story_headlines).where(story_headlines.c.story_id.in_(story_ids))
    return {row.story_id: row.headline for row in conn.execute(query)}


def publish(conn: Connection, story_id: int, headline: Headline) -> None:
    """Adds the story's next revision and makes it the current one."""
    latest = select(func.max(headlines.c.revision)).where(headlines.c.story_id == story_id)
    revision = (conn.scalar(latest) or 0) + 1
    row = {"story_id": story_id, "revision": revision, "generated_at": datetime.now(UTC)}
    conn.execute(insert(headlines), row | asdict(headline))
    conn.execute(update(stories).where(stories.c.id == story_id).values(revision=revision))


def mark_headlined(conn: Connection, seen: Sequence[StoryState]) -> None:
    if seen:
        conn.execute(
            update(stories).where(stories.c.id == bindparam("key")),
            [
                {"key": s.id, "headlined_version": s.version, "headlined_count": s.article_count}
                for s in seen
            ],
        )


def load_parses(conn: Connection, by_id: Mapping[int, Article]) -> dict[int, Parse]:
    """The stored parses of these articles, except those that an edit has outdated."""
    return {
        row.article_id: Parse.from_bytes(zlib.decompress(row.data))
        for chunk in chunks(list(by_id))
        for row in conn.execute(select(parses).where(parses.c.article_id.in_(chunk)))
        if row.checksum == _checksum(by_id[row.article_id])
    }


def save_parses(conn: Connection, parsed: Mapping[int, tuple[Article, Parse]]) -> None:
    # Retention may have deleted an article while it was being parsed.
    kept = conn.scalars(select(articles.c.id).where(articles.c.id.in_(parsed))).all()
    rows = [
        {
            "article_id": key,
            "checksum": _checksum(parsed[key][0]),
            "data": zlib.compress(parsed[key][1].to_bytes()),
        }
        for key in kept
    ]
    replace_rows(conn, parses, rows)


def save_patterns(conn: Connection, by_story: Mapping[int, bytes]) -> None:
    now = datetime.now(UTC)
    rows = [{"story_id": key, "mined_at": now, "data": data} for key, data in by_story.items()]
    replace_rows(conn, story_patterns, rows)


def _checksum(article: Article) -> int:
    return zlib.crc32(f"{article.title}\n{article.lead}".encode())
