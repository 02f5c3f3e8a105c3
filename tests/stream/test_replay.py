from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from threading import Event

import pytest

from newstext.records import read_article
from storage.spool import Spool
from stream.replay import Replay
from tests.news import FERRY, LAWSUIT, START, reports, rows

ferry, lawsuit = reports(FERRY, "ferry"), reports(LAWSUIT, "lawsuit")
STRAY = read_article({"title": "Quilts go on show", "published": "1985-06-01"})
SIZES = "SELECT count(*) FROM story_articles GROUP BY story_id ORDER BY 1"


def replay(db, articles):
    with closing(Spool()) as spool:
        spool.fill(articles)
        Replay(db, spool, Event()).run([], None)


@pytest.mark.parametrize("dated", [0, 1, 4])
def test_undated_articles_do_not_follow_a_wrong_date(db, dated):
    undated = [replace(article, published=None) for article in ferry[dated:]]
    replay(db, [*ferry[:dated], STRAY, *undated, *lawsuit])
    assert rows(db, SIZES) == [(1,), (5,), (8,)]
    assert rows(db, "SELECT count(*) FROM story_articles WHERE published_at < '2000-01-01'") == [
        (1,)
    ]


def test_a_wrong_date_does_not_cut_a_story_between_two_older_files(db):
    old = reports(FERRY, "old", START - timedelta(days=200))
    for articles in lawsuit, old[:4], [STRAY, *old[4:]]:
        replay(db, articles)
    assert rows(db, SIZES) == [(1,), (5,), (8,)]
