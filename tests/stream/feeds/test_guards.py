"""Every server here is the test's own, and names are looked up by a stand-in."""

import base64
import gzip
import socket
import subprocess
import sys
import zlib

import pytest
from aiohttp.abc import AbstractResolver

from storage import feeds, quarantine
from stream.feeds.addresses import is_public
from stream.feeds.subscriptions import subscribe
from tests.stream.feeds.site import FERRY, MONDAY, TUESDAY, item, rss

REFUSAL = "is a private address: pass --allow-private-feeds to allow those"


class Loopback(AbstractResolver):
    """Every name means this machine."""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        address = {"host": "127.0.0.1", "port": port, "family": socket.AF_INET}
        return [{"hostname": host, "proto": 0, "flags": 0, **address}]

    async def close(self):
        pass


def named(url):
    return url.replace("127.0.0.1", "news.example")


def opml(folder, url):
    path = folder / "list.opml"
    path.write_text(f'<opml><body><outline xmlUrl="{url}"/></body></opml>')
    return str(path)


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "::",
        "fe80::1",
        "fc00::1",
        "fec0::1",
        "::ffff:127.0.0.1",
        "::127.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_private_addresses_are_known(address):
    assert not is_public(address)


def test_public_addresses_are_known():
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("way", ["redirect", "page", "list"])
@pytest.mark.parametrize("allowed", [False, True])
def test_a_name_that_was_not_typed_may_not_lead_to_a_private_address(
    way, allowed, newsroom, site, other_site, tmp_path
):
    target = named(other_site.serve(FERRY))
    page = f'<html><link rel="alternate" type="application/atom+xml" href="{target}">'
    given = {
        "redirect": site.redirect("/moved", target),
        "page": site.serve(page.encode(), "/"),
        "list": opml(tmp_path, target),
    }
    newsroom.poll(given[way], resolver=Loopback(), allow_private=allowed)
    assert len(other_site.requests) == len(newsroom.titles) == allowed
    assert newsroom.errors[0].endswith(f"news.example {REFUSAL}") != allowed


def test_a_typed_name_may_be_private(newsroom, site):
    assert len(newsroom.poll(named(site.serve(FERRY)), resolver=Loopback())) == 1


def test_a_typed_host_does_not_vouch_for_its_other_ports(newsroom, site, other_site):
    newsroom.poll(site.redirect("/feed", other_site.serve(FERRY)))
    assert (newsroom.errors, other_site.requests) == ([f"127.0.0.1 {REFUSAL}"], [])


def test_a_moved_feed_does_not_count_as_typed(newsroom, site, other_site):
    newsroom.poll(site.redirect("/feed", other_site.serve(FERRY), 301), allow_private=True)
    newsroom.poll()
    assert (newsroom.errors, len(other_site.requests)) == ([f"127.0.0.1 {REFUSAL}"], 1)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "[::ffff:127.0.0.1]"])
def test_a_list_entry_that_is_plainly_private_is_refused_at_once(host, newsroom, site, tmp_path):
    result = subscribe(newsroom.db, [opml(tmp_path, site.url().replace("127.0.0.1", host))])
    assert (result.added, result.refused[0].reason.endswith(REFUSAL)) == ([], True)


def test_a_redirect_may_not_lead_to_a_file(newsroom, site, tmp_path):
    (tmp_path / "feed.xml").write_bytes(FERRY)
    newsroom.poll(site.redirect("/feed", (tmp_path / "feed.xml").as_uri()), allow_private=True)
    assert newsroom.errors == ["redirected to what is not an http or https address"]


def test_a_proxy_is_used_but_is_no_way_round_the_guard(newsroom, site, tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url(""))
    site.serve(FERRY, "http://typed.example/feed")
    listed = opml(tmp_path, "http://listed.example/feed")
    newsroom.poll("http://typed.example/feed", listed, resolver=Loopback())
    assert [path for path, _ in site.requests] == ["http://typed.example/feed"]
    assert newsroom.errors == ["", f"listed.example {REFUSAL}"]


def test_no_proxy_is_honoured(newsroom, site, other_site, monkeypatch):
    monkeypatch.setenv("http_proxy", other_site.url(""))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert (len(newsroom.poll(site.serve(FERRY))), other_site.requests) == (1, [])


