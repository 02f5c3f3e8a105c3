"""Invented articles, and a way to run them through the stages."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import text

from newstext.article import Article
from newstext.records import encode_article

START = datetime(2026, 3, 2, 9, tzinfo=UTC)

FERRY = [
    "Three dead in Port Alder ferry fire",
    "Port Alder ferry fire kills three passengers",
    "Three killed as ferry catches fire off Port Alder",
    "Fire on Port Alder ferry leaves three dead",
    "Ferry fire off Port Alder kills three, coastguard says",
    "Death toll in Port Alder ferry fire rises to 11",
    "Port Alder ferry fire death toll climbs to 11",
    "11 dead in Port Alder ferry fire",
]
LAWSUIT = [
    "Brackley Mills sues Tarnwick Steel over furnace patents",
    "Tarnwick Steel sued by Brackley Mills in patent dispute",
    "Brackley Mills takes Tarnwick Steel to court over patents",
    "Tarnwick Steel faces patent lawsuit from Brackley Mills",
    "Brackley Mills sues rival Tarnwick Steel",
]


def reports(titles, name, start=START):
    """One article for each title, from different outlets, ten minutes apart."""
    return [
        Article(
            title,
            f"{title} on Monday.",
            f"{title} on Monday.",
            f"outlet{n}.example",
            f"https://outlet{n}.example/{name}",
            start + timedelta(minutes=10 * n),
            external_id=f"{name}-{n}",
        )
        for n, title in enumerate(titles)
    ]


def undated(articles):
    return [replace(article, published=None) for article in articles]


def write_articles(path, articles):
    """As a user's file has them, without the marks of Headwire's own encoding."""
    records = [json.loads(encode_article(article)) for article in articles]
    names = ("id", "title", "text", "url", "source", "published")
    path.write_text("".join(json.dumps({n: r[n] for n in names}) + "\n" for r in records))
    return path


def rows(db, query):
    with db.read() as conn:
        return [tuple(row) for row in conn.execute(text(query))]


def public_data(db):
    views = ("story_articles", "story_headlines", "headline_history", "story_redirects")
    return {view: rows(db, f"SELECT * FROM {view} ORDER BY 1, 2") for view in views}
