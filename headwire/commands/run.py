"""`headwire run`: the daemon."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

import click

from headwire.kafka_options import kafka_options
from headwire.options import (
    ROLES,
    Duration,
    Roles,
    db_option,
    log_format_option,
    max_length_option,
    option,
    spacy_model_option,
    workers_option,
)
from headwire.output import note
from headwire.poll_options import poll_options
from headwire.signals import stop_on_signal
from headwire.web_options import WebSettings, web_options
from stream.feeds.settings import PollSettings
from stream.kafka.settings import KafkaSettings

if TYPE_CHECKING:
    from storage.database import Database
    from stream.driver import Driver


@click.command()
@click.argument("feeds", metavar="[URL|FILE.opml]...", nargs=-1)
@db_option
@option("--roles", type=Roles(*ROLES), default=",".join(ROLES), help="What this process does.")
@option("--once", is_flag=True, help="Poll every feed now, work off all that is pending, and exit.")
@option(
    "--retrain-every",
    type=Duration(),
    default="6h",
    help="How often the models are trained again, if there are new stories.",
)
@option(
    "--keep",
    type=Duration(),
    help="Delete articles older than this, such as 90d. Headlines stay. By default, keep all.",
)
@workers_option
@max_length_option
@spacy_model_option
@log_format_option
@web_options
@poll_options
@kafka_options
def command(
    feeds: Sequence[str],
    target: str,
    roles: frozenset[str],
    once: bool,
    retrain_every: timedelta,
    keep: timedelta | None,
    workers: int | None,
    max_length: int,
    spacy_model: str | None,
    web: WebSettings,
    poll_settings: PollSettings,
    kafka: KafkaSettings | None,
) -> None:
    """Run the daemon. Feeds named here are remembered."""
    stop = stop_on_signal()
    from headwire.serving import serve_daemon
    from newstext.model import locate_model
    from storage.database import open_database
    from stream.daemon import DaemonSettings
    from stream.supervisor import keep_trying
    from stream.workers import WorkerSettings

    worker_settings = None
    if "headline" in roles:
        worker_settings = WorkerSettings(locate_model(spacy_model), workers or 1, max_length)
    settings = DaemonSettings(roles, poll_settings, worker_settings, retrain_every, keep)
    db = (
        open_database(target)
        if once
        else keep_trying("start", stop, partial(open_database, target))
    )
    if db is None:
        return
    with db:
        _subscribe(db, feeds, poll_settings, hint="poll" in roles and not kafka)
        serve_daemon(db, _driver(db, kafka), settings, None if once else _web(web, roles), stop)


def _subscribe(db: "Database", feeds: Sequence[str], polling: PollSettings, hint: bool) -> None:
    from storage.feeds import count

    if feeds:
        from stream.feeds.subscriptions import subscribe

        for entry in subscribe(db, feeds, polling.allow_private).refused:
            note(f"skipped {entry.origin}, {entry.place}: {entry.reason}")
    with db.read() as conn:
        if hint and not count(conn):
            note("There are no feeds yet. Add some with `headwire feeds add URL`.")


def _driver(db: "Database", kafka: KafkaSettings | None) -> "Driver":
    if kafka is None:
        from stream.embedded import EmbeddedDriver

        return EmbeddedDriver(db)
    from stream.kafka.driver import KafkaDriver

    return KafkaDriver(db, kafka)


def _web(web: WebSettings, roles: frozenset[str]) -> WebSettings:
    """Without the web role, a process serves only its metrics, and not on the page's port."""
    if "web" in roles:
        return web
    source = click.get_current_context().get_parameter_source("listen")
    is_default = source is click.core.ParameterSource.DEFAULT
    return replace(web, pages=False, port=0 if is_default else web.port)
