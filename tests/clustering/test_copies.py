import random
from dataclasses import replace

import pytest

from tests.clustering.newsroom import FERRY, article, cluster, report_on, reports, words

TITLE = "Brackley Mills to hire 2,000 workers at Fenwold plant"
TEXT = "Brackley Mills will hire 2,000 workers before the winter, its chief executive said."
URL = "https://post.example/news/5531"
ORIGINAL = article(TITLE, TEXT, url=URL)


@pytest.mark.parametrize(
    "again",
    [
        article(TITLE, TEXT, hours=1),
        article(TITLE, TEXT, hours=70),
        article(TITLE.upper(), "", "POST.example", hours=2),
        article(TITLE.replace("2,000", "200"), TEXT.replace("2,000", "200"), hours=1),
        article("Jobs boost as Brackley Mills expands", TEXT, hours=3),
        article("Brackley Mills plans winter hiring", TEXT + " Unions agreed.", hours=30, url=URL),
        article(TITLE, "Unions welcomed the expansion announced on Monday.", hours=2, url=URL),
    ],
)
def test_an_outlets_repeat_or_edit_counts_once(again):
    placed = cluster([ORIGINAL, again]).placements[1]
    assert (placed.story_id, placed.copy_of, placed.repeat) == (0, 0, True)


@pytest.mark.parametrize("sources", [["a.example", "b.example", "c.example"], ["", "", ""]])
def test_wire_copies_count_and_name_their_original(sources):
    store = cluster([article(TITLE, TEXT, source) for source in sources])
    assert [placed.copy_of for placed in store.placements] == [None, 0, 0]
    assert store.counts() == [3]


def test_a_repeat_is_found_among_many_wire_copies():
    copies = [article(TITLE, TEXT, f"outlet{n}.example") for n in range(100)]
    assert cluster(copies + copies).counts() == [100]


def test_independent_reports_are_not_copies():
    assert {placed.copy_of for placed in cluster(reports(FERRY)).placements} == {None}


def test_wire_copies_do_not_outvote_other_reports():
    rng = random.Random(3)
    subject, aside, common = words(rng, 10), words(rng, 10), words(rng, 400)
    story = [report_on(rng, subject, common, 0) for _ in range(5)]
    wire = article(" ".join(subject[:6]), " ".join(subject[6:] + aside))
    copies = [replace(wire, source=f"copier{n}.example") for n in range(40)]
    store = cluster(
        [*story, *copies, report_on(rng, aside, common, 1), report_on(rng, subject, common, 1)]
    )
    assert store.story == [0] * 45 + [45, 0]


def test_different_articles_that_share_a_link_are_not_repeats():
    titles = ["Port Alder ferry resumes", "Fenwold council approves library", "Storm closes road"]
    url = "https://post.example/public-notices-for-the-harbour-district"
    store = cluster([article(title, url=url) for title in titles])
    assert store.counts() == [1, 1, 1]


@pytest.mark.parametrize("texts", [("", ""), (FERRY[0][1], TEXT)])
def test_editions_with_a_recurring_title_are_not_repeats(texts):
    editions = [article("Morning briefing", text, hours=24 * n) for n, text in enumerate(texts)]
    assert cluster(editions).counts() == [1, 1]


def test_an_outlets_update_joins_the_story_that_others_cover():
    update = article(
        "11 dead in Port Alder ferry fire",
        "The toll has risen, officials told relatives at the quay.",
        "outlet0.example",
        3,
    )
    assert set(cluster([*reports(FERRY), update]).story) == {0}


DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
PLACES = ["Fenwold", "Tarnwick", "Lindmere", "Brackley", "Alder", "Quillon", "Norby"]
TEMPLATES = {
    "rates": lambda n: (
        f"Mortgage rates today, March {n + 2}: rates {['rise', 'fall'][n % 2]}",
        f"The average fixed mortgage rate is 6.{n}1 percent today, lenders report.",
    ),
    "puzzle": lambda n: (
        f"Today's Gridle hints and answer #{700 + n} for {DAYS[n]}",
        "Stuck on today's Gridle? Here are some hints, clues and the answer.",
    ),
    "prices": lambda n: (
        f"Gold price today in {PLACES[n]}",
        f"Check the latest gold price per gram in {PLACES[n]} before you buy.",
    ),
    "gallery": lambda n: (
        f"In pictures: {PLACES[n]} {words(random.Random(n), 1)[0]}",
        "A selection of the best images chosen by our picture editors from around the world.",
    ),
}


@pytest.mark.parametrize("hours_apart", [0.5, 24])
@pytest.mark.parametrize("template", TEMPLATES)
def test_an_outlets_template_does_not_become_a_story(template, hours_apart):
    fillings = [article(*TEMPLATES[template](n), hours=n * hours_apart) for n in range(7)]
    assert cluster(fillings).counts()[0] <= 2


def test_a_daily_puzzle_at_several_outlets_does_not_chain_across_days():
    frames = [
        "Today's Gridle hints and answer #{}",
        "Gridle {} answer and clues for today",
        "Gridle today: hints for puzzle {}",
    ]
    posts = [
        article(frame.format(700 + day), "", f"outlet{n}.example", 24 * day)
        for day in range(6)
        for n, frame in enumerate(frames)
    ]
    assert cluster(posts).counts()[0] <= 3


def test_an_outlets_boilerplate_joins_nothing():
    rng = random.Random(4)
    footer = (
        "Subscribe to the Harbour Post newsletter for breaking regional coverage every morning."
    )
    posts = [article(" ".join(words(rng, 4)), footer, hours=n) for n in range(12)]
    assert cluster(posts).counts() == [1] * 12
