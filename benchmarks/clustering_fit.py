"""Refits clustering/weights.json on a labelled file, and cross-validates the fit.

python -m benchmarks.clustering_fit LABELLED [--write]

The clusterer runs over the file and keeps every term that it weighed and every pair of sides
that it compared. Those are the examples, so each round learns from the mistakes of the last.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from clustering import Clusterer, layout
from clustering.compiled import Rows
from clustering.model import FEATURES, TRAITS, WEIGHTS_FILE, Model
from clustering.scores import Credit, b_cubed, credits
from clustering.window import new_scratch
from headwire.labelled_stories import read_labelled
from headwire.output import print_table
from newstext.article import Article

ROUNDS, FOLDS = 3, 4
TRAIT_PENALTY, FEATURE_PENALTY = 3.0, 3.0
# A join also draws in later reports, which the gain at the time does not count.
JOIN_BONUS = 0.3
UNLABELLED = -1

Batch = Sequence[tuple[int, Article]]


class Trace(NamedTuple):
    found: dict[int, int | None]
    drafts: Rows
    comparisons: Rows


def trace(model: Model, batch: Batch) -> Trace:
    clusterer = Clusterer(model)
    clusterer.scratch = scratch = new_scratch(len(batch) * layout.MOST_ENTRIES, len(batch) * 32)
    found = {placed.article_id: placed.story_id for placed in clusterer.add(batch).placements}
    counts = scratch.counts[0]
    return Trace(
        found, scratch.drafts[: counts["drafts"]], scratch.comparisons[: counts["comparisons"]]
    )


def plain_model() -> Model:
    """Where fitting starts: tf-idf, and a threshold on the cosine."""
    traits = {"log_idf": 1.0, "in_title": 0.5, "pair": -1.0}
    features = {"mean_link": 20.0, "bias": -5.0}
    return Model(
        np.array([traits.get(name, 0.0) for name in TRAITS]),
        np.array([features.get(name, 0.0) for name in FEATURES]),
    )


def conditions(batch: Batch, first_labelled: int) -> Iterator[tuple[Batch, float]]:
    """The file as it is, from a cold start, with titles only, and thinned; each with a weight."""
    cold = batch[first_labelled:]
    yield batch, 1.0
    yield cold, 0.3
    lead_in = batch[first_labelled // 2 :]
    yield [(i, replace(article, text="", lead="", url="")) for i, article in lead_in], 0.3
    yield cold[::5], 0.5


def fit_traits(drafts: Rows, truth: Rows) -> Rows:
    """Term weights under which the cosine best tells pairs in one story from other pairs."""
    drafts = drafts[(truth[drafts["article"]] != UNLABELLED) & ~drafts["boilerplate"]]
    ids, rows = np.unique(drafts["article"], return_inverse=True)
    cells = rows, np.unique(drafts["hash"], return_inverse=True)[1]
    traits, story = drafts["traits"].astype(float), truth[ids]
    size = np.bincount(story)[story]

    def unit_vectors(weights: Rows) -> Rows:
        raw = np.exp(traits @ weights)
        return raw / np.sqrt(np.bincount(rows, raw * raw))[rows]

    vectors = sparse.csr_array((unit_vectors(plain_model().traits), cells))
    near = sparse.triu(vectors @ vectors.T, 1).tocoo()
    kept = (near.data > 0.04) | (story[near.row] == story[near.col])
    one, other = near.row[kept], near.col[kept]
    same = story[one] == story[other]
    stake = np.where(same, 1 / size[one], 0.5 / np.sqrt(np.maximum(size[one], size[other])))
    # For each term that a pair shares: the pair, and the term's draft in either article.
    places = sparse.csr_array((np.arange(len(rows)) + 1, cells))
    shared = [
        places[a].multiply(places[b].sign()).sorted_indices()
        for a, b in ((one, other), (other, one))
    ]
    pair = np.repeat(np.arange(len(one)), np.diff(shared[0].indptr))
    left, right = shared[0].data - 1, shared[1].data - 1

    def loss(parameters: Rows) -> tuple[float, Rows]:
        slope, bias, weights = parameters[0], parameters[1], parameters[2:]
        values = unit_vectors(weights)
        products = values[left] * values[right]
        cosine = np.bincount(pair, products, len(one)) + 0.1
        odds = slope * np.log(cosine) + bias
        error = stake * (expit(odds) - same)
        pull = (error * slope / cosine)[pair] * products
        by_term = np.bincount(left, pull, len(rows)) + np.bincount(right, pull, len(rows))
        by_term -= np.bincount(rows, by_term)[rows] * values**2
        value = stake @ (np.logaddexp(0, odds) - same * odds) + TRAIT_PENALTY * weights @ weights
        slopes = by_term @ traits + 2 * TRAIT_PENALTY * weights
        return value, np.r_[error @ np.log(cosine), error.sum(), slopes]

    start = np.r_[6, 6, plain_model().traits]
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x[2:]


def gains(comparisons: Rows, truth: Rows) -> tuple[Rows, Rows]:
    """The features of each comparison, and what joining adds to B-cubed precision plus recall."""
    sampled = np.arange(layout.SAMPLE) < comparisons["sampled"][:, :, None]
    labels = np.where(sampled, truth[comparisons["ids"]], UNLABELLED)
    known = (labels != UNLABELLED).sum(2)
    kept = (2 * known >= comparisons["sampled"]).all(1)
    labels, known = labels[kept], known[kept]

    def matches(a: int, b: int) -> Rows:
        """For each report of side a, those of side b in its true story."""
        ours = labels[:, a, :, None]
        return ((ours == labels[:, b, None, :]) & (ours != UNLABELLED)).sum(2)

    left, right, across = matches(0, 0).sum(1), matches(1, 1).sum(1), matches(0, 1)
    precision = (left + right + 2 * across.sum(1)) / known.sum(1)
    precision -= left / known[:, 0] + right / known[:, 1]
    size = np.bincount(truth[truth != UNLABELLED]).clip(1, layout.SAMPLE)
    recall = 2 * (across / size[labels[:, 0]]).sum(1)
    return comparisons["features"][kept].astype(float), precision + recall


def fit_features(features: Rows, gain: Rows) -> Rows:
    """Logistic regression on whether to join, each example weighted by what is at stake."""
    mean, spread = features.mean(0), features.std(0) + 1e-3
    mean[-1], spread[-1] = 0, 1  # the bias
    scaled, join, stake = (features - mean) / spread, gain > 0, np.minimum(abs(gain), 4) ** 0.7
    penalty = np.r_[np.full(len(mean) - 1, FEATURE_PENALTY), 0]

    def loss(weights: Rows) -> tuple[float, Rows]:
        odds = scaled @ weights
        value = stake @ (np.logaddexp(0, odds) - join * odds) + penalty @ weights**2
        return value, (stake * (expit(odds) - join)) @ scaled + 2 * penalty * weights

    weights = minimize(loss, np.zeros(len(mean)), jac=True, method="L-BFGS-B").x / spread
    weights[-1] += JOIN_BONUS - weights @ mean
    return weights


def fit(batch: Batch, truth: Rows) -> Model:
    model = plain_model()
    model = model._replace(traits=fit_traits(trace(model, batch).drafts, truth))
    features, gain = [], []
    for _ in range(ROUNDS):
        for articles, weight in conditions(batch, int(np.argmax(truth != UNLABELLED))):
            examples = gains(trace(model, articles).comparisons, truth)
            features.append(examples[0])
            gain.append(weight * examples[1])
        model = model._replace(
            features=fit_features(np.concatenate(features), np.concatenate(gain))
        )
    return model


def credits_of(model: Model, batch: Batch, truth: Rows) -> list[Credit]:
    found, labelled = trace(model, batch).found, np.flatnonzero(truth != UNLABELLED)
    return credits(truth[labelled].tolist(), [found[i] for i in labelled])


def cross_validate(batch: Batch, truth: Rows) -> list[Credit]:
    """Each true story is scored under a model that was fitted without its labels."""
    fold_of = np.random.default_rng(0).integers(FOLDS, size=truth.max() + 1)[truth]
    held_out = []
    for fold in range(FOLDS):
        model = fit(batch, np.where(fold_of == fold, UNLABELLED, truth))
        scored = zip(credits_of(model, batch, truth), fold_of[truth != UNLABELLED], strict=True)
        held_out += [credit for credit, its_fold in scored if its_fold == fold]
    return held_out


def main(path: str, *options: str) -> None:
    items = read_labelled(path, print)
    batch = list(enumerate(item.article for item in items))
    numbers = {story: n for n, story in enumerate(sorted({i.story for i in items if i.story}))}
    truth = np.array([numbers.get(item.story or "", UNLABELLED) for item in items])
    model = fit(batch, truth)
    if "--write" in options:
        weights = {
            "traits": dict(zip(TRAITS, model.traits.round(3).tolist(), strict=True)),
            "features": dict(zip(FEATURES, model.features.round(3).tolist(), strict=True)),
        }
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    scores = {
        "fitted on all": b_cubed(credits_of(model, batch, truth)),
        f"{FOLDS}-fold, by story": b_cubed(cross_validate(batch, truth)),
    }
    print_table(
        ["", "f1", "big_f1"], [(n, f"{s.f1:.3f}", f"{s.big_f1:.3f}") for n, s in scores.items()]
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
