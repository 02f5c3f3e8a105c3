"""Running the web server until it is told to stop."""

import asyncio
import socket
import threading
from collections.abc import Callable

import structlog
from aiohttp import web

from headwire.web import access, probes
from headwire.web.site import add_site
from headwire.web_options import WebSettings
from newstext.errors import HeadwireError
from storage.database import Database

STOP_CHECK_SECONDS = 0.1
SHUTDOWN_SECONDS = 1

log = structlog.get_logger()


def serve(
    db: Database,
    settings: WebSettings,
    stop: threading.Event,
    on_listening: Callable[[str], None] = lambda url: None,
) -> None:
    """Blocks until `stop` is set. `on_listening` gets the server's URL, with its real port."""
    with _listen(settings) as listener:
        asyncio.run(_run(_application(db, settings), listener, stop, on_listening))


def _application(db: Database, settings: WebSettings) -> web.Application:
    app = web.Application(middlewares=[access.guard(settings)])
    app.on_response_prepare.append(access.add_security_headers)
    app.add_routes(probes.routes)
    if settings.pages:
        add_site(app, db)
    return app


def _listen(settings: WebSettings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise HeadwireError(
            f"cannot listen on {settings.host}:{settings.port}: {reason}; "
            "choose another address with --listen"
        ) from error


async def _run(
    app: web.Application,
    listener: socket.socket,
    stop: threading.Event,
    on_listening: Callable[[str], None],
) -> None:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS)
    await runner.setup()
    try:
        site = web.SockSite(runner, listener)
        await site.start()
        log.info("listening", url=site.name)
        on_listening(site.name)
        while not stop.is_set():
            await asyncio.sleep(STOP_CHECK_SECONDS)
    finally:
        await runner.cleanup()
