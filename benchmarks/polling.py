"""A polling round over many loopback feeds, beside feedparser fetching them one by one.

python -m benchmarks.polling [--feeds 2000] [--hosts 200] [--delay 3]
"""

import argparse
import asyncio
import logging
import multiprocessing
import random
import socket
import tempfile
import time
from collections.abc import Callable, Sequence
from email.utils import formatdate
from functools import cache
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

import feedparser
import structlog
from aiohttp import web

from newstext.article import Article
from newstext.records import encode_article
from storage import inbox
from storage.database import open_database
from stream.feeds.poller import Poller
from stream.feeds.subscriptions import subscribe

ITEMS = 30
NEW_ITEMS = 2  # in a feed that has changed
WORDS = [a + b + c for a in ("bar", "fen", "tor", "mil", "ash") for b in "aeiou" for c in "dlmnrst"]


def kind_of(feed: int) -> str:
    """A twentieth are slow, a twentieth fail, and a tenth change; each host has a mixture."""
    return {0: "slow", 1: "failing", 2: "changing", 3: "changing"}.get(feed % 20, "quiet")


@cache
def feed_xml(feed: int, edition: int) -> bytes:
    items = []
    for number in range(edition * NEW_ITEMS, edition * NEW_ITEMS + ITEMS):
        words = random.Random(feed * 1000 + number).choices(WORDS, k=60)
        title, lead, rest = (
            " ".join(part).capitalize() for part in (words[:10], words[10:35], words[35:])
        )
        items.append(
            f"<item><title>{title}</title><link>https://outlet{feed}.example/{number}</link>"
            f"<guid>{feed}-{number}</guid><pubDate>{formatdate(1.7e9 + number * 3600)}</pubDate>"
            f"<description><![CDATA[<p>{lead}.</p><p>{rest}.</p>]]></description></item>"
        )
    body = "".join(reversed(items))
    return f'<rss version="2.0"><channel><title>{feed}</title>{body}</channel></rss>'.encode()


def serve(sockets: list[socket.socket], edition: "Synchronized[int]", delay: float) -> None:
    async def answer(request: web.Request) -> web.Response:
        feed = int(request.match_info["feed"])
        kind = kind_of(feed)
        if kind == "failing":
            return web.Response(status=500 if feed % 40 == 1 else 200, text="<html>Down</html>")
        if kind == "slow":
            await asyncio.sleep(delay)
        current = edition.value if kind == "changing" else 0
        if request.headers.get("If-None-Match") == f'"{current}"':
            return web.Response(status=304)
        return web.Response(body=feed_xml(feed, current), headers={"ETag": f'"{current}"'})

    app = web.Application()
    app.router.add_get("/{feed}", answer)
    web.run_app(app, sock=sockets, print=None, access_log=None)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def measure(urls: list[str], edition: "Synchronized[int]", folder: Path) -> None:
    healthy = [url for feed, url in enumerate(urls) if kind_of(feed) in ("quiet", "changing")]
    arrivals: list[float] = []
    with open_database(folder / "feeds.db") as db:

        def sink(articles: Sequence[Article]) -> None:
            with db.write() as conn:
                inbox.append(conn, [encode_article(article) for article in articles])
            arrivals.extend([time.perf_counter()] * len(articles))

        subscribe(db, urls)
        poller = Poller(db, sink)
        rows = {"Headwire, first round": timed(poller.poll_once)}
        arrivals.clear()
        edition.value += 1
        started = time.perf_counter()
        rows["Headwire, a tenth changed"] = timed(poller.poll_once)
    assert len(arrivals) == NEW_ITEMS * sum(kind_of(n) == "changing" for n in range(len(urls)))

    def one_by_one() -> None:
        assert all(len(feedparser.parse(url).entries) == ITEMS for url in healthy)

    peer = rows["feedparser, the healthy ones"] = timed(one_by_one)
    print(f"{'':30}{'seconds':>9}{'ratio':>7}{'CPU s':>9}{'ratio':>7}")
    for name, (wall, cpu) in rows.items():
        print(f"{name:30}{wall:9.1f}{wall / peer[0]:7.2f}{cpu:9.1f}{cpu / peer[1]:7.2f}")
    print(f"The {len(arrivals)} new articles were safe after {max(arrivals) - started:.1f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--feeds", type=int, default=2000)
    parser.add_argument("--hosts", type=int, default=200, help="ports, each a host to the poller")
    parser.add_argument("--delay", type=float, default=3, help="seconds that a slow feed takes")
    options = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(options.hosts)]
    ports = random.Random(0).choices([s.getsockname()[1] for s in sockets], k=options.feeds)
    edition = multiprocessing.Value("i", 0)
    server = multiprocessing.Process(target=serve, args=(sockets, edition, options.delay))
    server.start()
    try:
        with tempfile.TemporaryDirectory() as folder:
            urls = [f"http://127.0.0.1:{port}/{feed}" for feed, port in enumerate(ports)]
            measure(urls, edition, Path(folder))
    finally:
        server.kill()


if __name__ == "__main__":
    main()
