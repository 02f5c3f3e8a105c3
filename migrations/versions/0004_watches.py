"""Watchlists and the outbox of their alerts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "watches",
        sa.Column("id", ID, primary_key=True),
        sa.Column("name", sa.Text(), nullable=False, unique=True),
        sa.Column("query", sa.Text(), nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("after_article_id", ID, nullable=False),
        sa.Column("service", sa.Text()),
        sa.Column("address", sa.Text()),
        sa.Column("secret", sa.Text()),
        sa.Column("page_url", sa.Text()),
        sa.Column("last_error", sa.Text()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "alerts",
        sa.Column(
            "watch_id", ID, sa.ForeignKey("watches.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column(
            "story_id", ID, sa.ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due_at", TIME),
        sa.Column("payload", sa.LargeBinary()),
    )
    op.create_index("alerts_by_story", "alerts", ["story_id"])
    op.create_index("alerts_by_due_time", "alerts", ["due_at"])
    op.create_table(
        "alert_checks",
        sa.Column(
            "story_id", ID, sa.ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
    )
