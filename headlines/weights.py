"""The learnt weights. `python -m benchmarks.headlines_refit` prints both tables afresh."""

from collections.abc import Mapping

TERM = {
    "bias": -5.877,
    "titles": 4.205,
    "leads": 3.073,
    "lead_openings": 0.44,
    "titles_and_leads": -2.541,
    "central_titles": 2.308,
    "late_reports": -0.089,
    "story_size": 1.482,
    "name": 0.065,
    "number": 0.463,
    "link": 0.548,
    "article": -0.101,
    "auxiliary": -0.108,
    "function_in_leads": -0.99,
}
RANK = {"overlap": 1.0}


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum([value * weights.get(name, 0.0) for name, value in features.items() if value])
