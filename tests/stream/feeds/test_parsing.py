import json

import pytest

from stream.feeds.document import FeedError
from stream.feeds.items import read_items
from stream.feeds.opml import read_opml, write_opml
from stream.feeds.parsing import parse_feed
from tests.stream.feeds.site import item, rss

URL = "https://feeds.example/news/feed?token=hush"
LEAD = "The ferry sailed on Tuesday."
NEXT = item("Next", "next")


def read(body, charset=None):
    body = body.encode() if isinstance(body, str) else body
    return [s.article for s in read_items(parse_feed(body, URL, charset), URL)[0]]


def atom(entry):
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{entry}</entry></feed>'


@pytest.mark.parametrize(
    ("broken", "title", "lead"),
    [
        ("<title>Q&A: 3 < 5 &copy=1</title></item>", "Q&A: 3 < 5 &copy=1", ""),
        ("<title>A&nbsp;b&#0;&#x1b;&#146;s \x0c</title></item>", "A b\ufffd’s", ""),
        (f"<title>A</title><description><p>{LEAD}<br>More</description></item>", "A", LEAD),
        (f"<title>A</title><description><img src=a.jpg>{LEAD}</description></item>", "A", LEAD),
        (f"<title>A</title><content:encoded>{LEAD}</content:encoded></item>", "A", LEAD),
        ("<title>A</title></div></div></div></div></item>", "A", ""),
        ("<title>A</title>", "A", ""),
        ("<title>A & <![CDATA[B & C </item>]]></title></item>", "A & B & C", ""),
        ('<enclosure url="a?b&c"><title>A</title></item>', "A", ""),
    ],
)
def test_a_broken_item_costs_neither_itself_nor_the_next(broken, title, lead):
    assert [(a.title, a.lead) for a in read(rss(f"<item>{broken}", NEXT))] == [
        (title, lead),
        ("Next", ""),
    ]


def test_what_follows_the_feed_is_ignored():
    assert len(read(rss(NEXT) + b"<script>count()</script>")) == 1


def test_an_item_that_is_cut_off_is_not_stored_in_half():
    cut = rss(NEXT, item("Mayor not guilty", "a")).partition(b" not")[0]
    sightings, rejected = read_items(parse_feed(cut, URL), URL)
    assert [s.article.title for s in sightings] == ["Next"]
    assert [r.reason for r in rejected] == ["the item is cut short or broken"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"Service down",
        b'{"error": 1}',
        b"<error/>",
        b"<rss><channel><title>Cut",
        b"<!doctype html><html><body><feed>Loading</feed></body></html>",
    ],
)
def test_what_is_not_a_feed_fails(body):
    with pytest.raises(FeedError):
        parse_feed(body, URL)


@pytest.mark.parametrize(
    ("title", "declared", "real", "header"),
    [
        ("Café’s €4", "iso-8859-1", "cp1252", None),
        ("Café’s €4", "iso-8859-1", "utf-8", "iso-8859-1"),
        ("Café’s €4", "utf-16", "utf-8", None),
        ("Café’s €4", "utf-16", "utf-16", None),
        ("Café’s €4", "no-such", "cp1252", "zlib"),
        ("Паром вернулся", "windows-1251", "cp1251", "iso-8859-1"),
        ("Паром вернулся", "utf-8", "koi8-r", "koi8-r"),
        ("渡轮复航", "gb2312", "gbk", None),
    ],
)
def test_encodings(title, declared, real, header):
    text = f'<?xml version="1.0" encoding="{declared}"?>' + rss(item(title, "a")).decode()
    assert read(text.encode(real), header)[0].title == title


def test_one_stray_byte_does_not_garble_the_rest():
    body = rss(item("Café’s “big” day", "a"), item("Se?ora", "b")).replace(b"?", b"\xf1")
    assert [article.title for article in read(body)] == ["Café’s “big” day", "Señora"]


def test_atom_xhtml_and_a_link_that_does_not_inherit_the_token():
    div = '<div xmlns="http://www.w3.org/1999/xhtml">{}</div>'.format
    (article,) = read(
        atom(
            f'<title type="xhtml">{div("Ferry <em>resumes</em>")}</title><link href="#a"/>'
            f'<content type="xhtml">{div(f"<figure>Gulls circle.</figure><p>{LEAD}</p>")}</content>'
            "<updated>2026-09-16T00:00:00Z</updated><published>2026-09-15T00:00:00Z</published>"
        )
    )
    assert (article.title, article.lead, article.published.day) == ("Ferry resumes", LEAD, 15)
    assert article.url == "https://feeds.example/news/feed#a"


