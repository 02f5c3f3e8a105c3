"""Each kind of fault, as a generator might commit it."""

import pytest

from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.faithfulness import Judge
from headlines.witness import sources_of

SUIT = "Brackley Mills sues Tarnwick Steel over furnace patents"

CUTS = [
    (SUIT, "Brackley Mills sues Tarnwick Steel", None),
    (SUIT, "Tarnwick Steel sues Brackley Mills", "unsupported"),
    (SUIT, "Brackley Mills buys Tarnwick Steel", "unsupported"),
    ("| Fenwold council has closed the harbour bridge.", "Fenwold council closes harbour bridge", None),
    ("| Fenwold council will not close the harbour bridge.", "Fenwold council will close harbour bridge", "negation"),
    ("| Fenwold council may close the harbour bridge.", "Fenwold council closes harbour bridge", "modality"),
    ("| Fenwold council nearly closed the harbour bridge.", "Fenwold council closes harbour bridge", "modality"),
    ("| Critics claim that Fenwold council closed the harbour bridge.", "Fenwold council closes harbour bridge", "modality"),
    ("Fenwold council hid bridge faults: lawsuit", "Fenwold council hid bridge faults", "attribution"),
    ("Quillon calls harbour board 'useless'", "Quillon calls harbour board useless", "attribution"),
    ("| The storm injured at least 40 ferry passengers.", "Storm injures 40 ferry passengers", "number"),
    ("| Fenwold council banned delivery vans from the harbour.", "Fenwold council bans delivery vans", "scope"),
    ("| Norvik Foods will dismiss workers in Norway next year.", "Norvik Foods will dismiss workers next year", "scope"),
    ("| Norvik Foods will pay its drivers a bonus.", "Norvik Foods will pay its drivers bonus", "grammar"),
    ("| The judge held Norvik Foods in contempt.", "Judge holds Norvik Foods", "roles"),
    ("| Fenwold council passed a bill that taxes empty homes.", "Fenwold council passes bill", "grammar"),
    ("Mayor Petra Quillon to be questioned by police", "Mayor Petra Quillon to questioned by police", "grammar"),
    ("Storm floods Lindmere, closes schools", "Storm floods Lindmere closes schools", "grammar"),
    ("| Edda Marsh opened a Fenwold studio months after she left.", "Edda Marsh opens Fenwold studio months", "grammar"),
    ("| Harbour smoke pushed the air quality to dangerous levels.", "Harbour smoke pushes air quality", "grammar"),
    ("| Edda Marsh was crossing Orrin Bridge when it fell.", "Edda Marsh crossing Orrin Bridge", "grammar"),
    ("Will Fenwold council close harbour bridge?", "Fenwold council close harbour bridge", "unsupported"),
]  # fmt: skip


@pytest.mark.parametrize(("source", "text", "fault"), CUTS)
def test_a_cut_is_judged_against_its_sentence(story, source, text, fault):
    evidence = Evidence(story(source))
    judge = Judge(evidence, sources_of(evidence), 75)
    assert judge.fault(Draft(text, "trim", "trimmer", source, (0,))) == fault
