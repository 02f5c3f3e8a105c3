import os
from dataclasses import replace

import pytest

from newstext.identity import identity
from newstext.records import decode_article, encode_article
from storage import feeds
from storage.database import open_database
from stream.feeds.poller import Poller, PollSettings
from stream.feeds.subscriptions import subscribe
from tests.stream.feeds.site import Site


class Newsroom:
    """A poller, and a sink that keeps articles as the store does: one for each identity."""

    def __init__(self, db):
        self.db, self.sent, self.stored = db, [], {}

    def sink(self, articles):
        for article in articles:
            assert decode_article(encode_article(article), "", "") == article
            self.sent.append(article)
            self.stored[identity(article)] = article

    def poll(self, *addresses, resolver=None, **settings):
        """Returns what this poll sent."""
        before = len(self.sent)
        subscribe(self.db, addresses, settings.get("allow_private", False))
        Poller(self.db, self.sink, PollSettings(**settings), resolver).poll_once()
        return self.sent[before:]

    def rewrite_feeds(self, **changes):
        with self.db.write() as conn:
            feeds.save_polls(conn, [replace(feed, **changes) for feed in feeds.all_feeds(conn)])

    @property
    def titles(self):
        return sorted(article.title for article in self.stored.values())

    @property
    def feeds(self):
        with self.db.read() as conn:
            return feeds.all_feeds(conn)

    @property
    def errors(self):
        return [feed.error for feed in self.feeds]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def newsroom(tmp_path):
    with open_database(tmp_path / "news.db") as db:
        yield Newsroom(db)


@pytest.fixture
def newsroom_on_each_database(db):
    return Newsroom(db)


@pytest.fixture
def site():
    server = Site()
    yield server
    server.close()


@pytest.fixture
def other_site():
    server = Site()
    yield server
    server.close()
