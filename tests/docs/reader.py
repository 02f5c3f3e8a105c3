"""A reader of the manual at a shell, with loopback feeds in place of real addresses."""

import json
import os
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from headwire.demo.feeds import load_outlets
from headwire.demo.server import serve_feeds
from tests.docs.pages import ROOT, blocks
from tests.news import FERRY, LAWSUIT, reports, write_articles

_CALL = r"^(?:\.venv/bin/)?headwire "


def script_of(page):
    """The page's shell blocks that call Headwire, with each daemon told to finish."""
    calling = [b for b in blocks((ROOT / page).read_text(), "sh") if re.search(_CALL, b, re.M)]
    script = re.sub(_CALL, "headwire ", "".join(calling), flags=re.M)
    return re.sub(r"^headwire (run|demo)\b", r"\g<0> --once", script, flags=re.M)


@pytest.fixture
def shell(tmp_path):
    """Runs a script in a folder that has the files which the manual names."""
    articles = [*reports(FERRY, "ferry"), *reports(LAWSUIT, "lawsuit")]
    lines = write_articles(tmp_path / "articles.jsonl", articles).read_text().splitlines()
    collection = {"id": 1, "articles": [json.loads(line) for line in lines[: len(FERRY)]]}
    (tmp_path / "collections.jsonl").write_text(json.dumps(collection))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with serve_feeds(load_outlets(datetime.now(UTC)), live=False) as (typed, *listed):
        (tmp_path / "examples").mkdir()
        outlines = "".join(f'<outline xmlUrl="{url}"/>' for url in listed)
        (tmp_path / "examples/news.opml").write_text(f"<opml><body>{outlines}</body></opml>")

        def run(script, **variables):
            done = subprocess.run(
                ["bash", "-exc", re.sub(r"https?://\S+", typed, script)],
                cwd=tmp_path,
                env=os.environ | {"PATH": path, "HEADWIRE_ALLOW_PRIVATE_FEEDS": "1"} | variables,
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, done.stderr
            return done.stdout

        yield run
