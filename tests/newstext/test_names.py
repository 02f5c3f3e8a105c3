import pytest

from newstext.names import NameGuide
from newstext.sentence import Sentence, Word


def sentence(text, *entities):
    labels = {i: (label, i == start) for start, end, label in entities for i in range(start, end)}
    return Sentence(
        tuple(
            Word(
                i,
                w,
                True,
                w.lower(),
                "VERB" if w.islower() else "PROPN",
                "",
                "",
                0,
                *labels.get(i, ("", False)),
            )
            for i, w in enumerate(text.split())
        )
    )


LEAD = sentence(
    "Acme bought Zenith says Petra Quillon", (0, 1, "ORG"), (2, 3, "ORG"), (4, 6, "PERSON")
)


@pytest.mark.parametrize(
    ("title", "entities"),
    [
        (sentence("Acme buys Zenith", (0, 3, "ORG")), [(0, 1, "ORG"), (2, 3, "ORG")]),
        (sentence("Quillon resigns"), [(0, 1, "PERSON")]),
        (sentence("Petra Quillon resigns", (1, 2, "GPE")), [(0, 2, "PERSON")]),
        (sentence("Zenith Gazette closes", (0, 2, "ORG")), [(0, 2, "ORG")]),
        (sentence("Prices reach zenith"), []),
    ],
)
def test_a_title_takes_its_names_from_the_leads(title, entities):
    assert list(NameGuide([LEAD]).repair(title).entities) == entities


def test_wed_is_a_word_and_copies_and_blanks_keep_their_places(parser):
    first, blank, again = parser.parse(["Two chefs wed", "", "Two chefs wed"])
    assert [word.text for word in first.words] == ["Two", "chefs", "wed"]
    assert (len(blank), again) == (0, first)
