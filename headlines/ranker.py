"""How good a draft is: a few learnt weights for agreement, and fixed ones for plainness."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise

from headlines import weights
from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.style import quotations
from headlines.wording import FUNCTION_TERMS, terms

# Word overlap cannot see these, so they are set rather than learnt. In units of overlap.
PLAINNESS = {"no_verb": -0.04, "quotation": -0.015, "two_parts": -0.02, "loaded": -0.03}

_TWO_PARTS = re.compile(r"[:;] | [-–—] |[a-z]{4}\. ")
_LOADED = re.compile(
    r"\b(?:slam|blast|rip|torch|roast|shred|eviscerat|skewer|fum|rage|gush|mock|scorch|bash)"
    r"(?:e?s|m?ed|ped)\b|\b(?:fury|furious|meltdown|fiasco|debacle|massive|huge|major|finally"
    r"|disgraced|slap|brutal|radical|far-left|so-called|just|really|actually|best|worst)\b"
)
_FINITE = frozenset({"is", "are", "was", "were", "has", "have", "will", "may", "could"})


def features(draft: Draft, evidence: Evidence) -> dict[str, float]:
    wording = terms(draft.text)
    size = len(wording) or 1
    pairs = [evidence.pairs.get(pair, 0.0) for pair in pairwise(wording)]
    content = [word for word in wording if word not in FUNCTION_TERMS] or [""]
    return {
        "overlap": evidence.expected_overlap(wording),
        "precision": sum(map(evidence.chance, set(wording))) / size,
        "length": size / 10,
        "length_in_large_story": size / 10 * evidence.size,
        "shared_pairs": sum(map(math.sqrt, pairs)) / size,
        "links": (size - len(content)) / size,
        "whole_title": draft.kind == "title",
        "from_lead": draft.kind == "lead trim",
        "fused": draft.kind == "fusion",
    }


def plainness(draft: Draft, evidence: Evidence) -> float:
    text = draft.text
    wording = terms(text)
    has_verb = not _FINITE.isdisjoint(wording) or not evidence.roles.verbs.isdisjoint(wording[1:])
    faults = {
        "no_verb": evidence.is_english and not has_verb,
        "quotation": len(quotations(text)),
        "two_parts": len(_TWO_PARTS.findall(text)),
        "loaded": len(_LOADED.findall(text)),
    }
    return weights.weigh(faults, PLAINNESS)


def score(draft: Draft, evidence: Evidence, learnt: Mapping[str, float] = weights.RANK) -> float:
    return weights.weigh(features(draft, evidence), learnt) + plainness(draft, evidence)
