"""Damaged feeds, records and files, and what must hold however they are damaged.

For a long run: python -m tests.stream.feeds.mutations SECONDS [SAMPLE...]
"""

import contextlib
import random
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from newstext.article import Article
from newstext.errors import HeadwireError
from newstext.records import FIELDS, decode_article, encode_article, read_article
from stream.feeds.items import read_items
from stream.feeds.news import distinct, find_news
from stream.feeds.opml import read_opml
from stream.feeds.parsing import parse_feed
from stream.files import read_articles

SAMPLES = [
    *(p.read_bytes() for p in sorted(Path(__file__).parent.glob("cases/*/[f12]*"))),
    b'title,text,published\n"Ferry, again",It sailed.,25/03/2026 2:20 PM\n',
    b'{"id": 1, "title": "A", "published": 1789459200}\n{"text": "By Ann Lee | It sailed."}\n',
    b'[\n {"title": "A", "source": {"name": "Post"}},\n {"text": ["B"]}\n]',
    b'<opml><body><outline text="A" xmlUrl="https://a.example/"/></body></opml>',
]
PIECES = [
    *(
        piece.encode()
        for piece in [
            "<",
            ">",
            "&",
            '"',
            "'",
            "]",
            "[",
            "{",
            "}",
            ",",
            ".",
            "(",
            "/",
            "=",
            "a",
            "A",
            "9",
            "é",
            "青",
            "…",
            "&amp;",
            "&#",
            "&#xD800;",
            "&#99999999;",
            "<a",
            "<a>",
            "</a>",
            "<p>",
            "<item>",
            "</item>",
            "<title>",
            "<![CDATA[",
            "]]>",
            "<!--",
            "-->",
            "<rss",
            "<link",
            "<outline",
            'a="',
            "\\ud800",
            "\\u0000",
            "http://[",
            'xml:base="//["',
            "9999-12-31T23:59:59-23:00",
            "0001-01-01",
            "1e999",
            "U.S.",
            "(AP)",
            "By",
            "Ann",
            "-",
            "|",
            "<font",
        ]
    ),
    *(b" ", b"\n", b"\r", b"\0", b"\xff", b"\xef\xbb\xbf", b"\xff\xfe", b"\x1f\x8b", b"\xc3"),
]
NOW = datetime(2026, 10, 1, tzinfo=UTC)
URL = "https://feeds.example/feed"


def damaged(sample, chance):
    data = bytearray(sample)
    for _ in range(chance.choice([1, 2, 5, 20])):
        at = chance.randrange(len(data) + 1)
        run = b"".join(chance.choices(PIECES, k=chance.randint(0, 3)))
        repeats = chance.choices([1, 10, 10_000], [80, 18, 2])[0]
        data[at : at + chance.choice([0, 0, 1, 30, 300])] = run * repeats
    return bytes(data)


def check(data, path):
    """Only a HeadwireError may come of it, and every article must be fit to store and send."""
    path.write_bytes(data)
    text = data.decode(errors="surrogateescape")
    articles = []
    with contextlib.suppress(HeadwireError):
        listed = distinct(read_items(parse_feed(data, URL), URL)[0])
        first = find_news(listed, [], 1, NOW)
        again = find_news(listed, first.memories, 1, NOW)
        assert {a.external_id for a in again.articles} == {a.external_id for a in first.articles}
        articles += first.articles
    with contextlib.suppress(HeadwireError):
        articles += [a for a in read_articles(str(path)) if isinstance(a, Article)]
    with contextlib.suppress(HeadwireError):
        articles.append(read_article(dict.fromkeys(FIELDS, text)))
    with contextlib.suppress(HeadwireError):
        read_opml(str(path))
    for article in articles:
        encoded = encode_article(article)
        assert decode_article(encoded, "", "") == article
        assert article.title or article.text
        assert "\0" not in article.title + article.text + article.url + article.source
        assert len(encoded) < 100_000


def main(seconds, *paths):
    samples = SAMPLES + [Path(path).read_bytes()[:20_000] for path in paths]
    seed, slowest = 0, (0.0, 0)
    with tempfile.TemporaryDirectory() as folder:
        while time.process_time() < float(seconds):
            seed += 1
            chance, started = random.Random(seed), time.process_time()
            try:
                check(damaged(chance.choice(samples), chance), Path(folder) / "input")
            except Exception as error:
                print(f"seed {seed}: {error!r:.200}")
            slowest = max(slowest, (time.process_time() - started, seed))
    print(f"{seed:,} inputs; the slowest took {slowest[0]:.2f} s (seed {slowest[1]})")


if __name__ == "__main__":
    main(*sys.argv[1:])
