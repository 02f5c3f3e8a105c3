from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, select

from newstext.article import Article
from storage import articles
from storage.search import Search, find_articles, matches
from storage.search_terms import MAX_QUERY_LENGTH, BadQuery, parse_query
from storage.tables import core
from tests.web.newsroom import NOON

NEWS = {
    "strike": ("Dockers strike at Velmar port", "Ferries stopped at dawn."),
    "striking": ("Striking teachers march", "The port city's schools are shut."),
    "football": ("Late strike wins football cup", ""),
    "shell": ("Shell museum opens in Zürau", "Entry costs $3.50 at museum.example/shell."),
    "shelling": ("Shelling ends near border", "WHO sends a COVID-19 team—and IT staff."),
    "news": ("Good news for Łódka", "Порт открыт. Νέο λιμάνι. बंदरगाह खुला। 항구 개방"),
    "new": ("New bridge opens", "It's the mayor’s 3rd."),
}
QUERIES = {
    "strike": {"strike", "striking", "football"},
    "STRIKES port": {"strike", "striking"},
    '"strike"': {"strike", "football"},
    "strike -football": {"strike", "striking"},
    'strike -"velmar port" -teacher': {"football"},
    "“velmar port”": {"strike"},
    '"port velmar"': set(),
    '"port ferries"': set(),  # no phrase runs from the title into the lead
    '"at dawn': {"strike"},
    "ferry stop": {"strike"},
    "dockers OR teachers port": {"strike", "striking"},
    "bridge OR museum OR": {"new", "shell"},
    '"Shell"': {"shell"},
    "news": {"news"},
    "zurau": {"shell"},
    "ZU\u0308RAU": {"shell"},
    "łodka": {"news"},
    "порт": {"news"},
    "νέο": {"news"},
    "बंदरगाह": {"news"},
    "항구": {"news"},
    "who": {"shelling"},
    "the": {"striking", "new"},
    "covid": {"shelling"},
    "covid-19 team": {"shelling"},
    "$3.50": {"shell"},
    "example": {"shell"},
    "mayor's 3rd": {"new"},
    "title:bridge": set(),
    "brid*": set(),
    "(bridge) & !": {"new"},
    "bridge NOT opens": set(),
}


def found(db, text, after=None, limit=None, **filters):
    with db.read() as conn:
        return list(find_articles(conn, Search(parse_query(text), **filters), after, limit))


def ids(db, text, **filters):
    return [hit.article_id for hit in found(db, text, **filters)]


def test_both_engines_give_these_results(db, news):
    names = {news.article(*wording): name for name, wording in NEWS.items()}
    assert {text: {names[key] for key in ids(db, text)} for text in QUERIES} == QUERIES


@pytest.mark.parametrize("text", ["", "  ", '""', "-ferry", "*:()", "x" * (MAX_QUERY_LENGTH + 1)])
def test_a_query_with_nothing_to_find_or_too_much_is_refused(text):
    with pytest.raises(BadQuery):
        parse_query(text)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.text(st.sampled_from("\"'-\\*:^&|!()<>%; \0ORab") | st.characters(), max_size=40))
@example("\ud800 NEAR(a b)")
@example(" ".join(["cat"] * 120))
@example("\ud55c" * 490)
def test_no_text_is_syntax(db, text):
    assert found(db, f"word {text}") == []


def test_the_index_follows_edits_and_deletes(db, news):
    key = news.article("Ferry sinks")
    with db.write() as conn:
        articles.edit(conn, {key: Article("Barge sinks")})
    assert (ids(db, "ferry"), ids(db, "barge")) == ([], [key])
    with db.write() as conn:
        conn.execute(delete(core.articles))
    assert ids(db, "sinks") == []


def test_results_are_newest_first_whatever_order_they_came_in(db, news):
    hours = [5, -9000, 0, 0, 2, 0, -40]
    keys = [news.article("Ferry news", hours=h) for h in hours]
    paged, after = [], None
    while page := found(db, "ferry", after, limit=2):
        paged += [hit.article_id for hit in page]
        after = page[-1].position
    assert paged == [key for _, key in sorted(zip(hours, keys, strict=True), reverse=True)]


def test_filters_for_time_and_outlet(db, news):
    old, noon, late = (news.article("Ferry", hours=h, source=f"Post {h}") for h in (-1, 0, 1))
    assert ids(db, "ferry", since=NOON) == [late, noon]
    assert ids(db, "ferry", until=NOON) == [old]
    assert ids(db, "ferry", since=NOON, until=NOON + timedelta(minutes=1)) == [noon]
    assert ids(db, "ferry", outlet="post 1") == [late]
    with db.read() as conn:
        recent = matches(conn, parse_query("ferry"), since=NOON)
        assert set(conn.scalars(select(core.articles.c.id).where(recent))) == {noon, late}


def test_absurd_dates_are_stored_and_found(db, news):
    keys = [news.article("Ferry", published=datetime(y, 1, 2, tzinfo=UTC)) for y in (9000, 1851)]
    assert ids(db, "ferry") == keys


def test_older_matches_are_found_behind_the_recent_articles(db, news, monkeypatch):
    monkeypatch.setattr("storage.search.RECENT_ARTICLES", 2)
    monkeypatch.setattr("storage.search.MOST_RECENT_ARTICLES", 2)
    old, _, new, _ = (news.article(title, hours=n) for n, title in enumerate(["Ferry", "Bus"] * 2))
    assert ids(db, "ferry", limit=1) == [new]
    assert ids(db, "ferry", limit=2) == [new, old]
