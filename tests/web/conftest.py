import queue
import threading
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection

import orjson
import pytest
from bs4 import BeautifulSoup

from headwire.web.server import serve
from headwire.web_options import WebSettings
from tests.web.newsroom import Newsroom


@dataclass
class Answer:
    status: int
    headers: Message
    text: str

    @property
    def json(self):
        return orjson.loads(self.text)

    @property
    def page(self):
        return BeautifulSoup(self.text, "lxml")

    def texts(self, selector):
        return [" ".join(node.get_text().split()) for node in self.page.select(selector)]


class Site:
    """The real server, in a thread."""

    def __init__(self, db, settings):
        self.stop, urls = threading.Event(), queue.Queue()
        self.thread = threading.Thread(target=serve, args=(db, settings, self.stop, urls.put))
        self.thread.start()
        self.url = urls.get(timeout=60)

    def get(self, path, status=200, headers=None, method="GET"):
        connection = HTTPConnection(self.url.removeprefix("http://"), timeout=60)
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        answer = Answer(response.status, response.headers, response.read().decode())
        connection.close()
        assert answer.status == status, answer.text
        return answer

    def close(self):
        self.stop.set()
        self.thread.join()


@pytest.fixture
def open_site():
    sites = []

    def open_site(db, **settings):
        sites.append(Site(db, WebSettings(**{"port": 0} | settings)))
        return sites[-1]

    yield open_site
    for site in sites:
        site.close()


@pytest.fixture
def site(db, open_site):
    return open_site(db)


@pytest.fixture
def news(db):
    return Newsroom(db)