def test_credentials_go_to_their_host_alone_and_are_never_shown(newsroom, site, other_site):
    target = other_site.serve(rss(item("", "empty")), "/feed?api_key=hush")
    url = site.redirect("/feed?token=hush", target).replace("//", "//ann:hush%40@")
    subscribe(newsroom.db, [url], headers={"X-Key": "hush"})
    newsroom.poll(allow_private=True)
    (_, home), (_, away) = site.requests + other_site.requests
    assert home["Authorization"] == "Basic " + base64.b64encode(b"ann:hush@").decode()
    assert (home["X-Key"], away["X-Key"], away["Authorization"]) == ("hush", None, None)
    with newsroom.db.read() as conn:
        shown = [*feeds.health(conn), *quarantine.entries(conn)]
    assert len(shown) == 2
    assert "hush" not in repr(shown)


def test_a_dripping_answer_meets_the_deadline(newsroom, site):
    def drip(request):
        request.answer(b"<rss>", Content_Length=None)
        while not site.closing.wait(0.05):
            request.wfile.write(b" ")

    newsroom.poll(site.route("/feed", drip), deadline=0.5)
    assert newsroom.errors == ["no complete answer within 0.5 seconds"]


def test_a_redirect_loop_ends(newsroom, site):
    newsroom.poll(site.redirect("/feed", "/feed"))
    assert (newsroom.errors, len(site.requests)) == (["more than 5 redirects"], 6)


def test_an_answer_that_breaks_off_is_a_failure(newsroom, site):
    newsroom.poll(site.serve(FERRY, Content_Length=len(FERRY) + 9))
    assert newsroom.errors == ["the answer was cut short, or its compression is broken"]


def test_a_compressed_feed_is_read(newsroom, site):
    assert len(newsroom.poll(site.serve(gzip.compress(FERRY), Content_Encoding="gzip"))) == 1


@pytest.mark.parametrize("newest_first", [True, False])
def test_of_too_many_items_the_newest_are_read(newest_first, newsroom, site):
    items = [item(f"Notice {n}", str(n), date=TUESDAY if n < 1000 else MONDAY) for n in range(1100)]
    sent = newsroom.poll(site.serve(rss(*(items if newest_first else reversed(items)))))
    assert [article.published.day for article in sent] == [15] * 1000


CAPPED_POLL = """
import resource, sys
from storage.database import open_database
from stream.feeds.poller import Poller
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
Poller(open_database(sys.argv[1]), lambda found: print(*(a.title[:20] for a in found), sep="\\n")
).poll_once()
"""


def test_hostile_feeds_are_refused_under_a_cap_on_memory_and_time(newsroom, site, tmp_path):
    def endless(request):
        request.answer(b"<rss>", Content_Length=None)
        while True:
            request.wfile.write(b" " * 65_536)

    packer = zlib.compressobj(wbits=31)
    first, then = (packer.compress(bytes(2**22)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    (tmp_path / "private.txt").write_text("private")
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    entities += f'<!ENTITY e0 "ha"><!ENTITY file SYSTEM "{(tmp_path / "private.txt").as_uri()}">'
    doctype = f'<!DOCTYPE rss SYSTEM "{site.url("/dtd")}" [{entities}]>'.encode()
    too_large = "the answer is larger than 10,000,000 bytes"
    expected = {
        site.route("/endless", endless): too_large,
        site.serve(first + then * 1000, "/bomb", Content_Encoding="gzip"): too_large,
        site.serve(rss("<a/>" * 2_000_000), "/tags"): "the feed has more than 300,000 tags",
        site.serve(rss("<item/>" * 30_000), "/items"): "the feed has more than 20,000 items",
        site.serve(b'{"items":' + b"[" * 10**6, "/json"): "the answer is nested too deeply",
        site.serve(doctype + rss("<item><title>&e12; &file;</title></item>"), "/entities"): "",
        site.serve(rss(item("Deep", "d", extra="<a>" * 10**5), item("Next", "n")), "/deep"): "",
        site.serve(rss(item("Long " * 10**6, "l", text="word " * 500_000)), "/long"): "",
    }
    subscribe(newsroom.db, list(expected))
    command = [sys.executable, "-c", CAPPED_POLL, newsroom.db.name]
    titles = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert newsroom.errors == list(expected.values())
    assert {t for t in titles.splitlines() if "feed failed" not in t} == {
        "&e12; &file;",
        "Deep",
        "Next",
        "Long " * 4,
    }
    assert "/dtd" not in dict(site.requests)
