import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from tests.operations.news import News


class Request(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Receiver(ThreadingHTTPServer):
    """Answers with each of `statuses`, then with `status`; it holds its answer until `open`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.statuses, self.status = [], [], 200
        self.open, self.called = threading.Event(), threading.Event()
        self.open.set()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/hook/s3cr3t"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def alerts(self):
        return [json.loads(request.body) for request in self.requests]

    @property
    def stories(self):
        return [alert["story"]["story_id"] for alert in self.alerts]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.requests.append(Request(self.path, dict(self.headers), body))
        server.called.set()
        server.open.wait()
        self.send_response(server.statuses.pop(0) if server.statuses else server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


@pytest.fixture
def new_receiver():
    made = []

    def new():
        made.append(Receiver())
        return made[-1]

    yield new
    for server in made:
        server.open.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()


@pytest.fixture
def news(db):
    return News(db)


@pytest.fixture
def watch(db, receiver):
    """Adds a watch whose webhook is the receiver, or another one."""
    from storage import watches
    from stream.alerts.webhook import webhook_destination

    def add(query, to=receiver, name=None):
        with db.write() as conn:
            return watches.add(conn, name or query, query, webhook_destination(to.url))

    return add
