"""The page, search and the API on an archive against its last week, and their effect on intake.

python -m benchmarks.web FILE... --keep FOLDER [--postgres WEEK_URL ARCHIVE_URL]

The files, in time order, are clustered as by `replay --roles cluster`. Stories of five or more
get their first title as a headline: reading does not depend on how a headline was written.
FOLDER keeps the two databases for the next run. The PostgreSQL databases must be empty.
"""

import argparse
import multiprocessing
import queue
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from urllib.parse import quote
from urllib.request import urlopen

import orjson
from sqlalchemy import func, insert, select

from benchmarks.running import HEADWIRE, load, seconds_of
from clustering.changes import Placement
from headwire.output import print_table
from headwire.web.server import serve
from headwire.web_options import WebSettings
from newstext.article import HEADLINE_SIZE, Article
from newstext.records import encode_article
from storage import articles, headlines, leases
from storage.database import Database, chunks, open_database
from storage.tables import core
from stream.stages.cluster import ROLE, Batch, ClusterStage

RUNS = 40
HELD_BACK = 4_500  # the last articles, which are the intake
INTAKE_BATCH = 100
# Readers, and the seconds that each waits between requests. An open tab asks every ten seconds.
CROWDS = {"no readers": (0, 0), "50 open tabs": (1, 0.2), "8 readers, flat out": (8, 0)}
# From nearly every article to none.
QUERIES = ("the", "police", "court ruling", '"prime minister"', "fire -police", "volcano", "qzxv")
PATHS = (
    "/",
    "/developing",
    "/stories",
    "/feed.atom",
    "/api/stories",
    "/api/stories?cursor={middle}",
    "/api/stories?q=police",
    "/api/search?q=police",
    "/api/search?q=police&outlet={outlet}",
    "/api/search?q=police&until={earlier}",
    *(f"/search?q={query}" for query in QUERIES),
)


def build(files: Sequence[str], folder: Path) -> None:
    news = [article for file in files for article in load(file)]
    stored = news[:-HELD_BACK]
    end = stored[-1].published
    assert end
    week = [a for a in stored if a.published and a.published > end - timedelta(weeks=1)]
    for name, part in ("intake", news[-HELD_BACK:]), ("week", week), ("archive", stored):
        (folder / f"{name}.jsonl").write_bytes(b"\n".join(map(encode_article, part)))
    for name in "week", "archive":
        file, target = folder / f"{name}.jsonl", folder / f"{name}.db"
        seconds_of(*HEADWIRE, "replay", file, "--db", target, "--roles", "cluster")
        file.unlink()
        with open_database(target) as db:
            pick_titles(db)


def pick_titles(db: Database) -> None:
    due = select(core.stories.c.id).where(core.stories.c.article_count >= HEADLINE_SIZE)
    with db.write() as conn:
        for story_id in conn.scalars(due).all():
            rows = articles.first_and_latest(conn, story_id, HEADLINE_SIZE, HEADLINE_SIZE)
            title, support = rows[0].article.title[:75], [row.id for row in rows]
            picked = headlines.Headline(title, "first-title", None, title, support, [])
            headlines.publish(conn, story_id, picked)


def copy(source: Path, target: str) -> Database:
    if "://" not in target:
        return open_database(shutil.copy(source, target))
    db = open_database(target)
    tables = core.articles, core.stories, core.headlines, core.windows, core.window_members
    with open_database(source) as original, original.read() as reading:
        for table in *tables, core.positions:
            for rows in reading.execute(select(table)).mappings().partitions(5_000):
                with db.write() as conn:
                    conn.execute(insert(table), [dict(row) for row in rows])
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as conn:
        conn.exec_driver_sql("VACUUM ANALYZE")  # as autovacuum would have by then
    return db


@contextmanager
def served(db: Database) -> Iterator[str]:
    stop, urls = threading.Event(), queue.Queue[str]()
    server = threading.Thread(target=serve, args=(db, WebSettings(port=0), stop, urls.put))
    server.start()
    try:
        yield urls.get()
    finally:
        stop.set()
        server.join()


def fetch(url: str) -> bytes:
    with urlopen(quote(url, safe=":/?&=")) as response:
        return bytes(response.read())


