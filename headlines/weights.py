"""The learnt weights. `python -m benchmarks.headlines_refit` prints both tables afresh."""

from collections.abc import Mapping

TERM = {
    "bias": -5.95,
    "any_title": 0.69,
    "titles": 2.07,
    "leads": 2.27,
    "texts": 1.21,
    "titles_and_leads": -2.36,
    "central_titles": 1.97,
    "short_titles": 2.66,
    "titles_of_large_story": 1.89,
    "function_word": -0.84,
    "link": 0.69,
    "number": 0.45,
    "quoted": -0.39,
    "forename": -0.46,
    "modifier": -0.39,
}
RANK = {
    "overlap": 0.928,
    "precision": 0.103,
    "length": -0.01,
    "length_in_large_story": 0.008,
    "shared_pairs": 0.043,
    "links": 0.022,
    "whole_title": -0.007,
    "from_lead": 0.003,
    "fused": 0.007,
}


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum([value * weights.get(name, 0.0) for name, value in features.items() if value])
