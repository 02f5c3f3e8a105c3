"""From a story's fifth article to its stored headline, under a steady load.

python -m benchmarks.latency ARTICLES

The file's last articles go to a live daemon at the baseline's rate; the rest is replayed first.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sqlalchemy import func, select

from benchmarks.running import HEADWIRE, baseline_rate, daemon, load, seconds_of
from clustering import Clusterer
from headwire.output import print_table
from newstext.article import HEADLINE_SIZE, Article
from newstext.identity import identity
from newstext.records import encode_article
from storage.database import Database, open_database
from storage.tables.core import headlines
from storage.tables.models import event_model_versions
from stream.embedded import EmbeddedDriver

PHASE_SECONDS = 60
SETTLE_SECONDS = 8
TICK_SECONDS = 0.1


def fifth_articles(articles: Sequence[Article]) -> dict[int, int]:
    """For each story, the place of the article that brought it to five, by a join or a merge."""
    clusterer, sizes, story_of, fifth = Clusterer(), Counter[int](), {}, {}
    survivors: dict[int, int] = {}
    for place, article in enumerate(articles):
        changes = clusterer.add([(place + 1, article)])
        [placed] = changes.placements
        moves = {key: story for key, story in changes.moves.items() if key in story_of}
        if placed.story_id is not None and not placed.repeat:
            moves[placed.article_id] = placed.story_id
        for key, story in moves.items():
            old = story_of.get(key, 0)
            while old in survivors:
                old = survivors[old]
            sizes[old] -= 1
            sizes[story] += 1
            story_of[key] = story
        for dead, survivor in changes.merges.items():
            sizes[survivor] += sizes.pop(dead, 0)
            survivors[dead] = survivor
        for story in {*moves.values(), *changes.merges.values()}:
            if sizes[story] >= HEADLINE_SIZE:
                fifth.setdefault(story, place)
    return fifth


def send(db: Database, articles: Sequence[Article], rate: float) -> list[float]:
    """Returns the time at which each article was sent."""
    sent: list[float] = []
    started = time.time()
    while len(sent) < len(articles):
        time.sleep(TICK_SECONDS)
        now = time.time()
        batch = articles[len(sent) : int((now - started) * rate)]
        EmbeddedDriver(db).publish(batch)
        sent += [now] * len(batch)
    return sent


def main(path: str) -> None:
    articles = list({identity(article): article for article in load(path)}.values())
    rate, fifth = baseline_rate(articles), fifth_articles(articles)
    size = min(int(rate * PHASE_SECONDS), len(articles) // 3)
    start, table = len(articles) - 2 * size, []
    with tempfile.TemporaryDirectory() as folder:
        history, target = Path(folder, "history.jsonl"), Path(folder, "live.db")
        history.write_bytes(b"\n".join(map(encode_article, articles[:start])))
        seconds_of(*HEADWIRE, "replay", history, "--db", target)
        for name, every in ("not training", "6h"), ("training without pause", "1s"):
            with open_database(target) as db, daemon(target, "--retrain-every", every):
                time.sleep(SETTLE_SECONDS)
                sent = dict(enumerate(send(db, articles[start : start + size], rate), start))
                time.sleep(SETTLE_SECONDS)
                with db.read() as conn:
                    firsts = conn.execute(select(headlines).where(headlines.c.revision == 1)).all()
                    trained = conn.scalar(select(func.count()).select_from(event_model_versions))
            delays = [
                row.generated_at.timestamp() - sent[fifth[row.story_id]]
                for row in firsts
                if fifth.get(row.story_id) in sent
            ]
            seconds = [f"{value:.2f}" for value in np.percentile(delays, [50, 99])]
            table.append((name, len(delays), trained, *seconds))
            start += size
    print_table([f"{rate:.0f} articles a second", "stories", "models", "median s", "99th s"], table)


if __name__ == "__main__":
    main(*sys.argv[1:])