def addresses(db: Database, site: str) -> list[str]:
    with db.read() as conn:
        count = conn.scalar(select(func.count()).select_from(core.headlines)) or 0
    cursor, step = "", min(500, count // 2)
    for _ in range(count // 2 // step):
        page = orjson.loads(fetch(f"{site}/api/stories?limit={step}&cursor={cursor}"))
        cursor = page["next_cursor"]
    newest = orjson.loads(fetch(f"{site}/api/search?q=police"))["items"][0]
    earlier = (datetime.fromisoformat(newest["published_at"]) - timedelta(days=3)).date()
    return [site + p.format(middle=cursor, outlet=newest["source"], earlier=earlier) for p in PATHS]


def compare(urls: Sequence[str]) -> list[str]:
    """The two take turns, and the fastest run counts, so that other load favours neither."""
    best = dict.fromkeys(urls, float("inf"))
    for url in [*urls] * RUNS:
        started = time.perf_counter()
        fetch(url)
        best[url] = min(best[url], time.perf_counter() - started)
    week, archive = best.values()
    sizes = " / ".join(f"{len(fetch(url)) / 1000:.0f}" for url in urls)
    return [f"{week * 1000:.1f}", f"{archive * 1000:.1f}", f"{archive / week:.2f}", sizes]


def read_forever(urls: Sequence[str], pause: float) -> None:
    for url in cycle(urls):
        due = time.monotonic() + pause
        fetch(url)
        time.sleep(max(0, due - time.monotonic()))


def intake(db: Database, urls: Sequence[str], news: Sequence[Article]) -> Iterator[list[str]]:
    """The cluster stage runs in the server's process, as in the daemon."""
    with db.write() as conn:
        lease = leases.acquire(conn, ROLE)
    assert lease
    stage = ClusterStage(db, lease)
    first, *batches = chunks(news, INTAKE_BATCH)
    stage.process(Batch(first))
    seconds = defaultdict[str, list[float]](list)
    for batch, crowd in zip(batches, cycle(CROWDS)):
        count, pause = CROWDS[crowd]
        fork = multiprocessing.get_context("fork")
        readers = [fork.Process(target=read_forever, args=(urls, pause)) for _ in range(count)]
        for reader in readers:
            reader.start()
        time.sleep(0.2 + len(seconds[crowd]) * 0.013)  # so that batches meet readers in any phase
        started = time.perf_counter()
        stage.process(Batch(batch))
        seconds[crowd].append(time.perf_counter() - started)
        for reader in readers:
            reader.kill()
            reader.join()
        fetch(urls[0])  # waits out the requests that are still queued
    for crowd, times in seconds.items():
        yield [crowd, f"{median(times) * 1000:.0f}", f"{max(times) * 1000:.0f}"]


def storing_microseconds(db: Database, news: Sequence[Article], indexed: bool) -> float:
    """For each article, in the fastest of many small batches. All is rolled back."""
    drop = "DROP TRIGGER index_article" if db.is_sqlite else "ALTER TABLE articles DROP words"
    rows = [(n.to_bytes(16), a, Placement(n, None, 0, b"")) for n, a in enumerate(news, 10**9)]
    seconds = []
    with db.write() as conn:
        if not indexed:
            conn.exec_driver_sql(drop)
        for batch in chunks(rows, INTAKE_BATCH):
            started = time.perf_counter()
            articles.add(conn, batch)
            seconds.append((time.perf_counter() - started) / len(batch))
        conn.rollback()
    return min(seconds) * 1e6


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="+")
    parser.add_argument("--keep", type=Path, required=True)
    parser.add_argument("--postgres", nargs=2)
    given = parser.parse_args()
    given.keep.mkdir(exist_ok=True)
    if not (given.keep / "archive.db").exists():
        build(given.files, given.keep)
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        targets = given.postgres or [f"{scratch}/week.db", f"{scratch}/archive.db"]
        urls = []
        for name, target in zip(["week", "archive"], targets, strict=True):
            db = stack.enter_context(copy(given.keep / f"{name}.db", target))
            urls.append(addresses(db, stack.enter_context(served(db))))
            with db.read() as conn:
                print(
                    name, conn.scalar(select(func.count()).select_from(core.articles)), "articles"
                )
        rows = [[path, *compare(pair)] for path, *pair in zip(PATHS, *urls, strict=True)]
        print_table(["request", "week ms", "archive ms", "ratio", "kB of each"], rows)
        mixed = [urls[1][PATHS.index(p)] for p in ("/", "/search?q=police", "/api/stories")]
        news = load(str(given.keep / "intake.jsonl"))
        rows = list(intake(db, mixed, news))
        print_table([f"storing {INTAKE_BATCH} articles, with", "median ms", "worst ms"], rows)
        bare, indexed = (storing_microseconds(db, news, indexed) for indexed in (False, True))
        print(f"inserting an article: {bare:.0f} µs bare, {indexed:.0f} µs with the search index")


if __name__ == "__main__":
    main()
