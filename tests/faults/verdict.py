"""What a run with faults left in its database, held against an unbroken run."""

from collections import Counter
from itertools import pairwise
from statistics import fmean

from newstext.article import HEADLINE_SIZE
from storage.database import open_database
from stream.embedded import EmbeddedDriver
from tests.faults.chaos import NOTICE_SOURCE
from tests.kafka.topics import announced, cluster_once
from tests.news import rows


def damage(db, articles, notices, kafka=None):
    """Counts of what must never happen."""
    stored = rows(db, "SELECT source, external_id, url FROM story_articles")
    found = Counter(
        url if source == NOTICE_SOURCE else (source, key) for source, key, url in stored
    )
    wanted = {(article.source, article.external_id) for article in articles}
    wanted |= {f"https://{NOTICE_SOURCE}/notice/{number}" for number in range(notices)}
    bare = f"SELECT id FROM stories WHERE article_count >= {HEADLINE_SIZE} AND revision IS NULL"
    history = rows(
        db, "SELECT story_id, headline FROM headline_history ORDER BY story_id, revision"
    )
    counts = {
        "articles lost": len(wanted - found.keys()),
        "articles stored twice": len(stored) - len(wanted & found.keys()),
        "stories of five with no headline": len(rows(db, bare)),
        "revisions doubled": sum(one == following for one, following in pairwise(history)),
    }
    if kafka:
        latest = {message["story_id"]: message for message in announced(kafka)}
        live = {(key, m["revision"]) for key, m in latest.items() if m["type"] == "headline"}
        current = set(rows(db, "SELECT story_id, revision FROM story_headlines"))
        counts["stories wrong on the headlines topic"] = len(live ^ current)
    return counts


def agreement(db, articles, scratch):
    """B-cubed F1 of the database's stories against those of an unbroken run."""
    with open_database(scratch) as unbroken:
        driver = EmbeddedDriver(unbroken)
        driver.publish(articles)
        cluster_once(unbroken, driver)
        truth = _stories(unbroken)
    stories = _stories(db)
    pairs = [(story, stories.get(key, key)) for key, story in truth.items()]
    both = Counter(pairs)
    true_sizes, found_sizes = map(Counter, zip(*pairs, strict=True))
    precision = fmean(both[pair] / found_sizes[pair[1]] for pair in pairs)
    recall = fmean(both[pair] / true_sizes[pair[0]] for pair in pairs)
    return 2 * precision * recall / (precision + recall)


def _stories(db):
    found = rows(
        db, "SELECT source, external_id, coalesce(story_id, -article_id) FROM story_articles"
    )
    return {(source, key): story for source, key, story in found}
