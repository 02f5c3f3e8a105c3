"""The tables of feeds, and of what the poller remembers of their items."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, Table, Text

from storage.tables.core import Id, UtcTime, metadata

feeds = Table(
    "feeds",
    metadata,
    Column("id", Id, primary_key=True),
    Column("url", Text, nullable=False, unique=True),
    Column("added_as", Text, nullable=False),
    Column("is_typed", Boolean, nullable=False),
    Column("headers", JSON, nullable=False),
    Column("title", Text, nullable=False),
    Column("added_at", UtcTime, nullable=False),
    Column("next_poll_at", UtcTime, nullable=False),
    Column("interval", Double, nullable=False),
    Column("etag", Text, nullable=False),
    Column("last_modified", Text, nullable=False),
    Column("body_digest", Text, nullable=False),
    Column("is_slow", Boolean, nullable=False),
    Column("polled_at", UtcTime),
    Column("succeeded_at", UtcTime),
    Column("read_at", UtcTime),
    Column("last_article_at", UtcTime),
    Column("paused_until", UtcTime),
    Column("failures", Integer, nullable=False),
    Column("failing_since", UtcTime),
    Column("error", Text, nullable=False),
    Index("feeds_by_next_poll", "next_poll_at"),
    sqlite_autoincrement=True,
)

# No foreign key: a feed that is removed and added again must not bring its articles twice.
feed_items = Table(
    "feed_items",
    metadata,
    Column("id", Text, primary_key=True),
    Column("feed_id", Id, nullable=False),
    Column("guid", Text, nullable=False),
    Column("link", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("slug", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("lead", Text, nullable=False),
    Column("stated_at", UtcTime),
    Column("published_at", UtcTime, nullable=False),
    Column("seen_at", UtcTime, nullable=False),
    Column("versions", JSON, nullable=False),
    Column("is_sent", Boolean, nullable=False),
    Index("feed_items_by_guid", "guid"),
    Index("feed_items_by_link", "link"),
    Index("feed_items_by_name", "name"),
    Index("feed_items_by_feed", "feed_id", "seen_at"),
)
