"""Trained models, versioned in SQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, null, select, update

from newstext.errors import HeadwireError
from storage.tables.core import stories, story_patterns
from storage.tables.models import event_model_versions, topic_models

KEPT_MODELS = 5  # of those promoted, to roll back to; the active and the newest are kept too
NO_MODEL = "there is no trained model yet: see `headwire train`"


@dataclass(frozen=True, slots=True)
class Report:
    stories: int = 0  # trained on
    held_out: int = 0
    patterns: int = 0
    events: int = 0
    seconds: float = 0.0
    score: float | None = None  # the log-likelihood of a held-out group
    rival_score: float | None = None  # the same for the model that was in service
    promoted: bool = False


@dataclass(frozen=True, slots=True)
class ModelVersion:
    version: int
    trained_at: datetime
    active: bool
    kept: bool  # whether it can still be put in service
    report: Report

    @property
    def state(self) -> str:
        if self.active:
            return "in service"
        state = "replaced" if self.report.promoted else "not promoted"
        return state if self.kept else f"{state}, deleted"


class Versions(NamedTuple):
    events: int | None
    topics: int | None


def active_versions(conn: Connection) -> Versions:
    model = event_model_versions.c
    return Versions(
        conn.scalar(select(model.version).where(model.active)),
        conn.scalar(select(func.max(topic_models.c.version))),
    )


def event_model_data(conn: Connection, version: int) -> bytes:
    model = event_model_versions.c
    return bytes(conn.execute(select(model.data).where(model.version == version)).scalar_one())


def topic_model_data(conn: Connection, version: int) -> bytes:
    model = topic_models.c
    return bytes(conn.execute(select(model.data).where(model.version == version)).scalar_one())


def untrained_since(conn: Connection) -> datetime | None:
    """If stories came after the last training: its time, or the first story's if there was none."""
    trained: datetime | None = conn.scalar(select(func.max(event_model_versions.c.trained_at)))
    mined = story_patterns.c.mined_at
    if trained is None:
        first: datetime | None = conn.scalar(select(func.min(mined)))
        return first
    return trained if conn.scalar(select(mined).where(mined > trained).limit(1)) else None


def recent_patterns(conn: Connection, limit: int) -> dict[int, bytes]:
    """The pattern groups of the latest stories that have a headline, oldest first."""
    query = (
        select(story_patterns.c.story_id, story_patterns.c.data)
        .join(stories)
        .where(stories.c.merged_into.is_(None), func.length(story_patterns.c.data) > 0)
        .order_by(story_patterns.c.story_id.desc())
        .limit(limit)
    )
    return {story: bytes(data) for story, data in reversed(conn.execute(query).all())}


def history(conn: Connection) -> list[ModelVersion]:
    """Oldest first."""
    model = event_model_versions.c
    query = select(
        model.version, model.trained_at, model.active, model.data.is_not(None), model.report
    )
    return [
        ModelVersion(version, trained_at, active, kept, Report(**report))
        for version, trained_at, active, kept, report in conn.execute(query.order_by(model.version))
    ]


def strongest_events(conn: Connection) -> list[dict[str, Any]] | None:
    """The active model's `heady.model.Event`s as JSON, or None if there is no model."""
    model = event_model_versions.c
    events: list[dict[str, Any]] | None = conn.scalar(select(model.events).where(model.active))
    return events


def add_event_model(
    conn: Connection, data: bytes, events: Sequence[object], report: Report, trained_at: datetime
) -> int:
    model = event_model_versions.c
    version = (conn.scalar(select(func.max(model.version))) or 0) + 1
    row = {"version": version, "trained_at": trained_at, "active": False, "data": data}
    conn.execute(insert(event_model_versions), row | {"report": report, "events": events})
    if report.promoted:
        _activate(conn, version)
    versions = history(conn)
    kept = [known.version for known in versions if known.report.promoted][-KEPT_MODELS:]
    conn.execute(
        update(event_model_versions)
        .where(model.data.is_not(None), ~model.active, model.version.not_in([*kept, version]))
        .values(data=None, events=null())
    )
    return version


def replace_topic_model(conn: Connection, data: bytes, trained_at: datetime) -> None:
    version = (active_versions(conn).topics or 0) + 1
    conn.execute(delete(topic_models))
    conn.execute(insert(topic_models), {"version": version, "trained_at": trained_at, "data": data})


def roll_back(conn: Connection, version: int | None = None) -> int:
    """Puts that version in service; by default the one that was promoted before the active one."""
    versions = history(conn)
    if not versions:
        raise HeadwireError(NO_MODEL)
    kept = [known.version for known in versions if known.kept]
    if version is None:
        active = active_versions(conn).events or 0
        earlier = [
            v.version for v in versions if v.kept and v.report.promoted and v.version < active
        ]
        if not earlier:
            raise HeadwireError(f"no model from before version {active} is kept to go back to")
        version = earlier[-1]
    elif version not in kept:
        raise HeadwireError(
            f"version {version} is not kept; choose from {', '.join(map(str, kept))}"
        )
    _activate(conn, version)
    return version


def _activate(conn: Connection, version: int) -> None:
    model = event_model_versions.c
    conn.execute(update(event_model_versions).where(model.active).values(active=False))
    conn.execute(update(event_model_versions).where(model.version == version).values(active=True))
