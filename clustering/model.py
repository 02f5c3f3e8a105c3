"""The learnt weights, by name. `benchmarks/clustering_fit.py` refits them."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# In the order in which `vectors` and `affinity` compute them.
TRAITS = (
    "log_idf",
    "idf",
    "in_title",
    "in_text",
    "used_twice",
    "in_address",
    "name_idf",
    "late_in_text",
    "late_in_title",
    "pair",
    "number",
    "length",
    "name",
    "headline_word",
    "burst",
    "many_outlets",
)
FEATURES = (
    "log_cosine",
    "mean_link",
    "coherence",
    "title_cosine",
    "name_cosine",
    "top_term",
    "next_two_terms",
    "shared_information",
    "shared_numbers",
    "exclusive_words",
    "smaller_size",
    "larger_size",
    "shorter_length",
    "longer_length",
    "least_gap",
    "mean_gap",
    "crowding",
    "bias",
)


class Model(NamedTuple):
    traits: NDArray[np.float64]  # for the logarithm of a term's weight in an article
    features: NDArray[np.float64]  # for the log odds that two sides belong together


def load_model() -> Model:
    weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return Model(
        np.array([weights["traits"][name] for name in TRAITS], np.float64),
        np.array([weights["features"][name] for name in FEATURES], np.float64),
    )
