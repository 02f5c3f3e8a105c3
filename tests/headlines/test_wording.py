import pytest
from rouge_score.rouge_scorer import RougeScorer

from headlines import write_headline
from headlines.cleaning import clean_title, is_opinion_piece
from headlines.figures import figures_in
from headlines.rouge import bootstrap, rouge
from headlines.shortening import shorten
from headlines.style import polish, style_fault


@pytest.mark.parametrize(
    "title",
    [
        "LIVE: Ferry sinks",
        "BREAKING NEWS - Ferry sinks",
        "UPDATE 2-Ferry sinks",
        "Ferry sinks (video)",
        "[Photos] Ferry sinks",
        "Ferry sinks – as it happened",
        "Harbour crisis live updates: Ferry sinks",
        "Ferry sinks - The Harbour Post",
        "Harbour Post: Ferry sinks",
        "WATCH: Ferry sinks | Reuters",
    ],
)
def test_labels_and_outlets_come_off(title):
    assert clean_title(title, "harbourpost.example") == "Ferry sinks"


@pytest.mark.parametrize(
    "title", ["Report: Ferry unsafe", "Ferry unsafe - police", "Ferry unsafe: official"]
)
def test_an_attribution_stays(title):
    assert clean_title(title, "harbourpost.example") == title


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Is the ferry safe?", "question"),
        ("Why the ferry sank", "question"),
        ("Ferry sinks!", "shouting"),
        ("Ferry sinks: here's the cause", "clickbait"),
        ("Five things to know about the ferry", "clickbait"),
        ("Shocking ferry failure", "opinion"),
        ("We must fix the ferry", "opinion"),
        ("Seriously, take the ferry", "opinion"),
        ("Ferry Tycoon review - slow going", "opinion"),
        ("The very best ferries of the year", "clickbait"),
        ("Ferry fares: A cheat sheet", "clickbait"),
        ("Ferry was 'unsafe", "broken"),
        ("Captain says 'we did our best'", None),
        ("WHO warns US about sailors' health", None),
    ],
)
def test_style_faults(text, fault):
    assert style_fault(text) == fault


def test_comment_is_known_by_its_label():
    assert is_opinion_piece("The ferry must go | Ana Roe")
    assert is_opinion_piece("Opinion: The ferry must go")
    assert not is_opinion_piece("BREAKING NEWS: Ferry sinks | Harbour Post")
    assert not is_opinion_piece("Ferry inquiry: Captain testifies")


def test_one_style():
    assert polish("the U.S. offers “modest” $2bn loan.") == "The US offers 'modest' $2 billion loan"
    assert polish("Ferry fares fall ()") == "Ferry fares fall"
    assert polish("iPhone sales fall") == "iPhone sales fall"


def test_shouted_words_are_lowered_and_acronyms_are_not(story):
    found = write_headline(story("NATO ship is BANNED from port | A NATO ship must leave."))
    assert "NATO ship is banned from port" in [candidate.text for candidate in found.candidates]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Fire kills at least three", {"dead": "3"}),
        ("2 dead, 1,200 injured in quake", {"dead": "2", "injured": "1200"}),
        ("Death toll from quake rises to 41", {"dead": "41"}),
        ("Singer, 81, dies at 81", {}),
    ],
)
def test_tolls(text, figures):
    assert figures_in(text) == figures


@pytest.mark.parametrize(
    ("limit", "cut"),
    [
        (48, "Council thanks Ana de Roe Poe for harbour rescue"),
        (40, "Council thanks Ana de Roe Poe…"),
        (27, "Council thanks…"),
    ],
)
def test_shortening_spares_words_and_names(limit, cut):
    assert shorten("Council thanks Ana de Roe Poe for harbour rescue", limit) == cut


def test_rouge_agrees_with_the_reference_implementation():
    ours, theirs = "Ferries sink off the harbour", "Ferry sinks near the harbour wall"
    expected = RougeScorer(["rouge1", "rouge2"], use_stemmer=True).score(theirs, ours)
    assert rouge(ours, [theirs])[:2] == pytest.approx([s.fmeasure for s in expected.values()])


def test_skip_bigrams_span_at_most_four_words():
    # Seven words give 7 unigrams and 20 skip-bigrams; two words give 2 and 1.
    assert rouge("a f", ["a b c d e f g"])[2] == pytest.approx(2 * 3 / 30)
    assert rouge("a g", ["a b c d e f g"])[2] == pytest.approx(2 * 2 / 30)
    assert rouge(None, ["a b"]) == (0, 0, 0)


def test_the_interval_is_about_two_standard_errors():
    assert bootstrap([0, 1] * 200) == pytest.approx((0.5, 0.451, 0.549), abs=0.01)
