"""A web server on loopback whose answers a test sets, and feeds to serve from it."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

MONDAY = "Mon, 14 Sep 2026 08:00:00 GMT"
MONDAY_NOON = "Mon, 14 Sep 2026 12:00:00 GMT"
TUESDAY = "Tue, 15 Sep 2026 08:00:00 GMT"


def item(title, link="", guid="", date=MONDAY, text="", extra=""):
    link = link if "://" in link or not link else f"https://post.example/{link}"
    parts = {"title": title, "link": link, "guid": guid, "pubDate": date, "description": text}
    inner = "".join(f"<{tag}>{escape(value)}</{tag}>" for tag, value in parts.items() if value)
    return f"<item>{inner}{extra}</item>"


def rss(*items):
    head = "<title>Harbour Post</title><link>https://post.example/</link>"
    return f'<rss version="2.0"><channel>{head}{"".join(items)}</channel></rss>'.encode()


FERRY = rss(item("Ferry resumes", "ferry"))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        with suppress(ConnectionError):
            self.server.routes.get(self.path, lambda request: request.answer(b"", 404))(self)

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests = {}, []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def url(self, path="/feed"):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def route(self, path, handle):
        self.routes[path] = handle
        return self.url(path)

    def serve(self, body, path="/feed", status=200, **headers):
        return self.route(path, lambda request: request.answer(body, status, **headers))

    def redirect(self, path, to, status=302):
        return self.serve(b"", path, status, Location=to)

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
