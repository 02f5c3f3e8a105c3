import json
import re
from pathlib import Path

import pytest

import heady
from headlines import Models, write_headline
from heady.training import train

HERE = Path(__file__).parent


def read_cases():
    for line in (HERE / "meaning.jsonl").read_text().splitlines():
        case = json.loads(line)
        lines = [f"{article['title']} | {article['text']}" for article in case["articles"]]
        yield case["id"], case["wrong_if"], case["unless"], lines
    for block in (HERE / "meaning.txt").read_text().split("\n\n")[1:]:
        heading, *lines = block.strip().splitlines()
        name, wrong_if, unless = heading.split(" / ")
        yield name, wrong_if, None if unless == "-" else unless, lines


CASES = list(read_cases())


@pytest.fixture(scope="module")
def trained(story):
    """Trained on these very stories, so it takes "wins" and "loses" for one event."""
    groups = [heady.training_groups(heady.extract(story(*lines))) for *_, lines in CASES]
    return Models(events=train(groups * 3))


@pytest.mark.parametrize("max_length", [75, 45])
@pytest.mark.parametrize("with_model", [False, True], ids=["untrained", "trained"])
@pytest.mark.parametrize(("name", "wrong_if", "unless", "lines"), CASES, ids=[c[0] for c in CASES])
def test_no_sound_candidate_changes_the_meaning(
    story, trained, name, wrong_if, unless, lines, with_model, max_length
):
    outcome = write_headline(story(*lines), "best", trained if with_model else Models(), max_length)
    for candidate in (outcome.headline, *outcome.candidates):
        if not candidate.rejected and re.search(wrong_if, candidate.text, re.IGNORECASE):
            assert unless and re.search(unless, candidate.text, re.IGNORECASE), candidate
