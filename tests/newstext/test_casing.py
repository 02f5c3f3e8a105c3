import pytest
from hypothesis import given
from hypothesis import strategies as st

from newstext.article import Article
from newstext.casing import CaseGuide, is_title_case


def restored(title, *prose):
    return CaseGuide([Article(title), *(Article(text=text) for text in prose)]).sentence_case(title)


@pytest.mark.parametrize(
    "title",
    [
        "Fenwold Council Votes to Close the Old Pier",
        "Fenwold Council Votes To Close The Old Pier",
        "FENWOLD COUNCIL VOTES TO CLOSE THE OLD PIER",
    ],
)
def test_every_house_style_comes_back_with_no_prose(title):
    assert restored(title) == "Fenwold council votes to close the old pier"


@pytest.mark.parametrize(
    "title",
    [
        "Ferry firm bans iPhone use as US and NATO ships arrive",
        "Quillon says she won't sell Tarnwick's 3rd furnace",
        "White House sends envoy to South Korea and New York",
        "Mayor meets President Quillon in Fenwold County",
        "Why the FBI wants a word with Verhage",
    ],
)
def test_names_acronyms_and_brands_survive_with_no_prose(title):
    start_case = " ".join(w.capitalize() if w.islower() else w for w in title.split())
    assert restored(start_case) == title
    assert restored(title.upper()) == title


def test_the_story_shows_that_an_ordinary_word_is_a_name():
    title = "Shareholders Sue Anchor Over Late Accounts"
    assert restored(title) == "Shareholders sue anchor over late accounts"
    assert restored(title, "Investors in Anchor have gone to court.") == (
        "Shareholders sue Anchor over late accounts"
    )


def test_the_story_shows_that_an_unknown_word_is_no_name():
    title = "Farmers Fear Blightrot Outbreak"
    assert restored(title) == "Farmers fear Blightrot outbreak"
    assert restored(title, "Cases of blightrot rose.") == "Farmers fear blightrot outbreak"


def test_a_capital_that_opens_a_sentence_or_dateline_is_no_evidence():
    prose = 'FENWOLD — Floods came. Floods went. He said: "Floods are rare."'
    assert restored("Town Of Fenwold Counts Cost Of Floods", prose) == (
        "Town of Fenwold counts cost of floods"
    )


def test_neighbours_tell_a_name_from_the_same_word_alone():
    prose = "Staff at the Glass Tower said that the glass was safe."
    assert restored("Broken Glass Closes Glass Tower", prose) == "Broken glass closes Glass Tower"


def test_a_surname_holds_alone_but_a_designator_does_not():
    prose = "On Monday Petra Baker toured Lindmere General Hospital."
    assert restored("Nurses Jeer Baker At Debt-Ridden Hospital", prose) == (
        "Nurses jeer Baker at debt-ridden hospital"
    )


def test_a_shouted_title_takes_brand_spellings_from_the_story():
    assert restored("BANKS DROP PAYZO AND QRX", "Users of payZo and the QRX app wait.") == (
        "Banks drop payZo and QRX"
    )


def test_the_pronoun_us_is_not_the_country():
    assert restored("What The Floods Taught Us") == "What the floods taught us"


def test_sentence_case_is_left_alone():
    title = "Petra Quillon meets Amos Verhage at Fenwold Town Hall"
    assert not is_title_case(title)
    assert restored(title, "They met in the town hall.") == title


def test_other_languages_are_left_alone():
    title = "Die Bank Will Hundert Stellen Streichen"
    assert CaseGuide([Article(title, language="de")]).sentence_case(title) == title


@given(st.text("aAeE sStTİé'’.:-1", max_size=40), st.text("aAeE sStTİ.\n", max_size=40))
def test_nothing_but_case_ever_changes(title, prose):
    assert restored(title, prose).casefold() == title.casefold()
