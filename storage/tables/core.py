"""The tables of articles, stories, headlines and the work between them."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)


class UtcTime(TypeDecorator[datetime]):
    """SQLite would drop an offset without converting it."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


# In SQLite only INTEGER makes a key the row id, and it has 64 bits there.
Id = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

articles = Table(
    "articles",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("identity", LargeBinary, nullable=False, unique=True),
    Column("external_id", Text),
    Column("story_id", Id),
    Column("source", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("lead", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("published_at", UtcTime, nullable=False),
    Column("copy_of", Id),  # the article that this is a wire copy or a repeat of
    Column("is_repeat", Boolean, nullable=False),  # by the same outlet, so not counted
    Column("text", Text),  # null where it is just the lead
    Index("articles_by_story", "story_id", "published_at"),
    Index("articles_by_time", "published_at"),
)

stories = Table(
    "stories",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),  # rises whenever its articles change
    Column("article_count", Integer, nullable=False),  # without repeats; 0 once merged away
    Column("source_count", Integer, nullable=False),
    Column("first_published_at", UtcTime, nullable=False),
    Column("last_published_at", UtcTime, nullable=False),
    Column("merged_into", Id),  # always the live survivor
    Column("predecessor_id", Id),
    Column("revision", Integer),  # of its headline; null if it has none now
    Column("headlined_version", Integer),  # the version last looked at by a worker
    Column("headlined_count", Integer),  # and its article_count then
    Index("stories_by_time", "last_published_at"),
    *(
        Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))
        for name, columns, where in [
            ("stories_by_survivor", ["merged_into"], "merged_into IS NOT NULL"),
            ("stories_by_predecessor", ["predecessor_id"], "predecessor_id IS NOT NULL"),
            ("headlined_stories_by_time", ["last_published_at", "id"], "revision IS NOT NULL"),
        ]
    ),
)

headlines = Table(
    "headlines",
    metadata,
    Column("story_id", Id, ForeignKey("stories.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("headline", Text, nullable=False),
    Column("method", Text, nullable=False),
    Column("model_version", Integer),
    Column("generated_at", UtcTime, nullable=False),
    Column("origin", Text, nullable=False),  # the pattern or sentence that it came from
    Column("support", JSON, nullable=False),  # article ids
    Column("candidates", JSON, nullable=False),  # [{"text", "method", "score", "rejected"}]
    Index("headlines_by_time", "generated_at"),
)

headline_jobs = Table(
    "headline_jobs",
    metadata,
    Column("story_id", Id, ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True),
    Column("due_at", UtcTime, nullable=False),
    Column("claimed_at", UtcTime),  # handed to a worker, or sent to the jobs topic
    Index("headline_jobs_by_due_time", "due_at"),
)

parses = Table(
    "parses",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("checksum", BigInteger, nullable=False),  # of the wording, so that an edit outdates it
    Column("data", LargeBinary, nullable=False),
)

story_patterns = Table(
    "story_patterns",
    metadata,
    Column("story_id", Id, ForeignKey("stories.id", ondelete="CASCADE"), primary_key=True),
    Column("mined_at", UtcTime, nullable=False),
    Column("data", LargeBinary, nullable=False),  # heady.training_groups
    Index("story_patterns_by_time", "mined_at"),
)

windows = Table(
    "windows",
    metadata,
    Column("name", Text, primary_key=True),
    Column("checkpoint", LargeBinary, nullable=False),
)

window_members = Table(
    "window_members",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("window_name", Text, nullable=False),
    Column("time", Double, nullable=False),
    Column("features", LargeBinary, nullable=False),
    Index("window_members_by_time", "window_name", "time"),
)

# The embedded log. A row is deleted in the transaction that stores its article.
inbox = Table(
    "inbox",
    metadata,
    Column("id", Id, primary_key=True),
    Column("window_name", Text, nullable=False),
    Column("payload", LargeBinary, nullable=False),
)

# The outbox of the headlines topic. A row is deleted once the broker has it.
announcements = Table(
    "announcements",
    metadata,
    Column("id", Id, primary_key=True),
    Column("story_id", Id, nullable=False),
    Column("payload", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

# Named counters: the next article id, and the next offset of each partition.
positions = Table(
    "positions",
    metadata,
    Column("name", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("epoch", BigInteger, nullable=False),
    Column("host", Text, nullable=False),
    Column("pid", Integer, nullable=False),
    Column("expires_at", UtcTime, nullable=False),
)

quarantine = Table(
    "quarantine",
    metadata,
    Column("id", Id, primary_key=True),
    Column("digest", LargeBinary, nullable=False, unique=True),
    Column("origin", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("payload", LargeBinary, nullable=False),
    Column("seen_at", UtcTime, nullable=False),
    sqlite_autoincrement=True,
)
