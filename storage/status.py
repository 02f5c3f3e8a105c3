"""The figures that an operator watches. None of these queries grows with the archive."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, func, select

from storage import alerts, feeds, inbox, jobs, models, quarantine
from storage.tables.core import headline_jobs, stories, window_members
from storage.tables.feeds import feeds as feed_table
from storage.tables.models import event_model_versions
from storage.windows import LIVE


@dataclass(frozen=True, slots=True)
class ModelStatus:
    version: int
    trained_at: datetime
    size_bytes: int
    training_seconds: float


@dataclass(frozen=True, slots=True)
class Status:
    feeds: int
    failing_feeds: int
    inbox: int
    jobs: int
    oldest_job_due_at: datetime | None
    live_stories: int
    quarantined: int
    model: ModelStatus | None
    untrained_since: datetime | None
    pending_alerts: int
    oldest_alert_at: datetime | None


def read_status(conn: Connection) -> Status:
    pending_alerts, oldest_alert_at = alerts.backlog(conn)
    failing = select(func.count()).where(feed_table.c.failures > 0)
    return Status(
        feeds=feeds.count(conn),
        failing_feeds=conn.execute(failing).scalar_one(),
        inbox=inbox.count(conn),
        jobs=jobs.count(conn),
        oldest_job_due_at=conn.scalar(select(func.min(headline_jobs.c.due_at))),
        live_stories=_live_stories(conn),
        quarantined=quarantine.count(conn),
        model=_active_model(conn),
        untrained_since=models.untrained_since(conn),
        pending_alerts=pending_alerts,
        oldest_alert_at=oldest_alert_at,
    )


def _live_stories(conn: Connection) -> int:
    member = window_members.c
    start = conn.scalar(select(func.min(member.time)).where(member.window_name == LIVE))
    if start is None:
        return 0
    live = select(func.count()).where(
        stories.c.last_published_at >= datetime.fromtimestamp(start, UTC),
        stories.c.article_count > 0,
    )
    return conn.execute(live).scalar_one()


def _active_model(conn: Connection) -> ModelStatus | None:
    model = event_model_versions.c
    query = select(model.version, model.trained_at, func.length(model.data), model.report)
    if row := conn.execute(query.where(model.active)).first():
        version, trained_at, size, report = row
        return ModelStatus(version, trained_at, size, models.Report(**report).seconds)
    return None
