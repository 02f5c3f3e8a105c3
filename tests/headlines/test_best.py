import re
from dataclasses import replace
from datetime import timedelta

import pytest

from headlines import choose_for_parsing, write_headline
from headlines.details import details
from headlines.evidence import Evidence
from headlines.labels import topic_labels
from headlines.ranker import plainness
from headlines.witness import sources_of
from newstext.article import Article
from newstext.collection import Collection
from tests.headlines.test_methods import TAKEOVER

FIRE = (
    "Three dead in Port Alder ferry fire | Three people died in a ferry fire off Port Alder.",
    "Port Alder ferry fire kills three | A fire on a ferry off Port Alder killed three people.",
    "Three killed in Port Alder ferry fire | Three people were killed in a ferry fire.",
    "Ferry fire off Port Alder kills three | A ferry fire killed three people off Port Alder.",
    "Ferry blaze leaves three dead | Three people died when a ferry caught fire off Port Alder.",
)
HIGHER_TOLL = (
    "Port Alder ferry fire toll rises to 11 | The toll from the ferry fire has risen to 11.",
    "11 dead in Port Alder ferry fire | 11 people died in the Port Alder ferry fire.",
)


def headline(collection, **options):
    return write_headline(collection, **options).headline.text


def test_the_outcome_shows_rivals_rejections_and_patterns(story):
    outcome = write_headline(story(*FIRE, *HIGHER_TOLL))
    assert outcome.candidates[0] == outcome.headline
    assert outcome.headline.support == (5, 6)
    assert "outdated" in [candidate.rejected for candidate in outcome.candidates]
    assert outcome.rejections["outdated"] >= 3
    assert write_headline(story(*TAKEOVER)).patterns


def test_a_published_headline_outlasts_an_equal_wording(story):
    current = "Ferry fire off Port Alder kills three"
    assert headline(story(*FIRE)) != current
    assert headline(story(*FIRE), current=current) == current


@pytest.mark.parametrize("current", ["Three dead in Port Alder ferry fire", "Harbour news"])
def test_an_outdated_or_far_worse_headline_is_replaced(story, current):
    assert "11" in headline(story(*FIRE, *HIGHER_TOLL), current=current)


def test_a_published_headline_that_no_longer_fits_is_replaced(story):
    assert len(headline(story(*FIRE), current=FIRE[0][:35], max_length=34)) <= 34


def test_a_story_of_a_thousand_articles_is_revised_once_for_one_development(parser, story):
    early, late = story(*FIRE).articles, story(*HIGHER_TOLL).articles
    reports = [early[n % 5] if n < 300 else late[n % 2] for n in range(1000)]
    articles = tuple(replace(a, source=f"outlet{n % 60}.example") for n, a in enumerate(reports))
    history, parses = [None], {}
    for size in (5, 8, 12, 20, 40, 80, 160, 320, 640, 1000):
        grown = Collection(articles[:size], parses)
        [grown] = parser.complete([(grown, choose_for_parsing(grown))])
        parses = grown.parses
        history.append(headline(grown, current=history[-1]))
    first, second = dict.fromkeys(history[1:])
    assert "three" in first.lower() and "11" in second
    assert len(parses) < 40


def test_a_title_gains_the_detail_that_other_outlets_give(story):
    found = write_headline(
        story(
            "Judge dismisses the case against Edda Marsh | A judge dismissed the case on Monday.",
            "Judge dismisses case against Marsh | The case against Edda Marsh is over.",
            "Why did a federal judge dismiss the Marsh case? | A federal judge dismissed it.",
            "Here's why a federal judge dismissed the case against Edda Marsh",
            "What next for Edda Marsh, after federal judge's ruling? | A federal judge has ruled.",
        )
    ).headline
    assert found.text.startswith("Federal judge dismisses") and found.method == "msc"


def test_overlong_titles_with_no_leads_are_trimmed(story):
    tails = ["after a night of talks", "as shares slide", "amid doubts", "despite protests", "but"]
    padding = "at the very long annual meeting of its many angry shareholders"
    titles = [f"Norvik Foods buys Halden Dairy {tail} {padding}" for tail in tails]
    assert headline(story(*titles)).endswith("Norvik Foods buys Halden Dairy")


def test_leads_alone_are_enough(story):
    leads = [line[line.index("|") :] for line in TAKEOVER]
    assert re.match("Norvik Foods (buys|bought) Halden Dairy", headline(story(*leads)))


def test_a_story_with_no_names_gets_a_headline(story):
    titles = ["Egg prices rise again", "Egg prices rise", "Eggs cost more", "Price of eggs is up"]
    assert headline(story(*titles, "Egg prices rise sharply")).startswith("Egg prices rise")


