"""Topics and trims together."""

import pytest

from newstext.article import Article
from newstext.collection import Collection
from topiary import discover_topics, propose, propose_topics, propose_trims
from topiary.names import standalone_names
from topiary.variants import SYSTEMS

LEAD = "Divers recovered the wreck of a trawler after a long and difficult search of the seabed."
ABOUT_FENWOLD = "It sank in Fenwold. People in Fenwold mourned, and flags in Fenwold were lowered. "


@pytest.fixture
def report(collect):
    return lambda lead, rest="": collect(Article(text=f"{lead} {rest}", lead=lead))


def test_the_threshold_is_lowered_for_a_topic_that_the_sentence_lacks(report):
    story = report("Divers recovered the wreck of a trawler with great care.", ABOUT_FENWOLD * 3)
    assert propose_trims(story, 47)[0].text == "Divers recover wreck of trawler with great care"
    assert propose(story, None, 47)[0].text == "Fenwold: Divers recover wreck of trawler"


def test_only_the_papers_form_makes_room_whatever_it_costs(report, archive):
    story, model = report(LEAD, ABOUT_FENWOLD), discover_topics(archive)
    assert SYSTEMS["topiary"](story, model, 32) == "Divers recover wreck of trawler"
    assert SYSTEMS["Top.HB.E"](story, model, 32) == "Fenwold: Divers recovered wreck"


def test_a_topic_in_the_headline_is_not_repeated(report):
    story = report("Divers recovered a wreck in Fenwold.", ABOUT_FENWOLD)
    assert propose(story, None, 75)[0].text == "Divers recover wreck in Fenwold"


def test_a_topic_that_trimming_removes_becomes_eligible(report):
    lead = "Divers recovered a wreck that had lain for many years in the mud off Fenwold."
    assert propose(report(lead, ABOUT_FENWOLD), None, 35)[0].text == "Fenwold: Divers recover wreck"


def test_a_further_topic_fills_the_rest(report):
    rest = f"{ABOUT_FENWOLD} It was built by Tarnwick Steel, and Tarnwick Steel will pay."
    best = propose(report("Divers recovered a wreck.", rest), None, 75)[0]
    assert set(best.topics) == {"Fenwold", "Tarnwick Steel"}
    assert best.text.endswith(": Divers recover wreck")


def test_a_person_is_not_made_to_look_like_the_speaker(report):
    story = report(
        "The old pier is unsafe.", "It is a blow for Quillon. Voters blame Quillon for it."
    )
    assert propose(story, None, 75)[0].text == "Quillon - Old pier unsafe"


def test_a_topic_that_no_article_names_is_listed_but_never_published(report, archive):
    model = discover_topics(archive)
    story = report("A dredger hit the quay.", "The pier, a ferry and a mooring fell to the tide.")
    assert "Fenwold" in propose_topics(story, model, 75)[0].text
    assert "Fenwold" not in propose(story, model, 75)[0].text


def test_a_story_is_headed_by_its_central_lead(collect):
    story = collect(
        ("Storm shuts pier", "A storm closed the pier at Fenwold on Monday."),
        ("Pier closed by storm", "The pier at Fenwold was closed by a storm."),
        ("Storm closes pier", "A storm has closed the pier at Fenwold."),
        ("A day out", "Gulls circled above the empty stalls of the chip sellers."),
    )
    proposals = propose(story, None, 75)
    assert "pier" in proposals[0].text.lower()
    assert {place for proposal in proposals for place in proposal.places} <= {0, 1, 2}


def test_titles_serve_when_there_are_no_leads(collect):
    story = collect(("Storm Closes The Pier At Fenwold", ""))
    assert propose(story, None, 75)[0].text == "Storm closes pier at Fenwold"


def test_a_label_serves_when_the_clause_cannot_fit(report):
    lead = "The sale of the old pier at Fenwold will not bring any relief to taxpayers, Roe said."
    assert propose(report(lead), None, 40)[0].text == "Sale of old pier at Fenwold"


def test_a_long_attribution_becomes_a_label_rather_than_be_lost(report):
    lead = "The new bridge is not safe for lorries, Petra Quillon told the harbour board."
    assert (
        propose(report(lead), None, 46)[0].text == "Petra Quillon: Bridge is not safe for lorries"
    )


def test_the_main_topics_serve_when_nothing_else_fits(report):
    lead = "Petra Quillon has never wanted to sell anything to Tarnwick Steel."
    assert propose(report(lead), None, 40)[0].text == "Petra Quillon and Tarnwick Steel"


def test_a_label_never_states_what_the_sentence_denies(report):
    lead = "The council will not sell the old pier to the harbour company in the autumn."
    assert propose(report(lead), None, 36) == []


def test_an_acronym_is_used_only_if_the_story_uses_it(report):
    lead = "The National Harbour Association raised its fees."
    assert propose(report(lead), None, 75)[0].text.startswith("National Harbour Association")
    assert propose(report(lead, "The NHA has debts."), None, 75)[0].text == "NHA raises its fees"


def test_nothing_is_proposed_for_no_articles_or_another_language(collect):
    german = Article("Hafen gesperrt", "Der Hafen von Fenwold ist zu.", language="de")
    for story in (Collection((), {}), collect(german)):
        assert propose(story, None, 75) == propose_topics(story, None, 75) == []


def test_names_are_found_whole_and_without_titles():
    text = (
        "Yesterday Prime Minister Petra Quillon met the Bank of Fenwold. Talks in Tarn-based mills."
    )
    assert set(standalone_names(text)) == {"Petra Quillon", "Bank of Fenwold"}


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_variant_answers_within_the_limit(report, archive, name):
    text = SYSTEMS[name](report(LEAD, ABOUT_FENWOLD), discover_topics(archive), 50)
    assert 0 < len(text) <= 50
    assert ("Fenwold" in text) is name.startswith(("Top", "top", "UTD"))
