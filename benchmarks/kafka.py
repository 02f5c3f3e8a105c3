"""Kafka mode against embedded mode, and two workers against one.

python -m benchmarks.kafka ARTICLES [cluster] [full] [workers]

It starts PostgreSQL and Kafka itself. Times are those of whole commands unless marked. CPU is
that of Headwire's processes, without the two servers.
"""

import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from benchmarks.running import HEADWIRE, seconds_of
from deploy.kafka.broker import Broker
from headwire.output import print_table
from storage.database import open_database
from storage.tables.core import headlines
from tests.postgres import Postgres

PARTS = ("cluster", "full", "workers")
WORKERS = ("--workers", 2)


class Cost(NamedTuple):
    seconds: float
    cpu: float = 0.0


def cost_of(*commands: Sequence[object]) -> Cost:
    """Runs `headwire` commands side by side."""
    started, cpu = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with ThreadPoolExecutor(len(commands)) as pool:
        list(pool.map(lambda command: seconds_of(*HEADWIRE, *command), commands))
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu
    return Cost(time.perf_counter() - started, cpu)


def headline_span(path: Path) -> float:
    """The seconds from the first headline to the last, which leaves out the start-up."""
    with open_database(path) as db, db.read() as conn:
        times = conn.scalars(select(headlines.c.generated_at)).all()
    return float((max(times) - min(times)).total_seconds())


def compare(base_name: str, base: Cost, others: dict[str, Cost]) -> list[Sequence[str]]:
    return [
        (
            name,
            f"{cost.seconds:.1f}",
            f"{cost.cpu:.1f}" if cost.cpu else "",
            f"{base.seconds / cost.seconds:.2f}",
        )
        for name, cost in {base_name: base, **others}.items()
    ]


def main(path: str, *parts: str) -> None:
    parts, table = parts or PARTS, []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres, broker = Postgres(), Broker(folder)
        stack.callback(postgres.remove)
        stack.callback(broker.kill)
        broker.start()

        def on_kafka(prefix: str, db: object, *options: object) -> Sequence[object]:
            where = ("--kafka", broker.address, "--kafka-prefix", prefix, "--db", db)
            return ("run", "--once", *where, *options)

        def publish(prefix: str) -> Cost:
            return cost_of(("publish", path, "--kafka", broker.address, "--kafka-prefix", prefix))

        backlog = folder / "backlog.db"
        embedded = cost_of(("replay", path, "--db", backlog, "--roles", "cluster"))
        if "cluster" in parts:
            sent = publish("cluster")
            read = cost_of(on_kafka("cluster", postgres.new_database(), "--roles", "cluster"))
            both = Cost(sent.seconds + read.seconds, sent.cpu + read.cpu)
            lite = cost_of(on_kafka("cluster", folder / "kafka.db", "--roles", "cluster"))
            others = {
                "  Kafka and SQLite": lite,
                "  Kafka and PostgreSQL": read,
                "  the same, after publish": both,
            }
            table += compare("cluster role: replay into SQLite", embedded, others)
        if "full" in parts:
            replay = cost_of(("replay", path, "--db", folder / "full.db", *WORKERS))
            sent = publish("full")
            read = cost_of(on_kafka("full", postgres.new_database(), *WORKERS))
            both = Cost(sent.seconds + read.seconds, sent.cpu + read.cpu)
            others = {"  Kafka and PostgreSQL": read, "  the same, after publish": both}
            table += compare("to headlines: replay into SQLite", replay, others)
        if "workers" in parts:
            costs, spans = [], []
            for workers in 1, 2:
                db = shutil.copy(backlog, folder / f"workers{workers}.db")
                command = on_kafka(f"workers{workers}", db, "--roles", "headline")
                costs.append(cost_of(*[command] * workers))
                spans.append(Cost(headline_span(db)))
            table += compare("backlog of jobs: one worker", costs[0], {"  two workers": costs[1]})
            table += compare("first to last headline: one", spans[0], {"  two": spans[1]})
    print_table(["", "seconds", "CPU seconds", "relative speed"], table)


if __name__ == "__main__":
    main(*sys.argv[1:])
