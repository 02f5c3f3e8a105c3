"""Makes this release's database from the demo: python -m tests.releases.record"""

import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

FOLDER = Path(__file__).parent
VIEWS = ("story_articles", "story_headlines", "headline_history", "story_redirects", "event_models")


def read_views(path):
    with closing(sqlite3.connect(path)) as conn:
        conn.row_factory = sqlite3.Row
        return {
            view: [dict(row) for row in conn.execute(f"SELECT * FROM {view} ORDER BY 1, 2")]
            for view in VIEWS
        }


def main():
    name = FOLDER / version("headwire")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "demo.db")
        for arguments in ["demo", "--once"], ["train"], ["watch", "add", "ferry"]:
            subprocess.run([sys.executable, "-m", "headwire", *arguments, "--db", path], check=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as conn:
            conn.execute("UPDATE leases SET host = 'localhost', pid = 1")  # not this machine's name
            conn.execute("VACUUM")
        Path(f"{name}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        Path(f"{name}.json.gz").write_bytes(
            gzip.compress(json.dumps(read_views(path)).encode(), mtime=0)
        )


if __name__ == "__main__":
    main()
