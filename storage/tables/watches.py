"""The tables of watchlists and their alerts."""

from sqlalchemy import Column, ForeignKey, Index, Integer, LargeBinary, Table, Text

from storage.tables.core import Id, UtcTime, metadata

watches = Table(
    "watches",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("query", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("after_article_id", Id, nullable=False),  # the last one stored before it was added
    Column("service", Text),  # "webhook", or Apprise's name for it; null without a destination
    Column("address", Text),  # may hold credentials
    Column("secret", Text),  # signs a webhook
    Column("page_url", Text),  # where readers reach the web page
    Column("last_error", Text),  # null again after a delivery
    sqlite_autoincrement=True,
)

# The outbox. A settled row stays while its story can still grow, so that it alerts only once.
alerts = Table(
    "alerts",
    metadata,
    Column("watch_id", Id, ForeignKey("watches.id", ondelete="CASCADE"), primary_key=True),
    Column("story_id", Id, ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True),
    Column("created_at", UtcTime, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("due_at", UtcTime),  # null once delivered or abandoned
    Column("payload", LargeBinary),  # likewise
    Index("alerts_by_story", "story_id"),
    Index("alerts_by_due_time", "due_at"),
)

# Each recent story as it was when the watches last looked at it.
alert_checks = Table(
    "alert_checks",
    metadata,
    Column("story_id", Id, ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
)
