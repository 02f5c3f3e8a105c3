"""Starting the daemon's roles beside its web server, for `run` and `demo`."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from threading import Event

import structlog

from headwire.web_options import WebSettings
from storage.database import Database
from stream.daemon import Daemon, DaemonSettings
from stream.driver import Driver
from stream.supervisor import run_together

log = structlog.get_logger()


def serve_daemon(
    db: Database,
    driver: Driver,
    settings: DaemonSettings,
    web: WebSettings | None,
    stop: Event,
    on_listening: Callable[[str], None] = lambda url: None,
) -> None:
    """Runs until `stop` is set; without `web`, only until the pending work is done."""
    with closing(driver):
        daemon = Daemon(db, driver, settings, stop)
        if web is None:
            daemon.run_once()
            return
        from headwire.web.server import serve
        from stream.gauges import register_gauges

        register_gauges(db)
        log.info("started", roles=",".join(sorted(settings.roles)), database=db.name)
        run_together({"web": partial(serve, db, web, stop, on_listening), **daemon.duties()}, stop)
        log.info("stopped")
