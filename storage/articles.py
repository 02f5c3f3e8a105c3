"""Storing articles and reading them back."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, insert, select, update

from newstext.article import Article
from storage.database import chunks
from storage.tables.core import articles

if TYPE_CHECKING:
    from clustering.changes import Placement


class StoredArticle(NamedTuple):
    id: int
    story_id: int | None
    article: Article


def find(conn: Connection, identities: Sequence[bytes]) -> dict[bytes, StoredArticle]:
    return {
        row.identity: _stored(row)
        for chunk in chunks(identities)
        for row in conn.execute(select(articles).where(articles.c.identity.in_(chunk)))
    }


def add(conn: Connection, new: Sequence[tuple[bytes, Article, "Placement"]]) -> None:
    rows = [
        {
            "id": placed.article_id,
            "identity": identity,
            "external_id": article.external_id,
            "story_id": placed.story_id,
            "source": article.source,
            "published_at": article.published or datetime.fromtimestamp(placed.time, UTC),
            "copy_of": placed.copy_of,
            "is_repeat": placed.repeat,
            **wording(article),
        }
        for identity, article, placed in new
    ]
    if rows:
        # RETURNING makes SQLAlchemy send many rows in each statement, which halves indexing.
        conn.execute(insert(articles).returning(articles.c.id), rows)


def wording(article: Article) -> dict[str, str | None]:
    """The columns that an edit may change."""
    return {
        "url": article.url,
        "title": article.title,
        "lead": article.lead,
        "language": article.language,
        "text": None if article.text == article.lead else article.text,
    }


def edit(conn: Connection, edits: Mapping[int, Article]) -> None:
    _update(conn, [{"key": key, **wording(article)} for key, article in edits.items()])


def move(conn: Connection, story_by_article: Mapping[int, int]) -> None:
    _update(conn, [{"key": key, "story_id": story} for key, story in story_by_article.items()])


def stories_of(conn: Connection, article_ids: Sequence[int]) -> set[int]:
    return {
        story_id
        for chunk in chunks(article_ids)
        for story_id in conn.scalars(select(articles.c.story_id).where(articles.c.id.in_(chunk)))
        if story_id is not None
    }


def first_and_latest(
    conn: Connection, story_id: int, first: int, latest: int
) -> list[StoredArticle]:
    """A story's distinct articles, oldest first; of a large story, only its two ends."""
    query = select(articles).where(articles.c.story_id == story_id, ~articles.c.is_repeat)
    time, key = articles.c.published_at, articles.c.id
    rows = list(conn.execute(query.order_by(time.desc(), key.desc()).limit(latest)))[::-1]
    if len(rows) == latest:
        seen = {row.id for row in rows}
        start = conn.execute(query.order_by(time, key).limit(first))
        rows[:0] = [row for row in start if row.id not in seen]
    return [_stored(row) for row in rows]


def recent(conn: Connection, limit: int) -> Iterator[Article]:
    """The latest distinct articles, newest first."""
    query = select(articles).where(~articles.c.is_repeat).order_by(articles.c.id.desc())
    for row in conn.execute(query.limit(limit).execution_options(yield_per=2_000)):
        yield _stored(row).article


def any_outside(conn: Connection, domain: str) -> bool:
    """Whether any article links elsewhere than to a host under this domain."""
    other = select(articles.c.id).where(articles.c.url.not_like(f"https://%.{domain}/%"))
    return conn.scalar(other.limit(1)) is not None


def _update(conn: Connection, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        conn.execute(update(articles).where(articles.c.id == bindparam("key")), rows)


def _stored(row: Row[*tuple[Any, ...]]) -> StoredArticle:
    key, _, external_id, story_id, source, url, title, lead, language, published, *_, text = row
    body = lead if text is None else text
    article = Article(title, body, lead, source, url, published, language, external_id)
    return StoredArticle(key, story_id, article)
