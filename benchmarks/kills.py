"""kill -9 to the roles, and restarts of the services, while a file of news goes through.

python -m benchmarks.kills ARTICLES [--kills 100] [--embedded] [--seed 0]

It starts PostgreSQL and Kafka itself. Every article needs an id.
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.running import load
from deploy.kafka.broker import Broker
from headwire.output import print_table
from storage.database import open_database
from stream.kafka.settings import KafkaSettings
from tests.faults.chaos import Chaos
from tests.faults.verdict import agreement, damage
from tests.postgres import Postgres


def main(path: str, kills: int, embedded: bool, seed: int) -> None:
    articles, started = load(path), time.monotonic()
    folder = Path(tempfile.mkdtemp(prefix="headwire-kills-"))
    print(f"The roles' logs are in {folder}", file=sys.stderr)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres, broker, kafka = Postgres(), None, None
        stack.callback(postgres.remove)
        if not embedded:
            broker = Broker(scratch)
            stack.callback(broker.kill)
            broker.start()
            kafka = KafkaSettings((broker.address,))
        url = postgres.new_database()
        chaos = Chaos(folder, url, postgres, broker, kafka, seed)
        chaos.run(articles, kills)
        with open_database(url) as db:
            found = damage(db, articles, len(chaos.notices), kafka)
            f1 = agreement(db, articles, scratch / "unbroken.db")
    print_table(
        [f"{len(articles):,} articles in {time.monotonic() - started:.0f} s", ""],
        [*sorted(chaos.faults.items()), *found.items(), ("B-cubed F1", f"{f1:.4f}")],
    )
    sys.exit(any(found.values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--embedded", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
