"""Invented stories, written straight into the store, so that a test decides what merges."""

from datetime import UTC, datetime, timedelta

from clustering.changes import Placement
from newstext.article import Article
from storage import articles, headlines, positions, stories, windows


def ago(**period):
    return datetime.now(UTC) - timedelta(**period)


class News:
    def __init__(self, db):
        self.db = db

    def report(self, title, story=None, count=1, at=None, in_window=False, repeat=False, url=None):
        """Adds articles to a story, to a new one by default or to none if False. Gives its id."""
        at = at or ago(minutes=5)
        with self.db.write() as conn:
            first = positions.load(conn).get(positions.NEXT_ARTICLE_ID, 1)
            story = first if story is None else story or None
            new = [
                (
                    str(n).encode(),
                    Article(title, "", "", f"outlet{n}", url or f"https://news.example/{n}", at),
                    Placement(n, story, at.timestamp(), b"", repeat=repeat),
                )
                for n in range(first, first + count)
            ]
            articles.add(conn, new)
            positions.save(conn, {positions.NEXT_ARTICLE_ID: first + count})
            if story:
                stories.recount(conn, [story])
            if in_window:
                windows.save(conn, windows.LIVE, b"", [placed for *_, placed in new], 0)
        return story

    def headline(self, story, text):
        with self.db.write() as conn:
            headlines.publish(conn, story, headlines.Headline(text, "heady", None, "", [], []))

    def story(self, title, **settings):
        story = self.report(title, count=5, **settings)
        self.headline(story, title)
        return story

    def merge(self, dead, survivor):
        with self.db.write() as conn:
            stories.merge(conn, {dead: survivor})
            stories.recount(conn, [survivor])

    def sql(self, query):
        with self.db.read() as conn:
            return [tuple(row) for row in conn.exec_driver_sql(query)]
