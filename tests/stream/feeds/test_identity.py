import pytest

from tests.stream.feeds.site import MONDAY, MONDAY_NOON, TUESDAY, item, rss

HIRING = "Brackley Mills will hire 200 workers before the winter."
MORE_HIRING = "Brackley Mills will hire 300 workers before the winter."
STORM = "A storm closed the coast road near Tarnwick overnight."

ONE_ARTICLE = {
    "http becomes https": (
        item("Mill hires", "http://post.example/a", "http://post.example/a"),
        item("Mill hires", "https://www.post.example/a/", "https://www.post.example/a/"),
    ),
    "guid and date are made anew at each poll": (
        item("Mill hires", "a", "1", MONDAY, HIRING),
        item("Mill hires", "a", "2", TUESDAY, HIRING),
    ),
    "an unknown parameter changes under one guid": (
        item("Mill hires", "a?visit=1", "1"),
        item("Mill hires", "a?visit=2", "1"),
    ),
    "an unknown parameter changes, with no guid": (
        item("Mill hires", "a?visit=1", text=HIRING),
        item("Mill hires", "a?visit=2", text=HIRING),
    ),
    "the title is corrected, with no guid": (
        item("Mill to hire 2,000 workers", "a"),
        item("Mill to hire 200 workers", "a", date=MONDAY_NOON),
    ),
    "the title is corrected while the guid changes": (
        item("Mill to hire 2,000", "a", "1", text=HIRING),
        item("Mill to hire 200", "a", "2", text=HIRING),
    ),
    "the title is written anew": (
        item("Mill hires", "a", "1"),
        item("Jobs come to Fenwold", "a", "1"),
    ),
    "the title is written anew, and the guid is the link": (
        item("Mill hires", "a", "https://post.example/a"),
        item("Jobs come to Fenwold", "a", "https://post.example/a"),
    ),
    "a developing story is rewritten and dated again": (
        item("Blast heard at Brackley Mills", "a", "1", MONDAY, "Police were called."),
        item("Two hurt in Brackley explosion", "a", "1", TUESDAY, "A boiler burst at dawn."),
    ),
    "title, link and date change under one guid": (
        item("Mill to hire 200", "a-200", "1", MONDAY, HIRING),
        item("Mill to hire 300", "a-300", "1", MONDAY_NOON, MORE_HIRING),
    ),
    "the text is replaced": (
        item("Mill hires", "a", "1", MONDAY, "More soon."),
        item("Mill hires", "a", "1", MONDAY_NOON, HIRING),
    ),
    "no guid, link or date": (
        item("Mill hires", date="", text=HIRING),
        item("Mill hires", date="", text=MORE_HIRING),
    ),
    "no link, and the title is corrected": (
        item("Mill to hire 2,000", guid="1"),
        item("Mill to hire 200", guid="1"),
    ),
}

TWO_ARTICLES = {
    "the guid is a position": (
        item("Mill hires", "a", "1", text=HIRING),
        item("Road closed", "b", "1", text=STORM),
    ),
    "the guid is a position, and titles follow a pattern": (
        item("Fenwold council approves library", "a", "1", MONDAY),
        item("Fenwold council approves budget", "b", "1", TUESDAY),
    ),
    "notices take turns at one link": (
        item("Coast road closed on Monday", "notices", "1", MONDAY),
        item("Coast road closed on Tuesday", "notices", "2", TUESDAY),
    ),
    "notices take turns at one link, with no guid": (
        item("Mill hires", "notices", text=HIRING),
        item("Road closed", "notices", text=STORM),
    ),
    "guid and link never change": (
        item("Mill hires", "latest", "latest", MONDAY, HIRING),
        item("Road closed", "latest", "latest", TUESDAY, STORM),
    ),
    "a briefing keeps its title and link": (
        item("Morning briefing", "briefing", "", MONDAY, HIRING),
        item("Morning briefing", "briefing", "", TUESDAY, STORM),
    ),
    "a briefing keeps its title and text": (
        item("Morning briefing", "0914", "1", MONDAY, "The news in five minutes."),
        item("Morning briefing", "0915", "2", TUESDAY, "The news in five minutes."),
    ),
    "a briefing keeps its title and text, and has no date": (
        item("Morning briefing", "0914", "1", "", "The news in five minutes."),
        item("Morning briefing", "0915", "2", "", "The news in five minutes."),
    ),
    "the query names the page": (
        item("Mill hires", "story?id=1", text=HIRING),
        item("Mill hires again", "story?id=2", text=MORE_HIRING),
    ),
}


