from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import feedparser
import pytest
from sqlalchemy import delete, update

from storage import feeds, stories, watches
from storage.tables import core
from storage.tables.feeds import feeds as feeds_table
from tests.web.newsroom import NOON

HOSTILE = """</title></a>"'><script>alert(1)</script><img src=x onerror=alert(1)>{{7*7}}&amp;]]>"""
PAGES = ["/", "/stories", "/developing", "/watches", "/feeds", "/events"]


def headlines_on(answer):
    return answer.texts(".stories h2")


def add_feed(db, url, **state):
    with db.write() as conn:
        feeds.add(conn, [feeds.Feed(0, url, url, NOON, NOON, **state)])


def test_an_empty_database_says_what_to_do(site):
    assert "headwire feeds add" in site.get("/").text
    for path in [*PAGES, "/search", "/search?q=ferry"]:
        assert site.get(path).texts(".empty"), path
    assert feedparser.parse(site.get("/feed.atom").text).entries == []


def test_stories_are_ranked_by_outlets_and_growth(site, news):
    news.story("Yesterday's big story", size=12, hours=-30)
    news.story("One outlet, again and again", size=9, source="post.example")
    news.story("Five outlets")
    news.story("Eight outlets", size=8)
    news.story("Last month", size=20, hours=-700)
    front = site.get("/")
    assert headlines_on(front) == [
        "Eight outlets",
        "Five outlets",
        "One outlet, again and again",
        "Yesterday's big story",
    ]
    assert front.texts(".outlet-count")[0] == "8 outlets"
    assert front.texts(".growth") == ["+8 outlets in 3 h", "+5 outlets in 3 h"]
    assert "began 30 h ago" in front.texts(".stories .facts")[-1]
    assert all(path["d"] for path in front.page.select(".spark path")[:3])


def test_stray_dates_move_neither_now_nor_the_ranking(site, news):
    news.story("Eight outlets", size=8)
    misdated = news.story("Misdated", hours=-20)
    news.article("From next year", story=misdated, hours=9000)
    news.article("From the far future", published=datetime(9000, 1, 1, tzinfo=UTC))
    front = site.get("/")
    assert headlines_on(front) == ["Eight outlets", "Misdated"]
    assert front.texts(".as-of") == ["As of the newest articles, 9 Mar 2021, 12:07 UTC"]
    site.get(f"/stories/{misdated}")


def test_current_news_is_aged_by_the_wall_clock(site, news):
    news.story("Ferries stop", published=datetime.now(UTC) - timedelta(hours=2, minutes=5))
    front = site.get("/")
    assert front.texts(".live") == ["Live"]
    assert "began 2 h ago" in front.texts(".stories .facts")[0]


def test_stories_short_of_a_headline_are_developing(site, news):
    news.story("Alone", size=1, headlined=False)
    nearly = news.story("Nearly there", size=4, headlined=False)
    assert "No story has a headline yet" in site.get("/").text
    news.story("Headlined")
    assert headlines_on(site.get("/developing")) == ["Nearly there", "Alone"]
    assert site.get(f"/stories/{nearly}").texts(".story-head .kicker, h1") == [
        "Developing: no headline yet",
        "Nearly there",
    ]


def test_a_story_shows_its_course_and_its_evidence(db, site, news):
    before, after = news.story("Strike called", hours=-50), news.story("Strike ends", hours=50)
    key = news.article("Wire report", source="reader.example", hours=1)
    copy = news.article("Wire report", story=key, source="agency.example", copy_of=key)
    news.article("Wire report", story=key, source="third.example", copy_of=copy, hours=2)
    news.article("Own report", story=key, source="own.example", hours=3)
    news.headline(key, "Dockers to strike")
    news.headline(key, "Dockers strike", origin="[group] strikes")
    with db.write() as conn:
        stories.link(conn, {key: before, after: key})
    page = site.get(f"/stories/{key}")
    assert page.texts("h1") == ["Dockers strike"]
    assert page.texts(".reports .byline b") == ["agency.example", "own.example"]
    assert page.texts(".reports details b") == ["reader.example", "third.example"]
    assert page.texts(".tag") == ["First", "Supports the headline"]
    assert page.texts(".race li")[:2] == ["agency.example first", "reader.example +1 h"]
    assert page.texts("#history li > span") == ["Dockers to strike"]
    assert page.texts("#evidence dd")[:3] == ["1 article", "heady, model 7", "[group] strikes"]
    assert "rejected: unsupported name" in page.text
    assert page.texts(".saga li") == ["Before Strike called", "After Strike ends"]


def test_a_merged_story_redirects_and_an_unknown_one_is_not_found(site, news):
    dead, survivor = news.story("Dead"), news.story("Survivor")
    news.merge(dead, survivor)
    for prefix in "/stories", "/api/stories":
        assert site.get(f"{prefix}/{dead}", 302).headers["Location"] == f"{prefix}/{survivor}"
        for unknown in 999, "9" * 19, "9" * 50, "-1", "x":
            site.get(f"{prefix}/{unknown}", 404)
    assert headlines_on(site.get("/")) == ["Survivor"]


