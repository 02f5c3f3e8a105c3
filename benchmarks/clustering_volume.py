"""Cost, memory, restart and index recall, with months of news as they came and within one day.

python -m benchmarks.clustering_volume ARTICLES...

Each measurement has its own process, which reads the articles a batch at a time.
"""

import pickle
import resource
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from benchmarks.clustering_recall import both_choices
from clustering import Clusterer, Member
from clustering.arrivals import Arrival
from clustering.layout import DAY, NONE
from headwire.output import print_table
from newstext.article import Article
from stream.files import read_articles
from stream.stages.cluster import BATCH_ARTICLES

PROBE_EVERY = 250  # articles

Batch = list[tuple[int, Article]]


def spool(paths: Sequence[str], file: Path) -> timedelta:
    """Cleans the articles once. Returns the time that they span."""
    read = (item for path in paths for item in read_articles(path))
    articles = enumerate(item for item in read if isinstance(item, Article) and item.published)
    ends = []
    with file.open("wb") as out:
        while batch := list(islice(articles, BATCH_ARTICLES)):
            pickle.dump(batch, out)
            ends += batch[0][1].published, batch[-1][1].published
    return max(ends) - min(ends)


def batches(file: Path, squeeze: float) -> Iterator[Batch]:
    start = None
    with file.open("rb") as spooled:
        while spooled.peek(1):
            batch = pickle.load(spooled)
            start = start or batch[0][1].published
            yield [
                (n, replace(a, published=start + (a.published - start) / squeeze)) for n, a in batch
            ]


def peak_megabytes() -> str:
    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:,.0f}"


def warm_up(file: Path) -> None:
    """Compiles or loads all the code, expiry included, so that none of that is measured."""
    Clusterer().add(next(batches(file, 0.01)))


def cost(file: Path, squeeze: float) -> dict[str, str]:
    warm_up(file)
    clusterer, seconds, count, peaks = Clusterer(), 0.0, 0, []
    members: list[Member] = []
    for batch in batches(file, squeeze):
        started = time.process_time()
        changes = clusterer.add(batch)
        seconds += time.process_time() - started
        count += len(batch)
        members = [member for member in members if member.time >= changes.horizon]
        members += [
            Member(*placed[:4]) for placed in changes.placements if placed.story_id is not None
        ]
        peaks.append(peak_megabytes())
    window = clusterer.window
    articles = window.articles[: window.totals[0]["articles"]]
    story = dict(
        zip(articles["id"].tolist(), window.stories["id"][articles["story"]].tolist(), strict=True)
    )
    members = [m._replace(story_id=story[m.article_id]) for m in members if m.article_id in story]
    started = time.process_time()
    Clusterer.restore(clusterer.checkpoint(), members)
    restart = time.process_time() - started
    return {
        "articles in the window": f"{len(members):,}",
        "CPU microseconds an article": f"{seconds / count * 1e6:.0f}",
        "peak MB, a quarter through": peaks[len(peaks) // 4],
        "peak MB, at the end": peaks[-1],
        "restart, as a share of clustering": f"{restart / seconds:.1%}",
    }


def recall(file: Path, squeeze: float) -> dict[str, str]:
    clusterer, found = Clusterer(), []
    for batch in batches(file, squeeze):
        for start in range(0, len(batch), PROBE_EVERY):
            article_id, article = batch[start]
            arrival = Arrival(article_id, article, article.published.timestamp())
            indexed, exhaustive = both_choices(clusterer, arrival)
            if exhaustive != NONE:
                found.append(indexed == exhaustive)
            clusterer.add(batch[start : start + PROBE_EVERY])
    return {"index finds the exhaustive story": f"{sum(found) / len(found):.1%} of {len(found)}"}


def main(*paths: str) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        file = Path(folder, "articles")
        days = pool.submit(spool, paths, file).result().total_seconds() / DAY
        pool.submit(warm_up, file).result()
        normal, squeezed = (
            pool.submit(cost, file, squeeze).result() | pool.submit(recall, file, squeeze).result()
            for squeeze in (1, days)
        )
    print_table(
        ["", f"over {days:.0f} days", "in one day"],
        [(name, normal[name], squeezed[name]) for name in normal],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
