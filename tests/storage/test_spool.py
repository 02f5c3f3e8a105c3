from contextlib import closing
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from newstext.article import Article
from storage.spool import Spool
from tests.news import START


def spooled(hours, size=2):
    articles = [
        Article(str(n), published=None if hour is None else START + timedelta(hours=hour))
        for n, hour in enumerate(hours)
    ]
    with closing(Spool()) as spool:
        spool.fill(articles)
        return articles, [a for batch in spool.batches(size, 0, spool.count()) for a in batch]


@given(st.lists(st.none() | st.integers(0, 9), max_size=20), st.integers(1, 5))
def test_every_article_comes_back_whole_and_the_dated_in_order(hours, size):
    articles, result = spooled(hours, size)
    assert sorted(result, key=lambda article: int(article.title)) == articles
    dates = [article.published for article in result if article.published]
    assert dates == sorted(dates)


def test_an_undated_article_stays_behind_its_dated_neighbour():
    _, result = spooled([None, 5, 1, None, 9])
    assert [article.title for article in result] == ["2", "3", "1", "0", "4"]
