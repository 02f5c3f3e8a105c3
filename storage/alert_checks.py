"""Which stories the watches have yet to look at, and which of them could alert."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Connection, delete, exists, select

from storage.database import replace_rows
from storage.listing import Story
from storage.tables.core import articles, headlines, stories
from storage.tables.views import story_headlines
from storage.tables.watches import alert_checks, alerts, watches

Versions = dict[int, tuple[int, int]]  # story id -> its version, and its headline's revision

_story = stories.c


def changed(conn: Connection, since: datetime, limit: int) -> Versions:
    """Headlined stories with an article since then, whose articles or headline are unchecked."""
    checked = exists().where(
        alert_checks.c.story_id == _story.id,
        alert_checks.c.version == _story.version,
        alert_checks.c.revision == _story.revision,
    )
    query = select(_story.id, _story.version, _story.revision).where(
        _story.revision.is_not(None), _story.last_published_at >= since, ~checked
    )
    return {row.id: (row.version, row.revision) for row in conn.execute(query.limit(limit))}


def news_to(
    conn: Connection, watch_id: int, story_ids: Collection[int], start: datetime, end: datetime
) -> dict[int, Story]:
    """Those that would alert the watch if they matched.

    Such a story has an article between the two times. It got that article, or its first headline,
    after the watch was added. And neither it nor a story merged into it has alerted the watch.
    """
    reported = exists().where(
        articles.c.story_id == _story.id,
        ~articles.c.is_repeat,
        articles.c.published_at.between(start, end),
    )
    watch = conn.execute(select(watches).where(watches.c.id == watch_id)).one()
    grew = reported.where(articles.c.id > watch.after_article_id)
    had_headline = exists().where(
        headlines.c.story_id == _story.id, headlines.c.generated_at < watch.created_at
    )
    merged = stories.alias()
    alerted = exists().where(alerts.c.watch_id == watch_id)
    query = select(_story.id).where(
        _story.id.in_(story_ids),
        grew | (reported & ~had_headline),
        ~alerted.where(alerts.c.story_id == _story.id),
        ~alerted.where(alerts.c.story_id == merged.c.id, merged.c.merged_into == _story.id),
    )
    rows = conn.execute(select(story_headlines).where(story_headlines.c.story_id.in_(query)))
    return {row.story_id: Story(**row._asdict()) for row in rows}


def save(conn: Connection, seen: Versions, since: datetime) -> None:
    """Records the check, and forgets those of stories with no article since then."""
    rows = [{"story_id": s, "version": v, "revision": r} for s, (v, r) in seen.items()]
    replace_rows(conn, alert_checks, rows)
    recent = exists().where(_story.id == alert_checks.c.story_id, _story.last_published_at >= since)
    conn.execute(delete(alert_checks).where(~recent))
