"""`headwire demo`: the real daemon on invented news."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

import click

from headwire.options import ROLES, option, spacy_model_option
from headwire.output import note, printable
from headwire.signals import stop_on_signal
from headwire.web_options import WebSettings, web_options

if TYPE_CHECKING:
    from storage.database import Database

POLL_SECONDS = 3
RETRAIN_EVERY = timedelta(seconds=45)


@click.command()
# Unlike any other --db, this one has no variable or setting: those name the user's real database.
@click.option("--db", "target", metavar="PATH|URL", help="Keep the demo's data here.")
@option("--once", is_flag=True, help="Print the headlines and exit.")
@spacy_model_option
@web_options
def command(target: str | None, once: bool, spacy_model: str | None, web: WebSettings) -> None:
    """Run the daemon on bundled, invented feeds, served on loopback."""
    stop = stop_on_signal()
    from headwire.demo.feeds import load_outlets
    from headwire.demo.server import serve_feeds
    from headwire.serving import serve_daemon
    from newstext.model import locate_model
    from storage.database import open_database
    from stream.daemon import DaemonSettings
    from stream.embedded import EmbeddedDriver
    from stream.feeds.settings import PollSettings
    from stream.workers import WorkerSettings

    workers = WorkerSettings(locate_model(spacy_model))
    os.environ["no_proxy"] = "*"  # a proxy could not reach the demo's feeds
    polling = PollSettings(min_interval=POLL_SECONDS, max_interval=POLL_SECONDS)
    settings = DaemonSettings(frozenset(ROLES), polling, workers, RETRAIN_EVERY, keep=None)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="headwire-demo-"))
        db = stack.enter_context(open_database(target or Path(folder, "demo.db")))
        addresses = stack.enter_context(serve_feeds(load_outlets(datetime.now(UTC)), not once))
        _subscribe(db, addresses)
        note(f"All of this news is invented. It is stored in {db.name}")
        stack.enter_context(_printing_headlines(db))
        serve_daemon(db, EmbeddedDriver(db), settings, None if once else web, stop, _invite)


def _invite(url: str) -> None:
    note(f"Open {url} to watch the stories come in. Ctrl-C stops the demo.")


def _subscribe(db: "Database", addresses: Sequence[str]) -> None:
    """Replaces an earlier demo's feeds, whose port is gone."""
    from headwire.demo.feeds import DOMAIN
    from headwire.demo.server import FEED_PATH
    from storage import articles, feeds
    from stream.feeds.subscriptions import subscribe, unsubscribe

    with db.read() as conn:
        old = feeds.all_feeds(conn)
        has_other_news = articles.any_outside(conn, DOMAIN)
    if has_other_news or any(FEED_PATH not in feed.url for feed in old):
        raise click.ClickException(f"{db.name} holds real data; give the demo a new database")
    unsubscribe(db, [str(feed.id) for feed in old])
    subscribe(db, addresses)


@contextmanager
def _printing_headlines(db: "Database") -> Iterator[None]:
    from storage.listing import StoryFilter, headlined_stories

    shown: set[str] = set()
    done = Event()

    def show_new() -> None:
        with db.read() as conn:
            fresh = [s for s in headlined_stories(conn, StoryFilter()) if s.headline not in shown]
        for story in fresh:
            shown.add(story.headline)
            click.echo(f"{story.article_count:>3} articles  {printable(story.headline)}")

    def watch() -> None:
        while not done.wait(0.5):
            show_new()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
    show_new()
