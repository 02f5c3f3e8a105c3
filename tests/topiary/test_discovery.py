"""The four stages of Unsupervised Topic Discovery."""

import pytest

from newstext.article import Article
from newstext.errors import HeadwireError
from topiary import TopicModel, corpus, discover_topics
from topiary.phrases import join_phrases
from topiary.terms import plain_words, stem


@pytest.fixture(scope="module")
def model(archive):
    return discover_topics(iter(archive))


def assigned(model, text):
    return model.assign(map(stem, plain_words(text)))


def test_words_that_go_together_become_a_phrase_and_chance_neighbours_do_not(archive):
    read = corpus.read_corpus([*archive, Article(text="It is a ferry nurse.")])
    join_phrases(read)
    assert [term for term in read.spellings if " " in term] == ["Tarnwick Steel"]


def test_topics_are_named_as_people_write_them(model):
    assert {"Fenwold", "Tarnwick Steel", "Lindmere", "Brackley"} <= set(model.names)
    assert not {"Tarnwick", "The", "the", "In"} & set(model.names)


@pytest.mark.parametrize(("articles", "is_topic"), [(3, False), (4, True)])
def test_a_name_needs_four_articles(archive, articles, is_topic):
    extra = [Article(text="They sailed to Port Alder, and on from Port Alder.")] * articles
    assert ("Port Alder" in discover_topics([*archive, *extra]).names) is is_topic


def test_a_topic_is_added_from_its_words_though_its_name_is_absent(model):
    topics = assigned(
        model, "A dredger hit the quay, the pier, a ferry and a mooring at high tide."
    )
    assert "Fenwold" in topics and "Lindmere" not in topics


def test_a_topic_that_is_only_named_is_dropped(model):
    topics = assigned(model, "A Lindmere man lost his wheat and barley in Brackley.")
    assert "Brackley" in topics and "Lindmere" not in topics


def test_a_stored_model_assigns_as_the_trained_one_does(model, archive):
    stored = TopicModel.from_bytes(model.to_bytes())
    for article in archive:
        assert assigned(stored, article.text) == assigned(model, article.text) != {}


@pytest.mark.parametrize("data", [b"", b"not a model", b"x\x9c\x8b\x8e\x05\x00\x01\x15\x00\xb9"])
def test_a_damaged_model_is_a_clear_error(data):
    with pytest.raises(HeadwireError, match="unreadable"):
        TopicModel.from_bytes(data)


def test_the_size_of_a_block_changes_nothing(model, archive, monkeypatch):
    monkeypatch.setattr(corpus, "BLOCK_ARTICLES", 5)
    assert discover_topics(archive).to_bytes() == model.to_bytes()


@pytest.mark.parametrize(
    "articles",
    [
        [],
        [Article("Pier shuts")],
        [Article("...")] * 9,
        [Article(f"Word{n}") for n in range(9)],
        [Article("Der Hafen von Fenwold ist zu", language="de")] * 9,
    ],
)
def test_too_little_english_gives_an_empty_model(articles):
    model = TopicModel.from_bytes(discover_topics(articles).to_bytes())
    assert model.names == () and assigned(model, "The pier in Fenwold shut.") == {}
