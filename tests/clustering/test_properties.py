import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clustering import Clusterer, Member
from clustering.scores import b_cubed, credits
from tests.clustering.newsroom import DAY, FERRY, Store, article, cluster, reports, stream

seeded = settings(max_examples=15, deadline=None, derandomize=True)
seeds = st.integers(0, 10_000)


def unruly_stream(seed):
    """Weeks of events that are easily confused, with late, undated and misdated articles."""
    rng, articles = random.Random(seed), []
    for _, item in stream(seed, days=30, events=200, blur=7):
        if rng.random() < 0.1:
            shift = timedelta(days=rng.choice([-400, -4, -2, 2, 400]))
            item = replace(item, published=rng.choice([None, item.published + shift]))
        articles.append(item)
    return articles


def in_batches(articles, rng, largest, after_each=lambda store: None):
    store = Store()
    while articles:
        size = rng.randint(0, largest)
        after_each(store.add(articles[:size]))
        articles = articles[size:]
    return store


def outcome(store):
    return (
        store.story,
        [p._replace(story_id=0) for p in store.placements],
        store.clusterer.checkpoint(),
    )


@seeded
@given(seeds, st.sampled_from([2, 40, 700]))
def test_batch_size_changes_nothing(seed, largest):
    articles = unruly_stream(seed)
    whole, batched = cluster(articles), in_batches(articles, random.Random(seed), largest)
    assert outcome(batched) == outcome(whole)
    assert batched.predecessors == whole.predecessors


@seeded
@given(seeds)
def test_restarts_change_nothing(seed):
    articles = unruly_stream(seed)
    restarted = in_batches(articles, random.Random(seed), 60, Store.restart)
    assert outcome(restarted) == outcome(cluster(articles))


def test_the_unruly_stream_has_merges_moves_and_follow_ups():
    store = in_batches(unruly_stream(0), random.Random(0), 2)
    assert store.merged and store.moved and store.predecessors


@seeded
@given(seeds)
def test_order_changes_little(seed):
    items = stream(seed)
    random.Random(seed).shuffle(items)
    truth, articles = zip(*items, strict=True)
    assert b_cubed(credits(truth, cluster(articles).story)).f1 > 0.95


@seeded
@given(seeds)
def test_no_story_runs_past_14_days(seed):
    for placed in cluster(unruly_stream(seed)).stories().values():
        times = [placement.time for placement in placed]
        assert max(times) - min(times) <= 14 * DAY


@seeded
@given(seeds)
def test_a_story_of_five_never_falls_below_five(seed):
    earned = set()

    def check(store):
        sizes = Counter(
            s for s, p in zip(store.story, store.placements, strict=True) if not p.repeat
        )
        assert all(sizes[story] >= 5 for story in earned - set(store.merged))
        earned.update(story for story, size in sizes.items() if size >= 5)

    in_batches(unruly_stream(seed), random.Random(seed), 10, check)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.text(), st.text(), st.text(max_size=5), st.text()), max_size=8))
def test_any_text_is_placed(fields):
    articles = [article(title, text, source, url=url) for title, text, source, url in fields]
    assert None not in cluster(articles).restart().add(articles).story


@pytest.mark.parametrize("tag", [b"", b"\xff"])
def test_members_in_another_format_are_left_out(tag):
    store = cluster(reports(FERRY[:4]))
    members = [
        Member(p.article_id, 0, p.time, tag and tag + p.features[1:]) for p in store.placements
    ]
    restored = Clusterer.restore(store.clusterer.checkpoint(), members)
    assert restored.add([(4, reports(FERRY)[4])]).placements[0].story_id == 4
