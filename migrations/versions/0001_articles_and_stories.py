"""Articles, stories, headlines, models, the queues between them, and the public views."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
TIME = sa.DateTime(timezone=True)

VIEWS = {
    "story_articles": """
        SELECT id AS article_id, external_id, story_id, source, url, title, lead, published_at,
               language, copy_of, is_repeat
        FROM articles""",
    # The headline always exists. With an inner join PostgreSQL sorts every story to list a few.
    "story_headlines": """
        SELECT s.id AS story_id, h.headline, h.method, s.article_count, s.source_count,
               s.first_published_at, s.last_published_at, h.generated_at, h.revision,
               s.predecessor_id
        FROM stories s LEFT JOIN headlines h ON h.story_id = s.id AND h.revision = s.revision
        WHERE s.revision IS NOT NULL""",
    "headline_history": """
        SELECT story_id, revision, headline, method, model_version, generated_at
        FROM headlines""",
    "story_redirects": """
        SELECT id AS story_id, merged_into FROM stories WHERE merged_into IS NOT NULL""",
    "event_models": "SELECT version, trained_at, active FROM event_model_versions",
}


def upgrade() -> None:
    op.create_table(
        "announcements",
        sa.Column("id", ID, nullable=False),
        sa.Column("story_id", ID, nullable=False),
        sa.Column("payload", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "articles",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("identity", sa.LargeBinary(), nullable=False),
        sa.Column("external_id", sa.Text()),
        sa.Column("story_id", ID),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("lead", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("published_at", TIME, nullable=False),
        sa.Column("copy_of", ID),
        sa.Column("is_repeat", sa.Boolean(), nullable=False),
        sa.Column("text", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("identity"),
    )
    op.create_index("articles_by_story", "articles", ["story_id", "published_at"])
    op.create_index("articles_by_time", "articles", ["published_at"])
    op.create_table(
        "event_model_versions",
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("trained_at", TIME, nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("report", sa.JSON(), nullable=False),
        sa.Column("events", sa.JSON()),
        sa.Column("data", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("version"),
    )
    op.create_table(
        "inbox",
        sa.Column("id", ID, nullable=False),
        sa.Column("window_name", sa.Text(), nullable=False),
        sa.Column("payload", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "leases",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("epoch", sa.BigInteger(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("pid", sa.Integer(), nullable=False),
        sa.Column("expires_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "positions",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "quarantine",
        sa.Column("id", ID, nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("payload", sa.LargeBinary(), nullable=False),
        sa.Column("seen_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "stories",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("article_count", sa.Integer(), nullable=False),
        sa.Column("source_count", sa.Integer(), nullable=False),
        sa.Column("first_published_at", TIME, nullable=False),
        sa.Column("last_published_at", TIME, nullable=False),
        sa.Column("merged_into", ID),
        sa.Column("predecessor_id", ID),
        sa.Column("revision", sa.Integer()),
        sa.Column("headlined_version", sa.Integer()),
        sa.Column("headlined_count", sa.Integer()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "headlined_stories_by_time",
        "stories",
        ["last_published_at", "id"],
        sqlite_where=sa.text("revision IS NOT NULL"),
        postgresql_where=sa.text("revision IS NOT NULL"),
    )
    op.create_index(
        "stories_by_predecessor",
        "stories",
        ["predecessor_id"],
        sqlite_where=sa.text("predecessor_id IS NOT NULL"),
        postgresql_where=sa.text("predecessor_id IS NOT NULL"),
    )
    op.create_index(
        "stories_by_survivor",
        "stories",
        ["merged_into"],
        sqlite_where=sa.text("merged_into IS NOT NULL"),
        postgresql_where=sa.text("merged_into IS NOT NULL"),
    )
    op.create_index("stories_by_time", "stories", ["last_published_at"])
    op.create_table(
        "topic_models",
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("trained_at", TIME, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("version"),
    )
    op.create_table(
        "windows",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("checkpoint", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "headline_jobs",
        sa.Column("story_id", ID, nullable=False),
        sa.Column("due_at", TIME, nullable=False),
        sa.Column("claimed_at", TIME),
        sa.ForeignKeyConstraint(["story_id"], ["stories.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("story_id"),
    )
    op.create_index("headline_jobs_by_due_time", "headline_jobs", ["due_at"])
    op.create_table(
        "headlines",
        sa.Column("story_id", ID, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("headline", sa.Text(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("model_version", sa.Integer()),
        sa.Column("generated_at", TIME, nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("support", sa.JSON(), nullable=False),
        sa.Column("candidates", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["story_id"], ["stories.id"]),
        sa.PrimaryKeyConstraint("story_id", "revision"),
    )
    op.create_index("headlines_by_time", "headlines", ["generated_at"])
    op.create_table(
        "parses",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("article_id"),
    )
    op.create_table(
        "story_patterns",
        sa.Column("story_id", ID, nullable=False),
        sa.Column("mined_at", TIME, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["story_id"], ["stories.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("story_id"),
    )
    op.create_index("story_patterns_by_time", "story_patterns", ["mined_at"])
    op.create_table(
        "window_members",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("window_name", sa.Text(), nullable=False),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("features", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("article_id"),
    )
    op.create_index("window_members_by_time", "window_members", ["window_name", "time"])
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")
