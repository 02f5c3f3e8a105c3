"""Headline jobs: at most one for each story, kept until its headline is stored."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, case, delete, func, select, update

from storage.database import chunks, upsert
from storage.tables.core import headline_jobs, stories

_job = headline_jobs.c


class Pace(NamedTuple):
    """Which jobs to take now. With neither limit, all of them."""

    due_by: datetime | None = None
    quiet_since: datetime | None = None  # an event time: skip stories with a later article

    @classmethod
    def live(cls) -> Self:
        return cls(due_by=datetime.now(UTC))


def queue(conn: Connection, delays: Mapping[int, timedelta]) -> None:
    """A job that is already pending is brought forward, never put off."""
    if not delays:
        return
    now = datetime.now(UTC)
    insert = upsert(conn, headline_jobs)
    sooner = case((insert.excluded.due_at < _job.due_at, insert.excluded.due_at), else_=_job.due_at)
    conn.execute(
        insert.on_conflict_do_update(index_elements=["story_id"], set_={"due_at": sooner}),
        [{"story_id": s, "due_at": now + delay} for s, delay in delays.items()],
    )


def available(
    conn: Connection, limit: int, claimed_before: datetime | None, pace: Pace
) -> list[int]:
    """Stories whose job nobody has claimed lately (with no time, at all), longest due first."""
    free: ColumnElement[bool] = _job.claimed_at.is_(None)
    if claimed_before:
        free |= _job.claimed_at < claimed_before
    query = select(_job.story_id).where(free)
    if pace.due_by:
        query = query.where(_job.due_at <= pace.due_by)
    if pace.quiet_since:
        last = select(stories.c.last_published_at).where(stories.c.id == _job.story_id)
        query = query.where(last.scalar_subquery() < pace.quiet_since)
    return list(conn.scalars(query.order_by(_job.due_at, _job.story_id).limit(limit)))


def claim(conn: Connection, story_ids: Collection[int]) -> None:
    """Keeps other workers off these jobs for a while. Doing a job twice is wasteful but safe."""
    for chunk in chunks(sorted(story_ids)):
        conn.execute(
            update(headline_jobs)
            .where(_job.story_id.in_(chunk))
            .values(claimed_at=datetime.now(UTC))
        )


def any_claimed(conn: Connection, before: datetime) -> bool:
    query = select(_job.story_id).where(_job.claimed_at < before).limit(1)
    return conn.execute(query).first() is not None


def release(conn: Connection, claimed_before: datetime) -> None:
    conn.execute(
        update(headline_jobs).where(_job.claimed_at < claimed_before).values(claimed_at=None)
    )


def due_times(conn: Connection, story_ids: Collection[int]) -> dict[int, datetime]:
    """When each story's job fell due, for those that still have one."""
    query = select(_job.story_id, _job.due_at).where(_job.story_id.in_(story_ids))
    return {row.story_id: row.due_at for row in conn.execute(query)}


def finish(conn: Connection, story_ids: Collection[int]) -> None:
    conn.execute(delete(headline_jobs).where(_job.story_id.in_(story_ids)))


def count(conn: Connection, due_by: datetime | None = None) -> int:
    query = select(func.count()).select_from(headline_jobs)
    return conn.execute(query.where(_job.due_at <= due_by) if due_by else query).scalar_one()
