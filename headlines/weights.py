"""The learnt weights. `python -m benchmarks.headlines_refit` prints both tables afresh."""

from collections.abc import Mapping

TERM = {
    "bias": -6.01,
    "any_title": 0.66,
    "titles": 2.19,
    "leads": 2.32,
    "texts": 1.23,
    "titles_and_leads": -2.47,
    "central_titles": 1.97,
    "short_titles": 2.64,
    "titles_of_large_story": 1.9,
    "function_word": -0.84,
    "link": 0.69,
    "number": 0.45,
    "quoted": -0.38,
    "forename": -0.48,
    "modifier": -0.4,
}
RANK = {
    "overlap": 0.735,
    "precision": 0.145,
    "length": -0.025,
    "shared_pairs": 0.058,
    "key_terms": 0.029,
    "in_own_lead": 0.024,
    "large_length": 0.09,
    "large_stray_terms": -0.07,
    "large_centrality": 0.145,
}


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum([value * weights.get(name, 0.0) for name, value in features.items() if value])
