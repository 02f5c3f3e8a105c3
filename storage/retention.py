"""Deleting old articles. Headlines, their history and their stories' counts stay."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from storage.tables.core import (
    articles,
    headline_jobs,
    headlines,
    quarantine,
    stories,
    window_members,
)


def expired(conn: Connection, before: datetime, limit: int) -> list[int]:
    """The oldest articles that may go. Finding them can take a while, so it needs no write lock."""
    query = select(articles.c.id).where(_may_go(before)).order_by(articles.c.published_at)
    return list(conn.scalars(query.limit(limit)))


def delete_articles(conn: Connection, ids: Sequence[int], before: datetime) -> int:
    """Deletes those that still may go, each with the rest of its story.

    Half a story would be recounted, and could lose its headline, if one of its articles changed.
    """
    chosen = articles.c.id.in_(ids)
    found = set(conn.scalars(select(articles.c.story_id).where(chosen, _may_go(before))))
    story_ids = sorted(found - {None})
    deleted = conn.execute(delete(articles).where(articles.c.story_id.in_(story_ids))).rowcount
    deleted += conn.execute(delete(articles).where(chosen, articles.c.story_id.is_(None))).rowcount
    return deleted + _delete_never_headlined(conn, story_ids)


def old_quarantine(conn: Connection, before: datetime, limit: int) -> list[int]:
    first = select(quarantine.c.id, quarantine.c.seen_at).order_by(quarantine.c.id).limit(limit)
    return [row.id for row in conn.execute(first) if row.seen_at < before]


def _may_go(before: datetime) -> ColumnElement[bool]:
    sibling = articles.alias()
    story_id = articles.c.story_id
    in_window = exists().where(
        sibling.c.story_id == story_id, window_members.c.article_id == sibling.c.id
    )
    return (
        (articles.c.published_at < before)
        & ~exists().where(stories.c.id == story_id, stories.c.last_published_at >= before)
        & ~exists().where(headline_jobs.c.story_id == story_id)
        & ~in_window
    )


def _delete_never_headlined(conn: Connection, story_ids: Sequence[int]) -> int:
    """A story goes with its redirects, unless any of them ever had a headline."""
    story = stories.c
    family = story.id.in_(story_ids) | story.merged_into.in_(story_ids)
    headlined = exists().where(headlines.c.story_id == story.id)
    kept = conn.scalars(select(func.coalesce(story.merged_into, story.id)).where(family, headlined))
    gone = sorted(set(story_ids).difference(kept))
    conn.execute(update(stories).where(story.predecessor_id.in_(gone)).values(predecessor_id=None))
    return conn.execute(
        delete(stories).where(story.id.in_(gone) | story.merged_into.in_(gone))
    ).rowcount
