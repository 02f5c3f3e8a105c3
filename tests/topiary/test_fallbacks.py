"""Headlines for leads that no plain trim fits, and the faults that made trims unreadable."""

import pytest

from newstext.article import Article
from topiary import propose, trim
from topiary.outline import Outline
from topiary.style import FAITHFUL
from topiary.trimmer import Trimmer


@pytest.fixture
def headline(collect):
    def best(lead, limit, rest=""):
        proposals = propose(collect(Article(text=f"{lead} {rest}", lead=lead)), None, limit)
        return proposals[0].text if proposals else None

    return best


@pytest.mark.parametrize(
    ("lead", "limit", "expected"),
    [
        (
            "The government will not purchase the company.",
            30,
            "Govt will not buy firm",
        ),
        (
            "The World Health Organization has not approved the vaccine.",
            30,
            "WHO has not approved vaccine",
        ),
        (
            "The mayor may have lied to voters, according to the Fenwold Harbour Gazette.",
            40,
            "Report: Mayor may have lied to voters",
        ),
        (
            "Petra Quillon said that she would not sell the old pier unless the council paid her.",
            40,
            "Petra Quillon comments on old pier",
        ),
        (
            "Thousands of commuters were stranded after a barge hit the bridge.",
            25,
            "Barge hits bridge",
        ),
    ],
)
def test_a_lead_that_will_not_fit_still_gets_a_clause(headline, lead, limit, expected):
    assert headline(lead, limit) == expected


def test_the_opening_of_a_long_subject_is_the_last_label(headline):
    lead = "The first talks on wages between the crews and the owners have not ended."
    assert headline(lead, 25) == "First talks on wages"


def test_words_are_shortened_only_when_they_must_be(headline):
    lead = "The government will not purchase the company."
    assert headline(lead, 75) == "Government will not purchase company"


@pytest.mark.parametrize(
    ("lead", "limit", "wrong"),
    [
        ("Petra Quillon did not say that she would sell the old pier to anyone.", 36, "comments"),
        ("Petra Quillon said that she never took the bribe from the builder.", 36, "bribe"),
        ("Thousands of commuters will face a long walk if a barge hits the bridge.", 25, "hits"),
        ("Thousands of commuters faced a long walk after a barge allegedly hit it.", 25, "hits"),
    ],
)
def test_a_fallback_states_nothing_that_the_lead_does_not(headline, lead, limit, wrong):
    assert wrong not in (headline(lead, limit) or "")


def test_a_forename_goes_only_if_the_story_has_one_such_person(headline):
    lead = "Sarah Quillon has not resigned."
    assert headline(lead, 26, "Friends of Quillon are glad.") == "Quillon has not resigned"
    for rest in ("", "Her son Tom Quillon is glad.", "The town of Quillonby is glad."):
        assert "resigned" not in (headline(lead, 26, rest) or "")


def test_a_source_from_deep_in_the_story_is_no_topic(headline):
    filler = "The sea was calm and the work went on all day. " * 8
    rest = f"{filler}It is old, Brantle said. It is rusty, Brantle said. We know, Brantle said."
    assert headline("Divers recovered a wreck.", 75, rest) == "Divers recover wreck"


def test_a_fixed_pair_is_never_halved(parse):
    sentence = parse("A grand jury has indicted the mayor.")
    trims = {trim(sentence, limit) for limit in range(10, 40)}
    assert trims == {None, "Grand jury indicts mayor"}


def test_conjoined_verbs_share_a_tense(parse):
    sentence = parse("Fenwold denied it is harboring rebels and blamed Lindmere for the tension.")
    assert "blames Lindmere" in trim(sentence, 75)


def test_leaving_hopeless_parts_undivided_changes_no_trim(parse):
    sentence = parse(
        "Divers from the navy recovered the wreck of a trawler that sank in a storm off the "
        "northern coast with a cargo of timber, after a long search of the seabed near Fenwold."
    )
    values = [1 + word.i / 100 for word in sentence.words]
    whole = Outline(sentence, FAITHFUL)
    assert len(Outline(sentence, FAITHFUL, longest=35).parts) < len(whole.parts)
    for limit in range(10, 120, 5):
        pruned = Outline(sentence, FAITHFUL, longest=limit)
        one, other = (Trimmer(o, limit, values=values).within(limit) for o in (whole, pruned))
        assert (one and one.text) == (other and other.text)
