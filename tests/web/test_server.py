import asyncio
import base64
import threading

import click
import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from headwire.web.access import guard
from headwire.web.server import serve
from headwire.web_options import WebSettings, web_options
from newstext.errors import HeadwireError
from storage.database import Database, open_database
from stream import metrics
from stream.health import Health
from tests.postgres import free_port

PATHS = ["/", "/api/stories", "/api/openapi.json", "/feed.atom", "/metrics", "/static/live.js"]


@pytest.fixture
def db(tmp_path):
    with open_database(tmp_path / "test.db") as db:
        yield db


@pytest.fixture(autouse=True)
def health(monkeypatch):
    monkeypatch.setattr("headwire.web.probes.HEALTH", health := Health())
    return health


def settings_from(*arguments):
    command = click.command()(web_options(lambda web: web))
    result = CliRunner().invoke(command, arguments, standalone_mode=False, catch_exceptions=False)
    return result.return_value


def test_addresses_are_read():
    assert settings_from() == WebSettings("127.0.0.1", 8080)
    assert settings_from("--listen", ":90") == WebSettings("127.0.0.1", 90)
    assert settings_from("--listen", "[::1]:0") == WebSettings("::1", 0)
    assert settings_from("--listen", "0.0.0.0:80", "--public").public
    assert "hunter2" not in repr(settings_from("--listen", "0.0.0.0:80", "--token", "hunter2"))


@pytest.mark.parametrize(
    "address", ["0.0.0.0:80", "[::]:80", "0:80", "127.0.0.1.example:80", "localhost", ":70000"]
)
def test_an_open_or_malformed_address_is_wrong_usage(address):
    with pytest.raises(click.UsageError):
        settings_from("--listen", address)


def test_an_empty_token_is_no_token():
    with pytest.raises(click.UsageError):
        settings_from("--listen", "0.0.0.0:80", "--token", "")


def test_a_taken_port_fails_at_once(db, site):
    with pytest.raises(HeadwireError, match="in use"):
        serve(db, WebSettings(port=int(site.url.rpartition(":")[2])), threading.Event())


def test_on_loopback_a_foreign_host_is_refused(db, open_site):
    site = open_site(db, allowed_hosts=frozenset({"news.example"}))
    for path in [*PATHS, "/healthz"]:
        site.get(path, 403, {"Host": "evil.example"})
    for host in "localhost.evil.example", "127.0.0.1.evil.example:80":
        site.get("/", 403, {"Host": host})
    site.get("/", 400, {"Host": "localhost:port"})
    for host in "localhost:8080", "[::1]:80", "News.example":
        site.get("/", 200, {"Host": host})


def test_named_hosts_are_the_only_ones_beyond_loopback_too():
    async def page(request):
        return web.Response()

    def ask(host, *allowed):
        check = guard(WebSettings("0.0.0.0", public=True, allowed_hosts=frozenset(allowed)))
        return asyncio.run(check(make_mocked_request("GET", "/", {"Host": host}), page)).status

    assert ask("any.example") == ask("web:8080", "web") == ask("localhost", "web") == 200
    with pytest.raises(web.HTTPForbidden):
        ask("evil.example", "web")


def test_a_token_guards_everything_but_the_bare_health_status(db, open_site, health):
    site = open_site(db, token="a:secret")
    basic = "Basic " + base64.b64encode(b"anyone:a:secret").decode()
    for path in PATHS:
        assert site.get(path, 401).headers["WWW-Authenticate"].startswith("Basic")
        for right in "Bearer a:secret", basic:
            site.get(path, 200, {"Authorization": right})
    for wrong in "Bearer a", "Bearer", "Basic !", "Basic é", "Digest a:secret":
        site.get("/", 401, {"Authorization": wrong})
    health.fail("poll", "a private reason")
    assert site.get("/healthz", 503).text == ""


def test_every_answer_has_a_content_security_policy(site):
    for path, status in [*((path, 200) for path in PATHS), ("/nowhere", 404)]:
        policy = site.get(path, status).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_health_gives_its_reasons(site, health):
    assert site.get("/healthz").json["status"] == "ok"
    health.fail("cluster", "the disk is full")
    assert site.get("/healthz", 503).json["problems"] == {"cluster": "the disk is full"}


def test_without_pages_there_are_only_the_probes(db, open_site):
    site = open_site(db, pages=False)
    metrics.ARTICLES.labels("stored")
    families = text_string_to_metric_families(site.get("/metrics").text)
    assert "headwire_articles" in {family.name for family in families}
    site.get("/healthz")
    site.get("/", 404)


def test_the_probes_answer_while_the_database_is_away(db, open_site):
    nowhere = db.url.set("postgresql+psycopg", "me", "hunter2", "127.0.0.1", free_port(), "news")
    site = open_site(Database(nowhere))
    site.get("/metrics")
    site.get("/healthz")
    assert "not answering" in site.get("/", 503).text
    assert "not answering" in site.get("/api/stories", 503).json["error"]
