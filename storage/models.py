"""Trained models, versioned in SQL."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from storage.tables.core import story_patterns
from storage.tables.models import event_model_versions, topic_models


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
