"""Feeds as readers of the page may see them, who need not be the operator."""

from dataclasses import replace

from sqlalchemy import Connection

from newstext.urls import masked
from storage import feeds


def feed_health(conn: Connection) -> list[feeds.FeedHealth]:
    return [replace(feed, url=masked(feed.url)) for feed in feeds.health(conn)]
