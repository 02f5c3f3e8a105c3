import pytest

from heady import frequent_title, latest_title, msc, topicsum
from heady.content import content_distribution
from newstext.article import Article
from newstext.collection import Collection

TITLES = [
    "A night to forget",
    "Storm closes the Fenwold bridge to traffic",
    "A night to forget",
    "Fenwold bridge shut as storm arrives",
    "Drivers queue after the storm",
    "",
]


def _unique(prefix):
    return [f"{prefix}{n}" for n in range(12)]


def unparsed(titles):
    return Collection(tuple(Article(title) for title in titles), {})


@pytest.mark.parametrize(("method", "places"), [(latest_title, (4,)), (frequent_title, (0, 2))])
def test_picking_by_time_and_by_count(method, places):
    best = method(unparsed(TITLES))[0]
    assert (best.text, best.places) == (TITLES[places[0]], places)


def test_topicsum_picks_the_title_closest_to_the_shared_content():
    assert "Fenwold bridge" in topicsum(unparsed(TITLES[1:]))[0].text


def test_the_content_is_neither_common_english_nor_one_documents_own():
    documents = [["the", "storm", "the", own, own, own, *_unique(own)] for own in "uvwxyz"]
    content = content_distribution(documents)
    assert sum(content.values()) == pytest.approx(1)
    # Counted plainly, "the" would have twice the share of "storm", and "x" half of it.
    assert content["the"] < 1.5 * content["storm"]
    assert content["x"] < 0.05 * content["storm"]


def test_msc_fuses_what_no_one_sentence_says(collect):
    leads = [
        "Heavy rain flooded the old harbour of Paris, angry residents told a newspaper.",
        "Heavy rain flooded the old harbour and several nearby streets.",
        "A broken dam swamped the old harbour of Paris on Monday.",
        "Tourists photographed the old harbour of Paris on Monday.",
    ]
    proposals = msc(collect(*(("", lead) for lead in leads)), 75)
    assert proposals[0].text == "Heavy rain flooded the old harbour of Paris on Monday"
    assert len(proposals) > 1
    assert len(proposals[0].places) > 1


def test_msc_needs_a_verb_and_keeps_to_the_limit(collect):
    assert msc(collect(("The old harbour of Paris", "")), 75) == []
    assert msc(collect(("Heavy rain floods the old harbour of Paris", "")), 20) == []


@pytest.mark.parametrize("titles", [[], [""]])
def test_no_titles_give_no_proposals(titles):
    collection = unparsed(titles)
    assert topicsum(collection) == latest_title(collection) == msc(collection, 75) == []
