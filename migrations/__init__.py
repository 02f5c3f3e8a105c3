"""Alembic revisions, applied when a database is opened."""