def test_questions_give_their_subject_and_no_answer(story):
    text = headline(
        story(
            "Will the harbour tunnel ever open?",
            "Is the harbour tunnel unsafe?",
            "Who pays for the harbour tunnel?",
            "Why is the harbour tunnel late?",
            "Has the harbour tunnel failed?",
        )
    )
    assert text == "Harbour tunnel"


def test_another_language_gets_one_of_its_own_titles_unparsed(story):
    titles = [
        "Hafen von Fenwold nach Sturm geschlossen",
        "Sturm: Hafen von Fenwold bleibt geschlossen",
        "Wann öffnet der Hafen von Fenwold?",
        "Fenwold schließt Hafen nach Sturm",
        "Keine Fähren am Montag",
    ]
    collection = story(*titles, language="de")
    assert not collection.parses
    assert headline(collection) in (titles[0], titles[1], titles[3])


def test_a_script_with_no_spaces_is_cut_between_phrases(story):
    titles = [
        f"台風で港が閉鎖され、{n}便のフェリーが欠航し、市は住民に避難を呼びかけた" for n in range(5)
    ]
    assert re.fullmatch(
        "台風で港が閉鎖され、.便のフェリーが欠航し…",
        headline(story(*titles, language="ja"), max_length=26),
    )


def test_the_sample_is_small_has_the_newest_and_skips_copies():
    def report(n):
        title = (
            "Ferry sinks off Port Alder" if n % 2 else f"Ferry sinks, witness {n} recalls {n + 1}"
        )
        return Article(title, source=f"outlet{n}.example")

    articles = tuple(map(report, range(200)))
    places = choose_for_parsing(Collection(articles, {}))
    assert len(places) == 8 and 199 in places
    assert sum(place % 2 for place in places) == 1
    assert len(choose_for_parsing(Collection(articles, {}), "heady")) == 50
    assert choose_for_parsing(Collection(articles, {}), "latest-title") == []


def test_what_is_parsed_is_not_asked_for_again(story):
    assert choose_for_parsing(story(*FIRE, *HIGHER_TOLL)) == []


def test_a_preview_expires_when_reports_go_on_without_it(story):
    titles = ["Edda Marsh to appear in court", "Edda Marsh case opens", "Edda Marsh testifies"]
    articles = story(*titles, "Edda Marsh leaves court").articles
    later = [replace(a, published=a.published + timedelta(days=2)) for a in articles[1:]]
    assert headline(Collection(articles, {}), current=titles[0]) == titles[0]
    assert headline(Collection((articles[0], *later), {}), current=titles[0]) != titles[0]


@pytest.mark.parametrize(
    ("plain", "worse"),
    [
        ("Inspector says ferry is dangerous", "New ferry is dangerous"),
        ("Ferry is withdrawn", "Ferry should be withdrawn"),
        ("Ferry is back on May 4", "Ferry is back tomorrow"),
        ("Ferry is due this year", "Ferry is like this"),
    ],
)
def test_verdicts_teasers_and_relative_days_rank_lower(story, plain, worse):
    evidence = Evidence(story(*FIRE))
    assert plainness(plain, evidence) == 0 > plainness(worse, evidence)


@pytest.mark.parametrize(
    ("title", "limit"),
    [
        ("Fenwold council moves to ban dogs from beaches", 38),
        ("Fenwold sailors sue over the safety of ferries", 38),
        ("Fenwold ferry late: 'Worst trip in living memory'", 38),
    ],
)
def test_a_title_is_not_cut_in_the_middle_of_its_claim(story, title, limit):
    assert not headline(story(title), max_length=limit).endswith(("dogs…", "safety…", "trip…"))


def test_one_outlets_column_name_is_no_topic(story):
    shared = story("Ferry row deepens in the harbour crisis", "Mayor quits over the harbour crisis")
    articles = tuple(replace(article, source="one.example") for article in shared.articles)
    for collection, labels in (
        (shared, ["Harbour crisis"]),
        (Collection(articles, shared.parses), []),
    ):
        evidence = Evidence(collection)
        assert list(topic_labels(sources_of(evidence), evidence)) == labels


def test_what_was_scheduled_gives_way_to_what_happened(story):
    preview = "Two men from the Fenwold ferry crew scheduled to be sentenced"
    results = "Two Fenwold ferry men sentenced", "Fenwold ferry crew sentenced to jail"
    assert headline(story(preview, preview, *results), current=preview) != preview


def test_a_description_of_two_people_is_no_detail_of_one(story):
    lead = "The club's new owners Tom Reed and Edda Marsh announced plans."
    evidence = Evidence(story(*[f"New owners announce plans | {lead}"] * 2))
    found = details(sources_of(evidence), evidence)
    assert not [d.text for d in found if d.head.text == "Reed" and "owners" in d.text]
