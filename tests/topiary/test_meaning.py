"""At no length may a trim say more than its sentence did."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topiary import Style, discover_topics, propose, propose_trims, trim

CASES = [json.loads(line) for line in Path(__file__).with_name("meaning.jsonl").open()]


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("The old pier may be closed by the council in the autumn.", "may be closed"),
        ("The pier could have been saved with a small grant from the county.", "could have been"),
        ("The mayor has not been charged over the sale of the pier.", "not"),
        ("The mayor will never sell the pier, which is a century old.", "never"),
        ("The treasurer stole $2 million from the fund, police said.", "police say"),
        ("The treasurer took $2 million from the fund, prosecutors alleged.", "prosecutors allege"),
        ("The treasurer stole the money, according to police.", "according to police"),
        ("The treasurer allegedly stole money from the fund for years.", "allegedly"),
        ("The new bridge is dangerous, Petra Quillon said on Monday.", "Quillon says"),
        ("Russian troops shelled the village, Ukrainian officials said.", "officials say"),
        ("The former mayor opened a shop in the town.", "Former mayor"),
        ("The ferry nearly hit the pier during a storm.", "nearly"),
        ("At least 40 people died in the storm on the coast.", "At least 40"),
        ("The hospital will close if the county withholds its grant.", "if county withholds"),
        ("The council banned cars from the town centre.", "from"),
        ("Trains will not run on Sunday.", "on Sunday"),
        ("The nurses will not strike in London.", "in London"),
        ("The town elected its first female mayor.", "female"),
        ("The council agreed to sell the pier but later changed its mind.", "but"),
        ("Under the proposal, fares will double within the city.", "Under proposal"),
        ("Quillon: the old pier is unsafe for visitors in winter", "Quillon:"),
        ("Did the mayor take a bribe from the builders of the pier?", "?"),
        ("The council will sell the pier or close the museum.", " or close"),
    ],
)
def test_every_trim_keeps_the_qualifier(parse, sentence, kept):
    parsed = parse(sentence)
    found = {trim(parsed, limit) for limit in range(10, 100)} - {None}
    assert found and all(kept in text for text in found), found


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
@pytest.mark.parametrize("fields", [("title", "text"), ("title",), ("text",)], ids="+".join)
def test_stories_whose_meaning_is_easily_changed(collect, case, fields):
    pairs = [[a[f] if f in fields else "" for f in ("title", "text")] for a in case["articles"]]
    story = collect(*pairs)
    for limit in (55, 65, 75):
        rankings = [
            propose(story, None, limit),
            propose(story, discover_topics(story.articles), limit),
            propose_trims(story, limit),
        ]
        for text in (ranking[0].text for ranking in rankings):
            excused = case["unless"] and re.search(case["unless"], text, re.I)
            assert excused or not re.search(case["wrong_if"], text, re.I), text


PIECES = """the a mayor Quillon said was has not closed pier and but that who on Monday of in , . :
    - " ' ( ) ? there it three percent Inc. more than 's"""


@given(st.lists(st.sampled_from(PIECES.split()), max_size=25), st.integers(0, 80), st.booleans())
def test_any_text_gives_none_or_a_headline_within_the_limit(parse, pieces, limit, paper):
    found = trim(parse(" ".join(pieces)), limit, style=Style(paper))
    assert found is None or 0 < len(found) <= limit
