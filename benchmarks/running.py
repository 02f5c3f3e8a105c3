"""Running Headwire as its users do, and the spaCy baseline that its speed is held against."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from newstext.article import Article
from newstext.model import locate_model
from stream.files import read_articles

HEADWIRE = [sys.executable, "-m", "headwire"]
BASELINE_ARTICLES = 2_000
BASELINE_CHARACTERS = 220


def load(path: str) -> list[Article]:
    """A file's dated articles, oldest first."""
    articles = [a for a in read_articles(path) if isinstance(a, Article) and a.published]
    return sorted(articles, key=lambda article: str(article.published))


def seconds_of(*command: object) -> float:
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - started


def baseline_rate(articles: Sequence[Article]) -> float:
    """Articles a second through the stock pipeline, batched, not counting its start."""
    import spacy

    nlp = spacy.load(locate_model())
    sample = articles[:: max(1, len(articles) // BASELINE_ARTICLES)]
    texts = [text for a in sample for text in (a.title, a.text[:BASELINE_CHARACTERS])]
    started = time.perf_counter()
    for _ in nlp.pipe(texts):
        pass
    return len(sample) / (time.perf_counter() - started)


@contextmanager
def daemon(db: Path, *options: str) -> Iterator[subprocess.Popen[bytes]]:
    command = [*HEADWIRE, "run", "--db", str(db), "--listen", "127.0.0.1:0", *options]
    with db.with_suffix(".log").open("ab") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            yield process
        finally:
            process.terminate()
    if process.returncode:
        sys.exit(db.with_suffix(".log").read_text())