def test_rss_1():
    (article,) = read(
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/"><channel/>'
        '<item rdf:about="https://post.example/a"><title>A</title><d:date>2026-09-15</d:date>'
        "</item></rdf:RDF>"
    )
    assert (article.url, article.published.day) == ("https://post.example/a", 15)


def test_rss_written_as_json():
    feed = {"rss": {"channel": {"item": [{"title": "A", "description": LEAD}, 7]}}}
    assert [(a.title, a.lead) for a in read(json.dumps(feed))] == [("A", LEAD)]


def test_content_gives_the_lead_where_the_summary_is_cut_short():
    entry = f"<summary>The ferry sailed on [&#8230;]</summary><content>{LEAD}</content>"
    assert read(atom(f"<title>A</title>{entry}"))[0].lead == LEAD


@pytest.mark.parametrize(
    ("link", "extra", "source"),
    [
        ("r/1", '<source url="https://www.star.example/rss">The Star</source>', "star.example"),
        ("r/1", "<source>The Star</source>", "The Star"),
        ("https://star.example/a", "", "star.example"),
        ("https://www.google.com/url?sa=t&url=https%3A%2F%2Fstar.example%2Fa", "", "star.example"),
        ("https://feedproxy.google.com/~r/a", "", "post.example"),
        ("", "", "post.example"),
    ],
)
def test_an_item_is_credited_to_its_publisher(link, extra, source):
    assert read(rss(item("A", link, extra=extra)))[0].source == source


def test_a_suffix_that_all_titles_have_is_the_outlet():
    articles = read(rss(*(item(f"Notice {n} | HP24", str(n)) for n in range(5))))
    assert articles[0].title == "Notice 0"


def test_a_short_title_is_in_the_language_of_its_neighbours():
    titles = ["Die Fähre fährt wieder", "Streik bei der Bahn", "Hafenfest abgesagt", "Out of port"]
    articles = read(rss(*(item(title, str(n)) for n, title in enumerate(titles * 2 + titles[:2]))))
    assert [article.language for article in articles[:4]] == ["de", "de", "de", "en"]


def test_a_list_that_is_not_well_formed_is_read_whole(tmp_path):
    (tmp_path / "list.opml").write_text(
        """<opml><body><outline text="News & views">
        <outline text="The "Post"" description="<a href="x">us</a>" xmlUrl="https://a.example/?x&copy=1"/>
        <!-- <outline xmlUrl="https://dropped.example/"/> -->
        <OUTLINE TEXT='Ann's &amp; Bo' XMLURL=' https://b.example/?x=1&amp;y=2 '>
        <outline type="rss" text="Lost"/>"""
    )
    assert [(o.line, o.address, o.title) for o in read_opml(str(tmp_path / "list.opml"))] == [
        (2, "https://a.example/?x&copy=1", 'The "Post"'),
        (4, "https://b.example/?x=1&y=2", "Ann's & Bo"),
        (5, "", "Lost"),
    ]


def test_a_written_list_reads_back(tmp_path):
    feed = ("https://a.example/?x=1&y=2", """"Ann's" <3 xmlUrl="x" Café""")
    (tmp_path / "list.opml").write_text(write_opml([feed]), encoding="utf-8")
    assert [(o.address, o.title) for o in read_opml(str(tmp_path / "list.opml"))] == [feed]


@pytest.mark.parametrize("junk", ["<b>Warning</b>: no cache\n", "{debug}\n"])
def test_a_servers_warning_costs_neither_the_feed_nor_its_encoding(junk):
    xml = '<?xml version="1.0" encoding="windows-1251"?>' + rss(item("Паром", "a")).decode()
    assert read((junk + xml).encode("cp1251"))[0].title == "Паром"
    items = [{"id": "https://post.example/a", "title": "Ferry"}]
    (article,) = read(junk + json.dumps({"version": "https://jsonfeed.org/1", "items": items}))
    assert (article.title, article.url) == ("Ferry", "https://post.example/a")


def test_an_outlets_wire_copy_is_its_own():
    credit = '<source url="https://norwire.example">Norwire</source>'
    feed = rss(item("Road closed", "road", extra=credit), NEXT, item("Mill hires", "mill"))
    assert {article.source for article in read(feed)} == {"post.example"}


def test_an_aggregators_redirector_is_not_the_publisher():
    feed = rss(item("Road closed", "https://r.post.example/1", extra="<source>Courier</source>"))
    assert read(feed)[0].source == "Courier"
