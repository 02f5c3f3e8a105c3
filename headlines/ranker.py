"""How good a draft is: a few learnt weights for agreement, and fixed ones for plainness."""

import math
import re
from itertools import pairwise

from headlines import weights
from headlines.drafts import Draft
from headlines.evidence import KEY_TERMS, Evidence
from headlines.qualifiers import SPEECH
from headlines.style import quotations
from headlines.wording import FUNCTION_TERMS, terms

AGREEING_REPORTS = 5  # from here up, what one report alone says is a side issue
STRAY_TERM = 0.1  # a chance

# Word overlap cannot see these, so they are set rather than learnt. In units of overlap.
PLAINNESS = {
    "no_verb": -0.05,
    "quotation": -0.015,
    "two_parts": -0.02,
    "loaded": -0.03,
    "verdict": -0.08,
    "relative_day": -0.03,
}

_TWO_PARTS = re.compile(r"[:;] | [-–—] |[a-z]{4}\. ")
_LOADED = re.compile(
    r"\b(?:slam|blast|rip|torch|roast|shred|eviscerat|skewer|fum|rage|gush|mock|scorch|bash)"
    r"(?:e?s|m?ed|ped)\b|\b(?:fury|furious|meltdown|fiasco|debacle|massive|huge|major|finally"
    r"|disgraced|slap|brutal|radical|far-left|so-called|just|really|actually"
    r"|this(?! (?:year|month|week|weekend|spring|summer|autumn|fall|winter|season)\b)"
    r"|best|worst|brilliant|damning|humiliated|claps back)\b"
)
_VERDICT = re.compile(
    r"\b(?:is|are|was|looks?|feels?) (?:an? |too |so |\w+ly )?(?:dangerous|wrong|right|good|bad"
    r"|great|slick|fun|terrible|awful|perfect|mess|disaster|mistake|joke|disgrace|triumph)\b"
    r"|\b(?:should(?:n't)?|deserves?|more than just|makes (?:it|him|her|them) an?)\b"
)
_RELATIVE_DAY = re.compile(r"\b(?:today|tonight|tomorrow|yesterday)\b")
_FINITE = frozenset({"is", "are", "was", "were", "has", "have", "will", "may", "could"})


def features(draft: Draft, evidence: Evidence) -> dict[str, float]:
    wording = terms(draft.text)
    size = len(wording) or 1
    said = set(wording)
    content = said - FUNCTION_TERMS
    pairs = [evidence.pairs.get(pair, 0.0) for pair in pairwise(wording)]
    origins = [evidence.by_place[p] for p in (draft.stem or draft).places if p in evidence.by_place]
    centrality = max((evidence.centrality[report.place] for report in origins), default=0.0)
    # A report's lead repeats its title; a feature's or a column's does not.
    borne_out = max((len(content.intersection(r.lead_terms)) for r in origins), default=0)
    is_large = len(evidence.reports) >= AGREEING_REPORTS
    return {
        "overlap": evidence.expected_overlap(wording),
        "precision": sum(map(evidence.chance, dict.fromkeys(wording))) / size,
        "length": size / 10,
        "shared_pairs": sum(map(math.sqrt, pairs)) / size,
        "key_terms": len(said & evidence.key_terms) / KEY_TERMS,
        "in_own_lead": borne_out / (len(content) or 1),
        "large_length": is_large * size / 10,
        "large_stray_terms": is_large * sum(evidence.chance(t) < STRAY_TERM for t in content) / 5,
        "large_centrality": is_large * centrality,
    }


def plainness(text: str, evidence: Evidence) -> float:
    wording = terms(text)
    has_verb = not _FINITE.isdisjoint(wording) or not evidence.roles.verbs.isdisjoint(wording[1:])
    faults = {
        "no_verb": evidence.is_english and not has_verb,
        "quotation": len(quotations(text)),
        "two_parts": len(_TWO_PARTS.findall(text)),
        "loaded": len(_LOADED.findall(text)),
        "verdict": SPEECH.isdisjoint(wording) and bool(_VERDICT.search(text)),
        "relative_day": bool(_RELATIVE_DAY.search(text)),
    }
    return weights.weigh(faults, PLAINNESS)


def score(draft: Draft, evidence: Evidence) -> float:
    return weights.weigh(features(draft, evidence), weights.RANK) + plainness(draft.text, evidence)
