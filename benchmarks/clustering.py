"""Story quality and speed, beside river's TextClust and MiniLM embeddings.

python -m benchmarks.clustering ARTICLES

Articles with a `story` are scored; a file with none gives the speeds alone.

The peers are slow: on 17,000 articles this takes about five minutes.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import TypeVar

from benchmarks.clustering_peers import MiniLM, single_pass, textclust
from benchmarks.running import HEADWIRE
from clustering import Clusterer
from clustering.layout import DAY
from clustering.scores import Scores, b_cubed, credits
from headwire.labelled_stories import Labelled, read_labelled
from headwire.output import print_table
from newstext.article import Article
from stream.stages.cluster import BATCH_ARTICLES

Result = TypeVar("Result")

RUNS = 5
TEXTCLUST_ARTICLES = 4000  # the last ones; it slows down as it goes, so this flatters it
MINILM_SETTINGS = ((0.6, 0.05), (0.65, 0.05), (0.6, 0.1), (0.55, 0.1))  # threshold, daily decay


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def score(items: Sequence[Labelled], found: Sequence[int | None]) -> Scores | None:
    pairs = [(item.story, story) for item, story in zip(items, found, strict=True) if item.story]
    return b_cubed(credits(*zip(*pairs, strict=True))) if pairs else None


def headwire(articles: Sequence[Article]) -> tuple[list[int | None], float]:
    """Each article's story in the end, and the clusterer's CPU time, in the daemon's batches."""
    clusterer, numbered, total = Clusterer(), list(enumerate(articles)), 0.0
    found: list[int | None] = []
    for start in range(0, len(numbered), BATCH_ARTICLES):
        changes, seconds = timed(partial(clusterer.add, numbered[start : start + BATCH_ARTICLES]))
        found = [changes.moves.get(n, changes.merges.get(s, s)) for n, s in enumerate(found)]
        found += [placed.story_id for placed in changes.placements]
        total += seconds
    return found, total


def minilm(items: Sequence[Labelled]) -> tuple[Scores | None, float]:
    """With the settings that suit this file best."""
    articles = [item.article for item in items]
    days = [article.published.timestamp() / DAY if article.published else 0 for article in articles]
    vectors, embedding_seconds = timed(partial(MiniLM().embed, articles))
    runs = [timed(partial(single_pass, vectors, days, *settings)) for settings in MINILM_SETTINGS]
    scored = [(score(items, found), embedding_seconds + seconds) for found, seconds in runs]
    return max(scored, key=lambda run: run[0].f1 if run[0] else 0)


def replay_seconds(path: str) -> float:
    """CPU time of the whole command: start-up, reading, cleaning, clustering and SQL."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with tempfile.TemporaryDirectory() as folder:
        command = [*HEADWIRE, "replay", path, "--db", Path(folder, "db"), "--roles", "cluster"]
        subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(path: str) -> None:
    items = read_labelled(path, print, needs_labels=False)
    articles, last = [item.article for item in items], items[-TEXTCLUST_ARTICLES:]
    rows: list[tuple[str, Scores | None, float]] = []
    # Our runs are short, so they take the median of several; the first loads the compiled code.
    found, seconds = sorted((headwire(articles) for _ in range(RUNS)), key=itemgetter(1))[RUNS // 2]
    rows.append(("Headwire", score(items, found), len(items) / seconds))
    seconds = median(replay_seconds(path) for _ in range(RUNS))
    rows.append(("replay --roles cluster", None, len(items) / seconds))
    baselines = []
    for name, predict in ("TextClust, learn and predict", True), ("TextClust, learn only", False):
        found, seconds = timed(partial(textclust, [item.article for item in last], predict))
        baselines.append(len(last) / seconds)
        rows.append((name, score(last, found), baselines[-1]))
    scores, seconds = minilm(items)
    rows.append(("MiniLM", scores, len(items) / seconds))
    print_table(
        ["", "f1", "big_f1", "a CPU second", "times TextClust", "times learn only"],
        [
            (
                name,
                s and f"{s.f1:.3f}",
                s and f"{s.big_f1:.3f}",
                f"{rate:,.0f}",
                *(f"{rate / baseline:.1f}" for baseline in baselines),
            )
            for name, s, rate in rows
        ],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
