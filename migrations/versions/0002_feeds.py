"""Feeds, and what the poller remembers of their items."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "feeds",
        sa.Column("id", ID, primary_key=True),
        sa.Column("url", sa.Text, nullable=False, unique=True),
        sa.Column("added_as", sa.Text, nullable=False),
        sa.Column("is_typed", sa.Boolean, nullable=False),
        sa.Column("headers", sa.JSON, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("added_at", TIME, nullable=False),
        sa.Column("next_poll_at", TIME, nullable=False),
        sa.Column("interval", sa.Double, nullable=False),
        sa.Column("etag", sa.Text, nullable=False),
        sa.Column("last_modified", sa.Text, nullable=False),
        sa.Column("body_digest", sa.Text, nullable=False),
        sa.Column("is_slow", sa.Boolean, nullable=False),
        sa.Column("polled_at", TIME),
        sa.Column("succeeded_at", TIME),
        sa.Column("read_at", TIME),
        sa.Column("last_article_at", TIME),
        sa.Column("paused_until", TIME),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("failing_since", TIME),
        sa.Column("error", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("feeds_by_next_poll", "feeds", ["next_poll_at"])
    op.create_table(
        "feed_items",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("feed_id", ID, nullable=False),
        sa.Column("guid", sa.Text, nullable=False),
        sa.Column("link", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("slug", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("lead", sa.Text, nullable=False),
        sa.Column("stated_at", TIME),
        sa.Column("published_at", TIME, nullable=False),
        sa.Column("seen_at", TIME, nullable=False),
        sa.Column("versions", sa.JSON, nullable=False),
        sa.Column("is_sent", sa.Boolean, nullable=False),
    )
    for mark in ("guid", "link", "name"):
        op.create_index(f"feed_items_by_{mark}", "feed_items", [mark])
    op.create_index("feed_items_by_feed", "feed_items", ["feed_id", "seen_at"])
