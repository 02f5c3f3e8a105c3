"""The learnt weights. `benchmarks/clustering_fit.py` refits them."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Model(NamedTuple):
    traits: NDArray[np.float64]  # of a term, for its weight in a vector
    hidden: NDArray[np.float64]  # for each unit, a weight for each feature and then a bias
    output: NDArray[np.float64]  # a bias, then a weight for each unit
    knobs: NDArray[np.float64]


def load_model() -> Model:
    weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return Model(*(np.array(weights[name], np.float64) for name in Model._fields))
