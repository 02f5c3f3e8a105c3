import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heady import extract, propose
from heady.inference import central_subset
from heady.training import train
from heady.walk import NOISE_RETURN, two_step_walk
from tests.heady.weddings import LAWSUIT, WEDDING, groups_of, story


def headlines(collection, model, max_length=75):
    return [proposal.text for proposal in propose(extract(collection), model, max_length)]


def borrowed(collection, model):
    return [p.text for p in propose(extract(collection), model, 75) if not p.places]


def test_the_walk_reaches_synonyms_and_not_other_events(model):
    end = two_step_walk({"[1] sue [2]": 1.0, "[1] juggle": 1.0}, model, {*model.patterns})
    assert end["[1] file lawsuit against [2]"] > 0.1
    assert not end.keys() & {"[2] sue [1]", "[1] marry [2]"}
    assert end["[1] juggle"] == NOISE_RETURN


def test_the_central_subset_is_the_one_most_like_the_whole():
    weights = {(0,): {"a": 1.0}, (0, 1): {"b": 2.0, "c": 1.0}, (1,): {"c": 0.5}}
    assert central_subset(weights) == (0, 1)


@pytest.mark.parametrize(("a", "b"), [("Adam Cole", "Zoe Turner"), ("Zoe Turner", "Adam Cole")])
def test_a_headline_comes_from_a_pattern_that_the_collection_lacks(collect, model, a, b):
    collection = story(collect, WEDDING[1:], a, b)
    best = propose(extract(collection), model, 75)[0]
    assert (best.text, best.places) == (f"{a} marries {b}", ())
    assert not any("marries" in text for text in headlines(collection, None))


@pytest.mark.parametrize(
    "doubt",
    [
        "{a} will not marry {b}",
        "{a} may marry {b}",
        "{a} denies marrying {b}",
        "{a} to marry {b}",
        "Did {a} marry {b}?",
    ],
)
def test_nothing_is_borrowed_where_an_article_doubts_the_event(collect, model, doubt):
    assert not borrowed(story(collect, [*WEDDING[1:], doubt], "Adam Cole", "Zoe Turner"), model)


def test_a_borrowed_pattern_keeps_the_roles(collect, model):
    collection = story(collect, LAWSUIT[1:], "Zoe Turner", "Adam Cole")
    assert borrowed(collection, model) == ["Zoe Turner sues Adam Cole"]


def test_what_only_sometimes_follows_is_not_borrowed(collect):
    match = ["{a} faces {b}", "{a} plays against {b}"]
    played = groups_of(collect, [*match, "{a} beats {b}"], 25)
    played += groups_of(collect, [*match, "{b} beats {a}"], 15)
    assert not borrowed(story(collect, match, "Adam Cole", "Zoe Turner"), train(played))


def test_without_a_model_the_most_frequent_pattern_wins(collect):
    titles = ["{a} praises {b}", "{a} sues {b}", "{b} is sued by {a}", "{a} meets {b}"]
    best = propose(extract(story(collect, titles, "Adam Cole", "Zoe Turner")), None, 75)[0]
    assert (best.text, best.places) == ("Adam Cole sues Zoe Turner", (1,))


def test_among_teasers_and_asides_it_says_who_married_whom(collect, model):
    titles = [
        "Adam and Zoe Dance All Night With Friends",
        "Zoe Turner and Adam Cole: A Wedding To Remember",
        "Adam Cole, singer Zoe Turner wed in Paris",
        "What the guests wore to Adam Cole's wedding",
        "Brooks flies to Paris for Adam's wedding",
    ]
    collection = collect(*((title, "") for title in titles))
    assert headlines(collection, None)[0] == headlines(collection, model)[0] == titles[2]


def test_details_that_the_articles_share_are_added_and_others_are_not(collect):
    collection = collect(
        ("", "Anna Brooks opened a bakery in Paris after quitting teaching."),
        ("", "Paris welcomes the bakery of Anna Brooks."),
        *(
            ("", f"Anna Brooks {verb} a bakery in Paris.")
            for verb in ("runs", "owns", "starts", "gets")
        ),
        ("", "Anna Brooks has a new bakery in Paris."),
        ("", "Anna Brooks opened her bakery in Paris on Monday."),
    )
    assert "Anna Brooks opens bakery in Paris" in headlines(collection, None)


def test_a_surname_is_filled_out_from_its_own_lead_but_never_with_a_relative(collect):
    collection = collect(
        ("Walsh defends his son", "The mayor has defended Peter Walsh."),
        ("Walsh faces a fraud trial", "Peter Walsh will stand trial for fraud."),
    )
    texts = headlines(collection, None)
    assert {"Walsh defends his son", "Peter Walsh faces a fraud trial"} <= {*texts}


def test_an_overtaken_count_is_not_published(collect, model):
    early = ["Paris ferry fire kills three", "Ferry fire kills three in Paris"] * 2
    collection = collect(*((title, "") for title in [*early, "Paris ferry toll rises to 11"]))
    assert (
        headlines(collection, None)
        == headlines(collection, model)
        == ["Paris ferry toll rises to 11"]
    )


WORDS = "Anna Brooks Paris sues said the and not to in after 3 , . : \" ' - [1] [x:2] ( 😀 \n"


@given(
    st.lists(st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join), max_size=8),
    st.integers(10, 75),
)
def test_any_text_gives_headlines_within_the_limit_or_none(collect, model, texts, limit):
    collection = collect(*zip(texts, reversed(texts), strict=True))
    for text in headlines(collection, model, limit) + headlines(collection, None, limit):
        assert 0 < len(text) <= limit


def test_inference_loads_no_compiler_or_parser():
    check = "import sys, heady; assert not {'numba', 'spacy', 'scipy'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", check], check=True)
