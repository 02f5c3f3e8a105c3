"""HEADY against its baselines, as its training data grows.

    python -m benchmarks.heady DATABASE COLLECTIONS

DATABASE is a replay of the months before COLLECTIONS, whose lines have "references".
"""

import argparse
import time
from collections.abc import Callable
from datetime import timedelta
from statistics import fmean

from sqlalchemy import select

import heady
from headlines.rouge import bootstrap, rouge
from headwire.collection_files import parsed, read_records
from heady.training import train
from newstext.collection import Collection
from storage import models
from storage.database import open_database
from storage.tables.core import stories
from stream.training import MAX_STORIES, split

MONTHS = (1, 2, 4)
LIMIT = 75

Method = Callable[[Collection], list[heady.Proposal]]


def trained_models(target: str) -> dict[str, heady.EventModel]:
    with open_database(target, create=False) as db, db.read() as conn:
        patterns = models.recent_patterns(conn, MAX_STORIES)
        dates = {row.id: row.last_published_at for row in conn.execute(select(stories))}
    end = max(dates[story] for story in patterns)
    trained = {}
    for months in MONTHS:
        since = end - timedelta(days=30 * months)
        training, _ = split({s: data for s, data in patterns.items() if dates[s] >= since})
        trained[f"heady, {months} mo, {len(training)} stories"] = train(training)
    return trained


def by_patterns(model: heady.EventModel | None) -> Method:
    return lambda collection: heady.propose(heady.extract(collection), model, LIMIT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    parser.add_argument("collections")
    arguments = parser.parse_args()
    records = read_records(arguments.collections)
    collections = [by_method["heady"] for by_method in parsed(records, ["heady"], None)]
    trained = trained_models(arguments.database)
    some = next(iter(trained.values()))
    empty = heady.EventModel([], some.network, some.link_support, some.event_support)
    methods: dict[str, Method] = {
        "frequent-pattern": by_patterns(None),
        "heady, knowing no pattern": by_patterns(empty),
        **{name: by_patterns(model) for name, model in trained.items()},
        "topicsum": heady.topicsum,
        "msc": lambda collection: heady.msc(collection, LIMIT),
        "frequent-title": heady.frequent_title,
        "latest-title": heady.latest_title,
    }
    print(f"{'':30} answered  ROUGE-1  against frequent-pattern (95%)  differs  CPU ms")
    baseline: list[tuple[str, float]] = []
    for name, method in methods.items():
        start = time.process_time()
        texts = [found[0].text[:LIMIT] if (found := method(c)) else "" for c in collections]
        milliseconds = 1000 * (time.process_time() - start) / len(texts)
        rows = [(t, rouge(t, r.references)[0]) for t, r in zip(texts, records, strict=True)]
        baseline = baseline or rows
        pairs = list(zip(rows, baseline, strict=True))
        gain = bootstrap([ours[1] - theirs[1] for ours, theirs in pairs])
        print(
            f"{name:30} {fmean(map(bool, texts)):8.0%} {fmean(score for _, score in rows):8.3f}"
            f"  {gain.mean:+.3f} ({gain.low:+.3f} to {gain.high:+.3f})     "
            f"{fmean(ours[0] != theirs[0] for ours, theirs in pairs):8.0%} {milliseconds:7.1f}"
        )


if __name__ == "__main__":
    main()
