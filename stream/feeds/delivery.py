"""Hands on what a batch of visits found, in an order that a crash cannot harm."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

import structlog
from sqlalchemy import Connection

from newstext.article import Article, Rejected
from newstext.urls import masked
from storage import feed_items, feeds, quarantine
from storage.database import Database
from storage.feeds import Feed
from stream.feeds import schedule
from stream.feeds.hosts import HostPaused
from stream.feeds.news import News, distinct, find_news
from stream.feeds.settings import PollSettings
from stream.feeds.visit import Visit
from stream.metrics import ARTICLES, POLLS

Sink = Callable[[Sequence[Article]], None]

log = structlog.get_logger()


def deliver(db: Database, visits: Sequence[Visit], sink: Sink, settings: PollSettings) -> None:
    now = datetime.now(UTC)
    # 1. Fix each article's id and date. After a crash it is sent again with the same ones.
    news: dict[int, News] = {}
    if read := [visit for visit in visits if visit.sightings]:
        with db.write() as conn:
            news = {visit.feed.id: _remember(conn, visit) for visit in read}
    # 2. Hand the articles on. Where two feeds have one, the version with a lead is sent.
    found = sorted((a for n in news.values() for a in n.articles), key=lambda a: bool(a.lead))
    articles = {str(article.external_id): article for article in found}
    if articles:
        sink(sorted(articles.values(), key=lambda article: article.published or now))
    # 3. Only now save the validators, behind which the articles would be hidden.
    with db.write() as conn:
        feed_items.mark_sent(conn, list(articles))
        feed_items.forget(conn, list(news), now)
        feeds.save_polls(conn, [_rescheduled(v, news.get(v.feed.id), settings) for v in visits])
        for visit in visits:
            if visit.moved_to and feeds.move(conn, visit.feed.id, visit.moved_to):
                log.info("feed moved", feed=visit.feed.id, to=masked(visit.moved_to))
        _set_aside(conn, [item for visit in visits for item in visit.rejected])
    for visit in visits:
        _report(visit)


def _remember(conn: Connection, visit: Visit) -> News:
    listed = distinct(visit.sightings or ())
    remembered = feed_items.look_up(conn, [item.marks for item in listed.values()], list(listed))
    news = find_news(listed, remembered, visit.feed.id, visit.at)
    feed_items.remember(conn, news.memories)
    return news


def _rescheduled(visit: Visit, news: News | None, settings: PollSettings) -> Feed:
    feed, error, luck = visit.feed, visit.error, random.random()
    if isinstance(error, HostPaused):
        if error.was_asked:
            feed = schedule.after_failure(feed, str(error), visit.at, settings, luck)
        return schedule.after_pause(feed, error.until, visit.at, luck)
    if error:
        return schedule.after_failure(feed, str(error), visit.at, settings, luck)
    latest = news.latest if news else None
    if news and (dates := [a.published for a in news.articles if a.published]):
        latest = max(*dates, latest or dates[0])
    if latest:
        feed = replace(feed, last_article_at=max(latest, feed.last_article_at or latest))
    return schedule.after_success(feed, bool(latest), visit.fresh_for, visit.at, settings, luck)


def _set_aside(conn: Connection, rejected: Sequence[Rejected]) -> None:
    if rejected:
        before = quarantine.count(conn)
        quarantine.set_aside(conn, rejected)
        ARTICLES.labels("rejected").inc(quarantine.count(conn) - before)


def _report(visit: Visit) -> None:
    feed, error = visit.feed, visit.error
    if isinstance(error, HostPaused) and not error.was_asked:
        POLLS.labels("postponed").inc()
        log.info("host asked for a pause", feed=masked(feed.url), until=str(error.until))
    elif error:
        POLLS.labels("failed").inc()
        if str(error) != feed.error:  # once, not at every retry
            log.warning("feed failed", feed=masked(feed.url), reason=str(error))
    else:
        POLLS.labels("unchanged" if visit.sightings is None else "read").inc()
        if feed.failures:
            log.info("feed works again", feed=masked(feed.url))
