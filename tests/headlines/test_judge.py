"""Each kind of fault, as a generator might commit it."""

from pathlib import Path

import pytest

from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.faithfulness import Judge
from headlines.witness import sources_of

_BLOCKS = Path(__file__).with_name("cuts.txt").read_text("utf-8").split("\n\n")[1:]
CUTS = [block.splitlines() for block in _BLOCKS]


@pytest.mark.parametrize(("source", "text", "fault"), CUTS)
def test_a_cut_is_judged_against_its_sentence(story, source, text, fault):
    evidence = Evidence(story(source))
    judge = Judge(evidence, sources_of(evidence), 75)
    assert (judge.fault(Draft(text, "trim", "trimmer", source, (0,))) or "sound") == fault
