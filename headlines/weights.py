"""The learnt weights. `python -m benchmarks.headlines_refit` prints both tables afresh."""

from collections.abc import Mapping

TERM = {
    "bias": -6.01,
    "any_title": 0.64,
    "titles": 2.25,
    "leads": 2.34,
    "texts": 1.22,
    "titles_and_leads": -2.48,
    "central_titles": 1.96,
    "short_titles": 2.62,
    "titles_of_large_story": 1.89,
    "function_word": -0.84,
    "link": 0.69,
    "number": 0.45,
    "quoted": -0.37,
    "forename": -0.48,
    "modifier": -0.39,
}
RANK = {
    "overlap": 0.763,
    "precision": 0.152,
    "length": -0.021,
    "shared_pairs": 0.048,
    "key_terms": 0.017,
    "in_own_lead": 0.022,
    "large_length": 0.094,
    "large_stray_terms": -0.069,
    "large_centrality": 0.147,
}


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum([value * weights.get(name, 0.0) for name, value in features.items() if value])
