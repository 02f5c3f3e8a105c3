"""Every reading command and view on databases of any size, against importing SQLAlchemy.

python -m benchmarks.commands DATABASE...
"""

import os
import sys
import time
from collections.abc import Iterator

from sqlalchemy import text

from benchmarks.running import HEADWIRE, seconds_of
from headwire.output import print_table
from storage.database import open_database

RUNS = 7
COMMANDS = (
    "--help",
    "stories",
    "stories --json --limit 100",
    "stories --search government",
    "story {story}",
    "search government",
    "events",
    "models list",
    "feeds list",
    "watch list",
    "quarantine list",
)
QUERIES = (
    "story_headlines ORDER BY last_published_at DESC LIMIT 50",
    "story_articles WHERE story_id = {story}",
    "story_articles ORDER BY published_at DESC LIMIT 50",
    "headline_history WHERE story_id = {story}",
    "story_redirects WHERE story_id = {story}",
    "event_models",
)


def fastest(*command: object) -> float:
    return min(seconds_of(*command) for _ in range(RUNS))


def measure(target: str, yardstick: float) -> Iterator[str]:
    os.environ["HEADWIRE_DB"] = target
    with open_database(target, create=False) as db, db.read() as conn:
        story = conn.scalar(
            text("SELECT story_id FROM story_headlines ORDER BY article_count DESC")
        )
        for command in COMMANDS:
            seconds = fastest(*HEADWIRE, *command.format(story=story).split())
            yield f"{seconds * 1000:.0f} ms, {seconds / yardstick:.2f}x"
        for query in QUERIES:
            started = time.perf_counter()
            conn.execute(text("SELECT * FROM " + query.format(story=story))).all()
            yield f"{(time.perf_counter() - started) * 1000:.1f} ms"


def main(*targets: str) -> None:
    yardstick = fastest(sys.executable, "-c", "import sqlalchemy")
    columns = [list(measure(target, yardstick)) for target in targets]
    header = [f"import sqlalchemy: {yardstick * 1000:.0f} ms", *targets]
    print_table(header, zip([*COMMANDS, *QUERIES], *columns, strict=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
