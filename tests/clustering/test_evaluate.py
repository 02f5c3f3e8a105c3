import json

import pytest
from click.testing import CliRunner

from clustering.scores import b_cubed, credits
from headwire.commands.evaluate.stories import command
from newstext.errors import HeadwireError
from tests.clustering.newsroom import FERRY, LAWSUIT


def test_b_cubed_of_a_worked_example():
    scores = b_cubed(credits("aaaaabb", [1, 1, 1, 2, 2, 2, None]))
    assert scores.precision == pytest.approx((3 + 2 * 2 / 3 + 1 / 3 + 1) / 7)
    assert scores.recall == pytest.approx((3 * 3 / 5 + 2 * 2 / 5 + 1 / 2 + 1 / 2) / 7)
    assert scores.big_precision == pytest.approx((3 + 2 * 2 / 3) / 5)
    assert scores.big_recall == pytest.approx(13 / 25)


def test_without_a_big_story_there_is_no_big_score():
    scores = b_cubed(credits("ab", [None, None]))
    assert (scores.f1, scores.big_f1) == (1, None)


@pytest.fixture
def labelled(tmp_path):
    rows = [{"title": title, "text": text, "event": 0} for title, text in FERRY]
    rows += [{"title": title, "text": text, "event": "suit"} for title, text in LAWSUIT[:3]]
    rows += [{"title": LAWSUIT[3][0], "text": LAWSUIT[3][1]}, {"event": "no article"}]
    rows[2]["published"] = "2024-03-02T06:00:00Z"
    path = tmp_path / "labelled.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def test_only_labelled_articles_are_scored(labelled):
    result = CliRunner().invoke(command, [labelled, "--label", "event", "--json"])
    scores = json.loads(result.stdout)
    assert (scores["f1"], scores["big_f1"], scores["articles"], scores["stories"]) == (1, 1, 8, 2)
    assert "line 10" in result.stderr


def test_a_file_without_labels_is_an_error(labelled):
    with pytest.raises(HeadwireError, match='has a "story"'):
        CliRunner().invoke(command, [labelled], catch_exceptions=False)
