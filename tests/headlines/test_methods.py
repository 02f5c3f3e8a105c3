"""What every method must do."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headlines import METHODS, choose_for_parsing, write_headline
from newstext.article import Article
from newstext.collection import Collection
from newstext.errors import HeadwireError

TAKEOVER = (
    "Norvik Foods buys Halden Dairy for $400 million | Norvik Foods bought Halden Dairy on Monday.",
    "Norvik Foods Buys Halden Dairy | Norvik Foods has bought Halden Dairy for $400 million.",
    "Halden Dairy sold to Norvik Foods | Halden Dairy was sold to Norvik Foods, its owners said.",
    "Norvik Foods buys Halden Dairy | Norvik Foods bought the cheese maker Halden Dairy.",
    "What the Halden Dairy sale means for you | Norvik Foods now owns Halden Dairy.",
)


def test_there_are_ten_methods_and_best_is_first():
    assert (len(set(METHODS)), METHODS[0]) == (10, "best")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("max_length", [75, 36])
def test_a_headline_fits_is_traceable_and_repeats(story, method, max_length):
    collection = story(*TAKEOVER, method=method)
    outcome = write_headline(collection, method, max_length=max_length)
    found = outcome.headline
    assert "Halden" in found.text or "Norvik" in found.text
    assert len(found.text) <= max_length
    assert not re.search(r"(Norvik|Halden)\W*$", found.text)
    assert found.method in METHODS[1:]
    assert found.origin
    assert found.support and set(found.support) <= set(range(len(TAKEOVER)))
    assert write_headline(collection, method, max_length=max_length) == outcome


@pytest.mark.parametrize("method", METHODS)
def test_an_empty_collection_has_no_headline(method):
    assert choose_for_parsing(Collection((), {}), method) == []
    assert write_headline(Collection((), {}), method).headline is None


def test_heady_without_a_model_says_that_it_went_by_frequency(story):
    found = write_headline(story(*TAKEOVER, method="heady"), "heady").headline
    assert found.method == "frequent-pattern"


def test_an_unknown_method_is_refused(story):
    with pytest.raises(HeadwireError, match="latest-title"):
        write_headline(story(*TAKEOVER), "newest")


PIECES = st.sampled_from(
    [
        "Roe",
        "Fenwold",
        "says",
        "wins",
        "not",
        "to",
        "the",
        "of",
        "as",
        "after",
        "in",
        "3",
        "$2bn",
        "killed",
        "LIVE:",
        "-",
        ",",
        ";",
        "'",
        "“",
        "?",
        "(",
        "'s",
        "東京",
        "🙂",
    ]
)
TEXTS = st.lists(PIECES, max_size=25).map(" ".join)


@given(st.lists(st.tuples(TEXTS, TEXTS).filter(any), min_size=1, max_size=7), st.integers(10, 90))
def test_any_text_gets_a_best_headline_and_breaks_no_method(parser, reports, max_length):
    collection = Collection(tuple(Article(title, lead, lead) for title, lead in reports), {})
    [collection] = parser.complete([(collection, range(len(reports)))])
    found = {m: write_headline(collection, m, max_length=max_length).headline for m in METHODS}
    assert found["best"].text
    assert all(len(each.text) <= max_length for each in found.values() if each)
