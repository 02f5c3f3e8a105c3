"""Serving the sample feeds on loopback."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from headwire.demo.feeds import Outlet

FEED_PATH = "/headwire-demo/"
HELD_BACK = timedelta(minutes=15)  # in a live demo, the latest news breaks while the user watches
SPEED_UP = 20


@contextmanager
def serve_feeds(outlets: Sequence[Outlet], live: bool) -> Iterator[list[str]]:
    """Yields the feeds' addresses."""
    by_path = {FEED_PATH + outlet.key: outlet for outlet in outlets}
    started = datetime.now(UTC)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path not in by_path:
                return self.send_error(404)
            elapsed = datetime.now(UTC) - started
            until = started - HELD_BACK + elapsed * SPEED_UP if live else started
            self.send_response(200)
            self.end_headers()
            self.wfile.write(by_path[self.path].feed(until))
            return None

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield [f"http://127.0.0.1:{server.server_port}{path}" for path in by_path]
        finally:
            server.shutdown()
