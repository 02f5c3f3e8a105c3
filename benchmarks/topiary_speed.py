"""Topiary's cost beside the parse, and how topic discovery grows with the number of articles.

python -m benchmarks.topiary_speed COLLECTIONS [ARTICLES...]
"""

import gc
import resource
import sys
import time
from collections.abc import Iterator
from itertools import islice

from newstext.article import Article, Rejected
from newstext.collection import Collection
from newstext.model import locate_model
from stream.files import read_articles, read_collections
from topiary import discover_topics, propose

MAX_PARSED = 8
ROUNDS = 5
SIZES = (30_000, 100_000, 300_000)


def beside_the_parse(path: str) -> None:
    from newstext.parsing import Parser

    records = [record for record in read_collections(path) if not isinstance(record, Rejected)]
    wanted = [(Collection(r.articles, {}), range(len(r.articles))[:MAX_PARSED]) for r in records]
    parser = Parser(locate_model())
    model = discover_topics(article for record in records for article in record.articles)
    print(f"{'round':8}{'parse ms':>10}{'topiary ms':>12}{'ratio':>8}")
    for number in range(1, ROUNDS + 1):  # the first fills both sides' caches
        start = time.process_time()
        collections = parser.complete(wanted)
        parse = time.process_time() - start
        gc.collect()  # the parser's garbage is not Topiary's cost
        start = time.process_time()
        for collection in collections:
            propose(collection, model, 75)
        ours = time.process_time() - start
        each = 1000 / len(records)
        print(f"{number:<8}{parse * each:10.2f}{ours * each:12.2f}{ours / parse:8.2f}")


def discovery_growth(paths: list[str]) -> None:
    reading = 0.0

    def articles() -> Iterator[Article]:
        nonlocal reading
        items = (item for path in paths for item in read_articles(path))
        while True:
            start = time.process_time()
            batch = [item for item in islice(items, 1000) if isinstance(item, Article)]
            reading += time.process_time() - start
            if not batch:
                return
            yield from batch

    print(f"{'articles':>8}{'seconds':>10}{'µs each':>10}{'peak MB':>10}{'model kB':>10}")
    for size in SIZES:
        reading, start = 0.0, time.process_time()
        model = discover_topics(islice(articles(), size))
        seconds = time.process_time() - start - reading
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        stored = len(model.to_bytes()) / 1000
        print(f"{size:8}{seconds:10.1f}{seconds / size * 1e6:10.0f}{peak:10.0f}{stored:10.0f}")


if __name__ == "__main__":
    if sys.argv[2:]:
        discovery_growth(sys.argv[2:])  # first, so that the peak leaves out spaCy
    beside_the_parse(sys.argv[1])
