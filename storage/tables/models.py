"""The tables of trained models."""

from sqlalchemy import JSON, Boolean, Column, Integer, LargeBinary, Table

from storage.tables.core import UtcTime, metadata

event_model_versions = Table(
    "event_model_versions",
    metadata,
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("trained_at", UtcTime, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("report", JSON, nullable=False),  # sizes, training time and held-out scores
    Column("events", JSON),  # the strongest events, for display
    Column("data", LargeBinary),  # null once too old to roll back to
)

topic_models = Table(
    "topic_models",
    metadata,
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("trained_at", UtcTime, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
