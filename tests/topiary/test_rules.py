"""Each rule of Hedge Trimmer, before and after."""

import pytest

from topiary import Style, trim, trims

PAPER = Style(paper=True)


@pytest.mark.parametrize(
    ("sentence", "headline"),
    [
        ("The ferry sank near the harbour, officials said.", "Ferry sinks near harbour"),
        ("Police said that the storm closed a bridge.", "Storm closes bridge"),
        ("The council approved the budget on Tuesday night.", "Council approves budget"),
        ("The bridge has been closed by the council.", "Bridge closed by council"),
        ("The nurses are planning a strike.", "Nurses planning strike"),
        ("The council has approved the budget.", "Council approves budget"),
        ("There has been a spate of thefts in the town.", "Spate of thefts in town"),
        ("It is unclear whether the pier will reopen.", "Unclear whether pier will reopen"),
        ("Petra Quillon will open the new bridge.", "Petra Quillon to open new bridge"),
        ("The pier is on the brink of collapse.", "Pier on brink of collapse"),
        ("The European Union fined three banks.", "EU fines 3 banks"),
        ("Rents rose by more than 12 percent.", "Rents rise by over 12%"),
        ("The mayor (a former pilot) opened the bridge.", "Mayor opens bridge"),
        ("The mayor called the plan ``a bad joke.''", "Mayor calls plan 'a bad joke'"),
        ("The mayor won a few votes.", "Mayor wins a few votes"),
        ("The council built the pier in 1974.", "Council built pier in 1974"),
        ("Mayor arrested after harbour protest", "Mayor arrested after harbour protest"),
        ("The mayor was paid a large fee.", "Mayor was paid large fee"),
    ],
)
def test_what_is_done_whatever_the_length(parse, sentence, headline):
    assert trim(parse(sentence), 75) == headline


@pytest.mark.parametrize("style", [Style(), PAPER], ids=["faithful", "paper"])
@pytest.mark.parametrize(
    ("sentence", "headline"),
    [
        (
            "Petra Quillon, a former harbour pilot, wins the election.",
            "Petra Quillon wins election",
        ),
        ("The council shuts a pool that has leaked for years.", "Council shuts pool"),
        ("The storm floods the town and destroys its bridges.", "Storm floods town"),
        ("After a long and noisy debate, the council backs the budget.", "Council backs budget"),
        ("The nurses call a strike over their unpaid overtime.", "Nurses call strike"),
        ("The council closes the port because a storm is coming.", "Council closes port"),
        ("The flood ruins the homes and the warehouses.", "Flood ruins homes"),
        ("The council unanimously backs the budget.", "Council backs budget"),
        ("The council backs an ambitious budget.", "Council backs budget"),
        ("The council sells its cranes.", "Council sells cranes"),
        ("The harbour ferry crews reject the offer.", "Ferry crews reject offer"),
    ],
)
def test_what_goes_only_to_make_it_fit(parse, sentence, headline, style):
    parsed = parse(sentence)
    assert trim(parsed, len(headline), style=style) == headline
    assert len(trim(parsed, 100, style=style)) > len(headline)


def test_the_paper_drops_a_phrase_without_a_name_before_one_with(parse):
    sentence = parse("The mayor sends boats with great haste to London.")
    assert trim(sentence, 30, style=PAPER) == "Mayor sends boats to London"


def test_have_be_and_modal_removal_can_be_switched_off(parse):
    sentence = parse("The pier could be closed by the council.")
    assert trim(sentence, 75, style=PAPER) == "Pier closed by council"
    assert trim(sentence, 75, style=Style(True, have_be=False)) == "Pier could be closed by council"


def test_without_emergency_shortening_the_paper_truncates(parse):
    sentence = parse("The council unanimously backs the budget.")
    assert trim(sentence, 26, style=PAPER) == "Council backs budget"
    assert trim(sentence, 26, style=Style(True, emergency=False)) == "Council unanimously backs"


def test_truncation_never_ends_in_a_name_or_on_a_function_word(parse):
    sentence = parse("The harbour board gave the contract to Petra Quillon.")
    for limit in range(10, 50):
        last = trim(sentence, limit, style=PAPER).split()[-1]
        assert last not in ("Petra", "to") and last.lower() in sentence.text.lower()


def test_the_limit_can_be_in_words(parse):
    sentence = parse("The council shuts a pool that has leaked for years.")
    assert trim(sentence, 4, "words") == "Council shuts pool"
    assert trim(sentence, 8, "words") == "Council shuts pool that has leaked for years"


def test_a_complement_that_the_parser_misplaces_stays(parse):
    sentence = parse("The council turned a warehouse packed with old boats into a museum.")
    assert trim(sentence, 40) == "Council turns warehouse into museum"


def test_several_trims_are_offered_the_fullest_first(parse):
    lead = "The storm flooded the town on Monday, closing two schools and cutting power to farms."
    found = trims(parse(lead), 75)
    lengths = [len(each.text) for each in found]
    assert len(found) >= 2 and lengths == sorted(set(lengths), reverse=True)
    assert all(each.text.startswith("Storm floods town") for each in found)


def test_nothing_is_offered_when_no_sound_trim_fits(parse):
    assert trim(parse("Petra Quillon accused Amos Verhage of theft."), 25) is None
    assert trim(parse(""), 75) is None
    assert trim(parse("ships and " * 200 + "boats sank."), 75) is None


def test_a_titles_passive_stays_one_when_the_title_ends_in_an_abbreviation(parse):
    title = parse("Halvorn hit with record $2 million fine over data transfers to the U.S.")
    assert trim(title, 75).startswith("Halvorn hit with")
