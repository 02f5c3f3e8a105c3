"""`headwire replay`: article files through the stages."""

import os
import time
from contextlib import closing

import click

from headwire.article_files import ArticleFiles, article_files
from headwire.options import (
    Roles,
    db_option,
    log_format_option,
    max_length_option,
    option,
    spacy_model_option,
    workers_option,
)
from headwire.signals import stop_on_signal
from newstext.article import Rejected

MAX_DEFAULT_WORKERS = 4


@click.command()
@article_files
@db_option
@option(
    "--roles",
    type=Roles("cluster", "headline"),
    default="cluster,headline",
    help="With cluster alone, the headline jobs are left pending.",
)
@workers_option
@max_length_option
@spacy_model_option
@log_format_option
def command(
    files: ArticleFiles,
    target: str,
    roles: frozenset[str],
    workers: int | None,
    max_length: int,
    spacy_model: str | None,
) -> None:
    """Cluster and headline the articles in files.

    A FILE is JSON Lines, a JSON array or CSV, gzipped or not, or - for standard input.
    Replaying a file again changes nothing, so an interrupted replay is safe to repeat.
    """
    started = time.monotonic()
    if "cluster" not in roles:
        raise click.BadParameter("a replay needs the cluster role", param_hint="--roles")
    import structlog

    from newstext.model import locate_model
    from storage.database import open_database
    from storage.spool import Spool
    from stream.replay import Replay
    from stream.workers import WorkerSettings

    with closing(Spool()) as spool:
        rejected: list[Rejected] = []
        spool.fill(files.read(rejected.append))
        files.fail_if_all_rejected()
        processes = workers or min(os.cpu_count() or 1, MAX_DEFAULT_WORKERS)
        settings = None
        if "headline" in roles:
            settings = WorkerSettings(locate_model(spacy_model), processes, max_length)
        stop = stop_on_signal()
        with open_database(target) as db:
            replay = Replay(db, spool, stop)
            replay.run(rejected, settings)
    if stop.is_set():
        raise click.ClickException("stopped early; run the same command again to go on")
    seconds = time.monotonic() - started
    structlog.get_logger().info(
        "replayed",
        **replay.outcomes,
        seconds=round(seconds, 1),
        articles_per_second=round(files.read_count / seconds),
    )
