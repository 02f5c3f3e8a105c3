"""The learnt weights. `python -m benchmarks.headlines_refit` prints both tables afresh."""

from collections.abc import Mapping

TERM = {
    "bias": -6.09,
    "any_title": 0.7,
    "titles": 2.19,
    "leads": 2.34,
    "texts": 1.31,
    "titles_and_leads": -2.62,
    "central_titles": 1.95,
    "short_titles": 2.8,
    "titles_of_large_story": 1.94,
    "function_word": -0.87,
    "link": 0.73,
    "number": 0.36,
    "quoted": -0.4,
    "forename": -0.39,
    "modifier": -0.35,
}
RANK = {
    "overlap": 0.782,
    "precision": 0.109,
    "length": -0.04,
    "shared_pairs": 0.05,
    "key_terms": 0.034,
    "in_own_lead": 0.021,
    "large_length": 0.086,
    "large_stray_terms": -0.058,
    "large_centrality": 0.178,
}


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum([value * weights.get(name, 0.0) for name, value in features.items() if value])
