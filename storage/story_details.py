"""Everything that is known about one story."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, select

from storage.headlines import Alternative
from storage.tables.core import articles, headlines, stories

MAX_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Report:
    article_id: int
    published_at: datetime
    source: str
    title: str
    lead: str
    url: str
    copy_of: int | None
    is_repeat: bool


@dataclass(frozen=True, slots=True)
class Revision:
    revision: int
    headline: str
    method: str
    model_version: int | None
    generated_at: datetime
    origin: str
    support: list[int]
    candidates: list[Alternative]


@dataclass(frozen=True, slots=True)
class Neighbour:
    story_id: int
    title: str  # its headline, or else its first article's title
    first_published_at: datetime


@dataclass(frozen=True, slots=True)
class StoryDetails:
    story_id: int
    headline: str | None
    revision: int | None
    article_count: int
    source_count: int
    first_published_at: datetime
    last_published_at: datetime
    articles: list[Report]  # oldest first; retention may have deleted them
    history: list[Revision]  # newest first
    predecessor: Neighbour | None
    successors: list[Neighbour]

    @property
    def current(self) -> Revision | None:
        return next((r for r in self.history if r.revision == self.revision), None)


def story_details(conn: Connection, story_id: int) -> StoryDetails | None:
    """Follows a merge, so the result may have another id."""
    if not 0 <= story_id <= MAX_ID:
        return None
    story = conn.execute(select(stories).where(stories.c.id == story_id)).one_or_none()
    if story is None:
        return None
    if story.merged_into is not None:
        return story_details(conn, story.merged_into)
    history = _history(conn, story_id)
    return StoryDetails(
        story_id,
        next((r.headline for r in history if r.revision == story.revision), None),
        story.revision,
        story.article_count,
        story.source_count,
        story.first_published_at,
        story.last_published_at,
        _reports(conn, story_id),
        history,
        next(iter(_neighbours(conn, stories.c.id == story.predecessor_id)), None),
        _neighbours(conn, stories.c.predecessor_id == story_id),
    )


def _reports(conn: Connection, story_id: int) -> list[Report]:
    shown = articles.c[
        "id", "published_at", "source", "title", "lead", "url", "copy_of", "is_repeat"
    ]
    query = select(*shown)
    query = query.where(articles.c.story_id == story_id).order_by(shown.published_at, shown.id)
    return [Report(*row) for row in conn.execute(query)]


def _history(conn: Connection, story_id: int) -> list[Revision]:
    query = select(headlines).where(headlines.c.story_id == story_id)
    return [
        Revision(
            row.revision,
            row.headline,
            row.method,
            row.model_version,
            row.generated_at,
            row.origin,
            row.support,
            [Alternative(**candidate) for candidate in row.candidates],
        )
        for row in conn.execute(query.order_by(headlines.c.revision.desc()))
    ]


def _neighbours(conn: Connection, related: ColumnElement[bool]) -> list[Neighbour]:
    query = select(stories.c.id, story_title(), stories.c.first_published_at).where(related)
    return [Neighbour(*row) for row in conn.execute(query.order_by(stories.c.first_published_at))]


def story_title() -> ColumnElement[str]:
    """What to call a row of `stories`, whether or not it has a headline."""
    headline = select(headlines.c.headline).where(
        headlines.c.story_id == stories.c.id, headlines.c.revision == stories.c.revision
    )
    first = (
        select(func.coalesce(func.nullif(articles.c.title, ""), articles.c.lead))
        .where(articles.c.story_id == stories.c.id)
        .order_by(articles.c.published_at, articles.c.id)
        .limit(1)
    )
    return func.coalesce(headline.scalar_subquery(), first.scalar_subquery(), "")