@pytest.mark.parametrize("kind", ONE_ARTICLE)
def test_two_versions_are_one_article(kind, newsroom, site):
    first, second = ONE_ARTICLE[kind]
    (original,) = newsroom.poll(site.serve(rss(first)))
    newsroom.poll(site.serve(rss(second)))
    (latest,) = newsroom.stored.values()
    assert f"<title>{latest.title}</title>" in second
    assert latest.lead in second
    assert latest.published == original.published


@pytest.mark.parametrize("kind", TWO_ARTICLES)
@pytest.mark.parametrize("first_stays", [True, False])
def test_lookalikes_are_two_articles(kind, first_stays, newsroom, site):
    first, second = TWO_ARTICLES[kind]
    newsroom.poll(site.serve(rss(first)))
    assert len(newsroom.poll(site.serve(rss(second, first if first_stays else "")))) == 1
    assert len(newsroom.stored) == 2


def test_one_of_several_items_at_a_shared_link_is_edited(newsroom, site):
    storm = item("Road closed", "notices", "2", text=STORM)
    newsroom.poll(site.serve(rss(item("Mill to hire 200", "notices", "1", text=HIRING), storm)))
    newsroom.poll(site.serve(rss(item("Mill to hire 300", "notices", "1", text=HIRING), storm)))
    assert newsroom.titles == ["Mill to hire 300", "Road closed"]


def test_one_of_several_items_with_a_reused_guid_is_edited(newsroom, site):
    storm = item("Road closed", "b", "?p=", text=STORM)
    newsroom.poll(site.serve(rss(item("Mill to hire 200", "a", "?p=", text=HIRING), storm)))
    newsroom.poll(site.serve(rss(item("Mill to hire 300", "a", "?p=", text=HIRING), storm)))
    assert newsroom.titles == ["Mill to hire 300", "Road closed"]


def test_an_item_listed_twice_is_one(newsroom, site):
    twice = [item("Mill hires", f"a?utm_source={n}", str(n), text=HIRING) for n in (1, 2)]
    assert len(newsroom.poll(site.serve(rss(*twice)))) == 1


def test_an_item_listed_with_its_earlier_version_is_one(newsroom, site):
    old = item("Mill to hire 200", "a", "1", MONDAY, HIRING)
    new = item("Mill to hire 300", "a", "1", MONDAY_NOON, MORE_HIRING)
    newsroom.poll(site.serve(rss(old, new)))
    assert newsroom.titles == ["Mill to hire 300"]


def test_an_article_in_two_feeds_is_one_and_does_not_flap(newsroom_on_each_database, site):
    newsroom = newsroom_on_each_database
    top = site.serve(rss(item("Mill hires", "a?ref=rss-top", "top-1")), "/top")
    trade = site.serve(rss(item("Brackley Mill hires", "a", "trade-9", text=HIRING)), "/trade")
    newsroom.poll(top, trade)
    assert [article.lead for article in newsroom.stored.values()] == [HIRING]
    newsroom.rewrite_feeds(read_at=None)
    assert newsroom.poll() == []


def test_an_article_filed_under_two_sections_is_one(newsroom, site):
    for section in ("local", "trade"):
        feed = rss(item("Mill hires", f"{section}/mill-hires", text=HIRING))
        newsroom.poll(site.serve(feed, f"/{section}"))
    assert len(newsroom.stored) == 1


def test_two_outlets_with_the_same_guid_and_words_have_an_article_each(newsroom, site):
    for outlet in ("post", "star"):
        feed = rss(item("Mill hires", f"https://{outlet}.example/a", "1", text=HIRING))
        newsroom.poll(site.serve(feed, f"/{outlet}"))
    assert sorted(a.source for a in newsroom.stored.values()) == ["post.example", "star.example"]


def test_an_item_that_leaves_and_returns_is_not_sent_again(newsroom, site):
    mill, storm = item("Mill hires", "a", date=""), item("Road closed", "b", date="")
    sent = [len(newsroom.poll(site.serve(rss(listed)))) for listed in (mill, storm, mill)]
    assert sent == [1, 1, 0]


def test_outlets_that_credit_one_agency_have_an_article_each(newsroom, site):
    credit = '<source url="https://norwire.example">Norwire</source>'
    for host in "post.example", "courier.example":
        copy = item("Road closed", f"https://{host}/road", "nw1", text=STORM, extra=credit)
        newsroom.poll(site.serve(rss(copy), f"/{host}"))
    assert len(newsroom.stored) == 2
