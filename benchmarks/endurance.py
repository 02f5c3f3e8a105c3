"""Months of news through the live daemon, as fast as it takes them, with retraining on.

python -m benchmarks.endurance NEW_DATABASE ARTICLES...
"""

import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil
from sqlalchemy import text

from benchmarks.running import baseline_rate, daemon, load
from headwire.output import print_table
from newstext.article import Article
from storage import inbox, jobs
from storage.database import Database, open_database
from stream.embedded import EmbeddedDriver

CHUNK_ARTICLES = 500
MAX_BACKLOG = 2_000
MAX_DUE_JOBS = 100
RETRAIN_EVERY = "60s"
BOUNDED_TABLES = ("window_members", "headline_jobs", "inbox", "announcements", "topic_models")


def megabytes(parent: psutil.Process) -> float:
    """Resident memory of the daemon and its children, with shared pages counted in each."""
    total = 0
    for process in parent, *parent.children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def feed(db: Database, articles: Sequence[Article], process: psutil.Process) -> float:
    """Returns the peak memory, once the articles are clustered and the due headlines stored."""
    peak, sent = 0.0, 0
    while process.status() != psutil.STATUS_ZOMBIE:
        peak = max(peak, megabytes(process))
        with db.read() as conn:
            backlog, due = inbox.count(conn), jobs.count(conn, datetime.now(UTC))
        if sent < len(articles) and backlog < MAX_BACKLOG and due < MAX_DUE_JOBS:
            EmbeddedDriver(db).publish(articles[sent : sent + CHUNK_ARTICLES])
            sent += CHUNK_ARTICLES
        elif backlog or due:
            time.sleep(0.2)
        else:
            break
    return peak


def main(target: str, *paths: str) -> None:
    table = []
    with open_database(target) as db, daemon(Path(target), "--retrain-every", RETRAIN_EVERY) as run:
        for path in paths:
            articles = load(path)
            started = time.perf_counter()
            peak = feed(db, articles, psutil.Process(run.pid))
            rate = len(articles) / (time.perf_counter() - started)
            # A shared machine's speed drifts over minutes, so each file has its own baseline.
            relative = f"{rate / baseline_rate(articles):.1f}"
            with db.read() as conn:
                stored, models, *sizes = (
                    conn.scalar(text(f"SELECT count(*) FROM {name}"))
                    for name in ("articles", "event_models", *BOUNDED_TABLES)
                )
            per_article = Path(target).stat().st_size // stored
            figures = round(rate), relative, round(peak), per_article, models
            table.append((Path(path).name, *figures, *sizes))
    header = "file", "a second", "times the baseline", "peak MB", "bytes each", "models"
    print_table([*header, *BOUNDED_TABLES], table)


if __name__ == "__main__":
    main(*sys.argv[1:])
