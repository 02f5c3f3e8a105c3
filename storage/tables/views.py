"""The public views that Headwire itself reads, so that it shows what users' SQL shows."""

from sqlalchemy import column, table

from storage.tables.core import UtcTime

story_headlines = table(
    "story_headlines",
    column("story_id"),
    column("headline"),
    column("method"),
    column("article_count"),
    column("source_count"),
    column("first_published_at", UtcTime),
    column("last_published_at", UtcTime),
    column("generated_at", UtcTime),
    column("revision"),
    column("predecessor_id"),
)
