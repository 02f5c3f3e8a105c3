from clustering import WINDOW_SECONDS, Clusterer
from tests.clustering.newsroom import DAY, FERRY, START, Store, cluster, filler, reports

YEAR_HOURS = 24 * 365


def days_on(store):
    return (store.clusterer.watermark - START.timestamp()) / DAY


def test_there_is_no_watermark_before_a_date():
    assert Clusterer().watermark is None
    assert cluster(reports(FERRY, hours=None)).restart().clusterer.watermark is None


def test_a_few_wrong_dates_do_not_move_the_watermark():
    store = cluster(filler(200) + filler(40, YEAR_HOURS) + filler(40, -YEAR_HOURS))
    assert 0 <= days_on(store) < 1
    assert store.add(reports(FERRY, hours=1)).counts()[0] == 5


def test_wrong_dates_at_the_very_start_are_recovered_from():
    store = cluster(filler(2, YEAR_HOURS) + reports(FERRY) + filler(30))
    assert None not in store.story
    assert store.counts()[0] == 5
    assert days_on(store) < 1


def test_a_sustained_jump_moves_the_watermark_and_loses_nothing():
    store = cluster(filler(200) + reports(FERRY, 24 * 60) + filler(60, 24 * 60))
    assert 60 <= days_on(store) < 61
    assert store.counts()[0] == 5


def test_an_archive_seen_for_the_first_time_is_not_news():
    store = cluster(filler(30) + reports(FERRY, -24 * 30) + filler(300, -24 * 30))
    assert set(store.story[30:]) == {None}
    assert days_on(store) >= 0


def test_a_late_article_joins_its_story():
    *prompt, late = reports(FERRY)
    store = cluster(prompt + filler(200, 24 * 3) + [late])
    assert store.story[-1] == 0


def test_an_undated_article_takes_the_watermark():
    store = cluster(filler(50) + reports(FERRY[:4], 1)).add(reports(FERRY, None)[4:])
    assert store.placements[-1].time == store.clusterer.watermark
    assert store.story[-1] == 50


def test_memory_stops_growing_once_the_window_is_full():
    store, sizes = Store(), []
    for day in range(30):
        store.add(filler(200, 24 * day, 24))
        sizes.append(store.clusterer.window.totals[0].copy())
        assert store.clusterer.watermark - WINDOW_SECONDS - DAY < store.horizon
    for name in "articles", "entries", "terms", "postings":
        assert sizes[29][name] <= 1.05 * sizes[9][name]
    assert len(store.clusterer.checkpoint()) < 2500
