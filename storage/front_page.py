"""The stories that matter now. No query here reads further back than a few days."""

import heapq
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select

from storage.story_details import story_title
from storage.tables.core import articles, headlines, stories

STRAY_DATES = 10  # this many wrong dates at the top never move "now"
BULK_GAP = timedelta(hours=12)  # an article that far past the bulk is a stray
CLOCK_SKEW = timedelta(minutes=15)
HALF_LIFE = timedelta(hours=8)
FOLLOW_UP_WEIGHT = 0.25  # of an outlet's later articles, against its first
GROWTH_PERIOD = timedelta(hours=3)
TOP_PERIOD = timedelta(days=3)
DEVELOPING_PERIOD = timedelta(days=1)
SHORTLIST_FACTOR = 3  # stories read in full, for each that is shown
STANDFIRST_CHOICES = 8
OUTLET_SAMPLE = 2_000

_SHORT_SENTENCE = re.compile(r".{30,240}[^.]\.[\"”’]?")
_story, _article = stories.c, articles.c
_SUMMARY = _story["id", "article_count", "source_count", "first_published_at", "last_published_at"]


class _Arrival(NamedTuple):
    time: datetime
    outlet: str
    is_outlets_first: bool


@dataclass(frozen=True, slots=True)
class Standfirst:
    lead: str
    source: str


@dataclass(frozen=True, slots=True)
class RankedStory:
    story_id: int
    title: str  # the headline; of a developing story, its first article's title
    article_count: int
    source_count: int
    first_published_at: datetime
    last_published_at: datetime
    new_outlets: int  # in the last GROWTH_PERIOD
    outlets: list[str]  # in the order that they came
    article_times: list[datetime]
    standfirst: Standfirst | None  # the lead of an article that supports the headline


def event_time(conn: Connection, wall_clock: datetime) -> datetime | None:
    """The time of the newest article that is near the bulk; None if there are no articles."""
    time = _article.published_at
    newest = select(time).order_by(time.desc()).limit(2 * STRAY_DATES)
    times: Sequence[datetime] = (
        conn.scalars(newest.where(time <= wall_clock + CLOCK_SKEW)).all()
        or conn.scalars(newest).all()
    )
    return next((t for t in times if t - times[len(times) // 2] <= BULK_GAP), None)


def top_stories(conn: Connection, now: datetime, limit: int) -> list[RankedStory]:
    """Ranked by their outlets, each of which counts for less the longer ago it joined."""
    headlined = _story.revision.is_not(None)
    last = _story.last_published_at
    newest = conn.scalar(select(func.max(last)).where(headlined, last <= now)) or now
    recent = conn.execute(select(*_SUMMARY).where(headlined, last >= newest - TOP_PERIOD))
    shortlist = heapq.nlargest(
        SHORTLIST_FACTOR * limit,
        recent,
        key=lambda s: max(s.source_count, 1) * _weight(min(s.last_published_at, newest), newest),
    )
    arrivals = _arrivals(conn, [story.id for story in shortlist])

    def heat(story: Row[*tuple[Any, ...]]) -> tuple[float, datetime, int]:
        weights = (
            _weight(a.time, now) * (1 if a.is_outlets_first else FOLLOW_UP_WEIGHT)
            for a in arrivals[story.id]
            if a.time <= now
        )
        return sum(weights), story.last_published_at, story.id

    return _described(conn, heapq.nlargest(limit, shortlist, key=heat), arrivals, now)


def developing_stories(conn: Connection, now: datetime, limit: int) -> list[RankedStory]:
    """The last day's stories that have no headline yet, the nearest to one first."""
    query = select(*_SUMMARY).where(
        _story.last_published_at.between(now - DEVELOPING_PERIOD, now),
        _story.revision.is_(None),
        _story.article_count > 0,
    )
    order = _story["source_count", "article_count", "last_published_at", "id"]
    found = conn.execute(query.order_by(*(key.desc() for key in order)).limit(limit)).all()
    return _described(conn, found, _arrivals(conn, [story.id for story in found]), now)


def recent_outlets(conn: Connection) -> list[str]:
    latest = select(_article.source).order_by(_article.id.desc()).limit(OUTLET_SAMPLE).subquery()
    outlets = conn.scalars(select(latest.c.source).where(latest.c.source != "").distinct())
    return sorted(outlets, key=str.casefold)


def _weight(time: datetime, now: datetime) -> float:
    return float(0.5 ** ((now - time) / HALF_LIFE))


def _arrivals(conn: Connection, story_ids: Sequence[int]) -> Mapping[int, list[_Arrival]]:
    query = select(*_article["story_id", "published_at", "source"]).where(
        _article.story_id.in_(story_ids), ~_article.is_repeat
    )
    arrivals = defaultdict(list)
    seen = set()
    for story_id, time, outlet in conn.execute(query.order_by(*_article["published_at", "id"])):
        arrivals[story_id].append(_Arrival(time, outlet, (story_id, outlet) not in seen))
        seen.add((story_id, outlet))
    return arrivals


def _described(
    conn: Connection,
    found: Sequence[Row[*tuple[Any, ...]]],
    arrivals: Mapping[int, list[_Arrival]],
    now: datetime,
) -> list[RankedStory]:
    ids = [story.id for story in found]
    titles = dict(conn.execute(select(_story.id, story_title()).where(_story.id.in_(ids))).all())
    standfirsts = _standfirsts(conn, titles)
    described = []
    for story_id, *totals in found:
        joined = [a for a in arrivals[story_id] if a.is_outlets_first and a.outlet]
        article_count, source_count, first, last = totals
        described.append(
            RankedStory(
                story_id,
                titles[story_id],
                article_count,
                source_count,
                first,
                last,
                sum(now - GROWTH_PERIOD < a.time <= now for a in joined),
                [a.outlet for a in joined],
                [a.time for a in arrivals[story_id]],
                standfirsts.get(story_id),
            )
        )
    return described


def _standfirsts(conn: Connection, titles: Mapping[int, str]) -> dict[int, Standfirst]:
    """Of the supporting leads that are one short, whole sentence, the nearest to the headline."""
    current = select(headlines.c.support).join(stories)
    current = current.where(_story.id.in_(titles), headlines.c.revision == _story.revision)
    support = [key for keys in conn.scalars(current) for key in keys[-STANDFIRST_CHOICES:]]
    query = select(*_article["story_id", "lead", "source"]).where(_article.id.in_(support))
    whole = [
        row
        for row in conn.execute(query.order_by(_article.published_at))
        if row.story_id in titles and _SHORT_SENTENCE.fullmatch(row.lead)
    ]
    whole.sort(key=lambda row: len(_words(row.lead) & _words(titles[row.story_id])))
    return {story_id: Standfirst(lead, source) for story_id, lead, source in whole}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}|\d+", text.lower()))
