"""Keeping each story's row true to its articles."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, func, literal, select, update

from storage.database import chunks, upsert
from storage.tables.core import articles, headline_jobs, stories, story_patterns


class StoryState(NamedTuple):
    id: int
    version: int
    article_count: int
    revision: int | None
    headlined_version: int | None
    headlined_count: int | None


def states(conn: Connection, story_ids: Collection[int], at_least: int = 0) -> list[StoryState]:
    """Those of the stories that have this many articles, or a headline."""
    query = select(*stories.c[StoryState._fields]).where(
        (stories.c.article_count >= at_least) | stories.c.revision.is_not(None)
    )
    return [
        StoryState(*row)
        for chunk in chunks(sorted(story_ids))
        for row in conn.execute(query.where(stories.c.id.in_(chunk)).order_by(stories.c.id))
    ]


def recount(conn: Connection, story_ids: Collection[int]) -> None:
    """Creates or updates these stories from their articles, as a new version."""
    totals = {
        "article_count": func.sum(case((articles.c.is_repeat, 0), else_=1)),
        "source_count": func.count(func.nullif(articles.c.source, "").distinct()),
        "first_published_at": func.min(articles.c.published_at),
        "last_published_at": func.max(articles.c.published_at),
    }
    for chunk in chunks(sorted(story_ids)):
        insert = upsert(conn, stories).from_select(
            ["id", "version", *totals],
            select(articles.c.story_id, literal(1), *totals.values())
            .where(articles.c.story_id.in_(chunk))
            .group_by(articles.c.story_id),
        )
        changed = {name: insert.excluded[name] for name in totals}
        conn.execute(
            insert.on_conflict_do_update(
                index_elements=["id"], set_={"version": stories.c.version + 1, **changed}
            )
        )


def merge(conn: Connection, survivors: Mapping[int, int]) -> None:
    """Hands everything that pointed at each dead story to its survivor."""
    if not survivors:
        return
    pairs = [{"dead": dead, "survivor": survivor} for dead, survivor in survivors.items()]
    dead, survivor = (bindparam(name, type_=stories.c.id.type) for name in ("dead", "survivor"))
    story = stories.c
    for statement in (
        update(articles).where(articles.c.story_id == dead).values(story_id=survivor),
        update(stories).where(story.merged_into == dead).values(merged_into=survivor),
        update(stories)
        .where(story.predecessor_id == dead)
        .values(predecessor_id=func.nullif(survivor, story.id)),
        update(stories)
        .where(story.id == dead)
        .values(merged_into=survivor, article_count=0, source_count=0, predecessor_id=None),
    ):
        conn.execute(statement, pairs)
    withdraw(conn, survivors)


def withdraw(conn: Connection, story_ids: Collection[int]) -> None:
    """Takes down the stories' headlines. Their history stays."""
    for chunk in chunks(sorted(story_ids)):
        conn.execute(
            update(stories)
            .where(stories.c.id.in_(chunk))
            .values(revision=None, headlined_count=None)
        )
        for table in headline_jobs, story_patterns:
            conn.execute(delete(table).where(table.c.story_id.in_(chunk)))


def link(conn: Connection, predecessors: Mapping[int, int]) -> None:
    if predecessors:
        conn.execute(
            update(stories).where(stories.c.id == bindparam("later")),
            [{"later": later, "predecessor_id": before} for later, before in predecessors.items()],
        )