def test_a_headline_outlives_its_articles(db, site, news):
    key = news.story("Ferries stop")
    with db.write() as conn:
        conn.execute(delete(core.articles))
    assert site.get(f"/stories/{key}").texts("h1, .empty") == [
        "Ferries stop",
        "Its articles are no longer stored.",
    ]
    assert headlines_on(site.get("/stories")) == ["Ferries stop"]
    site.get("/")


def test_search_marks_its_words_and_pages_with_its_filters(site, news):
    news.story("Ferries stop", size=3, source="post.example")
    news.story("Ferry sinks", size=2)
    first = site.get("/search?q=ferry&outlet=post.example&since=&limit=2")
    assert first.texts("mark") == ["Ferries", "Ferries"]
    second = site.get(first.page.select_one("[rel=next]")["href"])
    assert second.texts(".reports h2, .in-story") == ["Ferries stop", "Ferries stop"]
    assert not second.page.select("[rel=next]")
    assert "needs a word" in site.get("/search?q=-ferry", 400).text


def test_learnt_events_are_those_of_the_model_in_service(site, news):
    news.learn("[1] sue [2]")
    news.learn("[1] buy [2]", "[1] acquire [2]")
    page = site.get("/events")
    assert page.texts(".events ul li") == ["[1] buy [2] 25%", "[1] acquire [2] 25%"]
    assert "Model 2" in page.texts(".heading")[0]


def test_feed_health_shows_no_credentials(db, site):
    url = "https://me:hunter2@paid.example/private/4f9c-hunter2-77ab01.rss?token=hunter2&u=hunter2"
    add_feed(db, "https://fine.example/rss", succeeded_at=NOON, last_article_at=datetime.now(UTC))
    add_feed(db, url, headers={"X-Key": "hunter2"}, failures=3, error="HTTP 500")
    page = site.get("/feeds")
    assert page.texts(".rows .tag") == ["broken", "ok"]
    assert page.texts(".fault") == ["HTTP 500 (3 failures in a row)"]
    for answer in page, site.get("/api/feeds"):
        assert "https://paid.example/private/***.rss?token=***" in answer.text
        assert "hunter2" not in answer.text


def test_atom_has_the_headlines_overall_and_for_a_watch(db, site, news):
    ferry = news.story("Ferries to stop")
    news.story("Bridge opens", hours=1)
    hook = watches.Destination(watches.WEBHOOK, "https://hooks.example/hunter2", "hunter2")
    with db.write() as conn:
        watch = watches.add(conn, "Boats", "ferry", hook)
    first = feedparser.parse(site.get("/feed.atom").text)
    assert (first.version, first.bozo) == ("atom10", False)
    assert [entry.title for entry in first.entries] == ["Bridge opens", "Ferries to stop"]
    news.headline(ferry, "Ferries stop")
    listed = site.get("/watches")
    assert "hunter2" not in listed.text
    [entry] = feedparser.parse(site.get(listed.page.select_one("a.tag")["href"]).text).entries
    assert (entry.title, entry.link) == ("Ferries stop", f"{site.url}/stories/{ferry}")
    assert entry.id == first.entries[1].id  # a revision is not news again
    site.get(f"/watches/{watch.id + 1}.atom", 404)


@pytest.mark.parametrize("url", ["javascript:alert(1)", 'https://a.example/"onclick="alert(1)'])
def test_feed_text_stays_text(db, site, news, url):
    hostile = {"lead": HOSTILE + ".", "source": HOSTILE, "url": url}
    key = news.story(HOSTILE, **hostile)
    news.headline(key, HOSTILE + "\x08\u202e\uffff", origin=HOSTILE)
    news.story(HOSTILE, size=2, headlined=False, **hostile)
    add_feed(db, "https://a.example/", title=HOSTILE, failures=1, error=HOSTILE)
    with db.write() as conn:
        conn.execute(update(feeds_table).values(url="javascript:" + HOSTILE))
        watches.add(conn, HOSTILE, HOSTILE)
    news.learn(HOSTILE)
    searched = "/search?q=alert+%22%3E%3Cscript%3E"
    for path in *PAGES, f"/stories/{key}", searched:
        page = site.get(path).page
        assert HOSTILE in page.main.get_text(), path
        assert not page.select("body script, main img, [onerror], [onclick]"), path
        assert all(a["href"].startswith(("/", "#", "https://")) for a in page.select("a")), path
        assert "\u202e" not in str(page)
    atom = ElementTree.fromstring(site.get("/feed.atom").text)
    assert atom.findtext("{*}entry/{*}title").strip() == HOSTILE


def test_an_unchanged_page_is_not_sent_again(site, news):
    news.story("Ferries stop")
    known = {"If-None-Match": site.get("/").headers["ETag"]}
    site.get("/", 304, known)
    news.story("Bridge opens")
    site.get("/", 200, known)
