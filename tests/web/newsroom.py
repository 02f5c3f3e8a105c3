"""Invented news, written straight into a database."""

from datetime import UTC, datetime, timedelta
from itertools import count

from clustering.changes import Placement
from heady.model import Event, EventPattern
from newstext.article import Article
from storage import articles, headlines, models, stories
from storage.headlines import Alternative, Headline

NOON = datetime(2021, 3, 9, 12, tzinfo=UTC)


class Newsroom:
    def __init__(self, db):
        self.db = db
        self._ids = count(1)

    def article(self, title, lead="", *, story=None, hours=0, copy_of=None, repeat=False, **others):
        """Stores an article so many hours after NOON, by default in a story of its own."""
        key = next(self._ids)
        given = {
            "source": f"outlet{key}.example",
            "url": f"https://outlet{key}.example/{key}",
            "published": NOON + timedelta(hours=hours),
        }
        article = Article(title, lead, lead, **given | others)
        placement = Placement(key, story or key, 0, b"", copy_of, repeat)
        with self.db.write() as conn:
            articles.add(conn, [(key.to_bytes(16), article, placement)])
            stories.recount(conn, [story or key])
        return key

    def story(self, title, size=5, headlined=True, hours=0, **others):
        """Its articles come a minute apart."""
        key = self.article(title, hours=hours, **others)
        for n in range(1, size):
            self.article(f"{title} ({n})", story=key, hours=hours + n / 60, **others)
        if headlined:
            self.headline(key, title)
        return key

    def headline(self, story, text, origin="[place] harbour reopens"):
        candidates = [
            Alternative(f"Trimmed: {text}", "trimmer", 0.5, None),
            Alternative(f"Fused: {text}", "msc", 0.25, "unsupported name"),
        ]
        with self.db.write() as conn:
            headlines.publish(conn, story, Headline(text, "heady", 7, origin, [story], candidates))

    def merge(self, dead, survivor):
        with self.db.write() as conn:
            stories.merge(conn, {dead: survivor})
            stories.recount(conn, [survivor])

    def learn(self, *patterns):
        """Puts a model in service whose one event has these patterns."""
        event = Event(0, 12, tuple(EventPattern(pattern, 0.25, 3) for pattern in patterns))
        report = models.Report(stories=40, events=1, patterns=len(patterns), promoted=True)
        with self.db.write() as conn:
            models.add_event_model(conn, b"", [event], report, NOON)
