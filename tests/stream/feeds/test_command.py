import json
import sqlite3
from contextlib import closing
from pathlib import Path

from stream.feeds.addresses import feed_address
from stream.feeds.opml import read_opml
from tests.stream.feeds.site import FERRY, item, rss


def listed(headwire):
    return [json.loads(line) for line in headwire("feeds", "list", "--json").stdout.splitlines()]


def test_add_finds_a_sites_feed_and_remove_takes_either_address(headwire, site):
    site.serve(FERRY)
    page = site.serve(b'<html><a href="/feed">RSS</a></html>', "/home")
    added = headwire("feeds", "add", page, "--user", "ann:hush", "--header", "X-Key: hush")
    assert added.stderr == f"Added {site.url()}: Harbour Post (items: 1)\n"
    assert site.requests[-1][1]["X-Key"] == "hush"
    assert [(feed["url"], feed["status"]) for feed in listed(headwire)] == [(site.url(), "new")]
    assert "hush" not in headwire("feeds", "export").stdout
    headwire("feeds", "remove", page)
    assert "There is no feed 1" in headwire("feeds", "remove", "1", status=1).stderr


def test_import_goes_on_past_bad_entries(headwire, tmp_path):
    addresses = [
        "ftp://a.example/",
        "https://b.example/feed",
        "http://localhost/",
        "feed://c.example/",
    ]
    outlines = "\n".join(f'<outline xmlUrl="{address}"/>' for address in addresses)
    (tmp_path / "list.opml").write_text(f"<opml>{outlines}</opml>")
    assert headwire("feeds", "import", "list.opml").stderr.splitlines() == [
        "list.opml, line 1: 'ftp://a.example/' is not an http or https address",
        "list.opml, line 3: localhost is a private address: "
        "pass --allow-private-feeds to allow those",
        "list.opml: 2 added, 0 already there, 2 refused",
    ]
    headwire("feeds", "export", "out.opml")
    assert "0 added, 2 already there" in headwire("feeds", "import", "out.opml").stderr


def test_run_once_stores_an_edit_in_place_and_list_shows_what_is_broken(headwire, site, tmp_path):
    for title in ("Mill to hire 2,000", "Mill to hire 200"):
        headwire("run", site.serve(rss(item(title, "a", "1"))), site.url("/gone"), "--once")
    with closing(sqlite3.connect(tmp_path / "headwire.db")) as db:
        assert db.execute("SELECT title FROM story_articles").fetchall() == [("Mill to hire 200",)]
    assert "HTTP 404 Not Found" in headwire("feeds", "list", "--problems").stdout


def test_the_example_list_is_valid():
    outlines = read_opml(str(Path(__file__).parents[3] / "examples" / "news.opml"))
    assert len({feed_address(outline.address) for outline in outlines}) == len(outlines) > 20
