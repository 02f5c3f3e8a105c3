"""`headwire evaluate topiary`."""

import json

import pytest
from click.testing import CliRunner

from headwire.commands.evaluate.topiary import command
from topiary.scoring import score

STORY = {"articles": [{"text": "The council has approved the new budget, officials said."}]}


@pytest.fixture
def labelled(tmp_path):
    path = tmp_path / "collections.jsonl"
    path.write_text(json.dumps(STORY | {"references": ["Council approves new budget"]}) + "\n")
    return str(path)


def test_three_tables_list_the_nine_variants_and_the_baseline(labelled):
    tables = CliRunner().invoke(command, [labelled]).stdout.strip().split("\n\n")
    assert [table[:7] for table in tables] == ["Table 1", "Table 2", "Table 3"]
    for table in tables:
        systems = {line.split()[0] for line in table.splitlines()[2:]}
        assert {"baseline", "UTD", "Trim", "Trim.HB.E", "Top.E", "Top.HB"} <= systems
        assert len(systems - {"trimmer", "topiary"}) == 10


def test_variants_can_be_selected(labelled):
    arguments = [labelled, "--json", "--variant", "topiary", "--variant", "utd"]
    ours, topics = map(json.loads, CliRunner().invoke(command, arguments).stdout.splitlines())
    assert (ours["system"], ours["rouge-4"], ours["words"]) == ("topiary", 1, 4)
    assert (topics["system"], topics["rouge-1"]) == ("UTD", 0)


def test_an_unknown_variant_is_wrong_usage(labelled):
    result = CliRunner().invoke(command, [labelled, "--variant", "Hedge"])
    assert result.exit_code == 2 and "Top.HB.E" in result.stderr


def test_collections_may_have_different_numbers_of_references():
    figures = score(["pier shuts", "fares rise"], [["pier shuts", "pier opens"], ["fares rise"]])
    assert figures["rouge-1"] == pytest.approx((0.75 + 1) / 2)
    assert figures["bleu-2"] == pytest.approx(1)
