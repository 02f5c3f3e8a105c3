"""Refits the two tables in headlines/weights.py, and cross-validates them.

python -m benchmarks.headlines_refit allsides-train.jsonl.gz may-collections.jsonl.gz

Each file holds collections with references, and counts about alike whatever its size.
"""

import argparse
import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from headlines import Models, ranker
from headlines.contest import Contest
from headlines.evidence import Evidence
from headlines.records import MAX_LENGTH
from headlines.rouge import rouge
from headlines.sampling import sample
from headlines.wording import terms
from headwire.collection_files import load_models, parsed, read_records
from newstext.collection import Collection

FOLDS = 4
RIVALS = 20  # the drafts of a story that have a chance of winning
RIDGE = 0.05

Floats = NDArray[np.float64]
Weights = dict[str, float]


class Story(NamedTuple):
    collection: Collection
    references: Sequence[str]
    weight: float


class Field(NamedTuple):
    """A story's sound drafts."""

    features: Floats
    plainness: Floats
    scores: Floats  # ROUGE-1
    weight: float


def fit_terms(stories: Sequence[Story]) -> Weights:
    """Logistic regression: is this term of a sampled article in the reference?"""
    rows, wanted, weights = [], [], []
    for story in stories:
        evidence, reference = Evidence(story.collection), set(terms(story.references[0]))
        for term in sorted(
            {t for place in sample(evidence) for t in evidence.by_place[place].terms}
        ):
            rows.append(evidence.term_features(term))
            wanted.append(term in reference)
            weights.append(story.weight)
    x = np.array([list(row.values()) for row in rows], dtype=float)
    y, w, learnt = np.array(wanted), np.array(weights), np.zeros(x.shape[1])
    for _ in range(12):  # Newton's method
        p = expit(x @ learnt)
        curvature = (x.T * (w * p * (1 - p))) @ x + np.eye(len(learnt))
        learnt += np.linalg.solve(curvature, x.T @ (w * (y - p)) - learnt)
    return dict(zip(rows[0], learnt.round(2).tolist(), strict=True))


def field(story: Story, term_weights: Weights, models: Models) -> tuple[list[str], Field]:
    evidence = Evidence(story.collection, term_weights)
    contest = Contest(evidence, models, MAX_LENGTH)
    sound = [draft for draft in contest.ranked() if contest.judge.fault(draft) is None][:RIVALS]
    rows = [ranker.features(draft, evidence) for draft in sound]
    return list(rows[0] if rows else ()), Field(
        np.array([list(row.values()) for row in rows], dtype=float),
        np.array([ranker.plainness(draft.text, evidence) for draft in sound]),
        np.array([rouge(draft.text, story.references)[0] for draft in sound]),
        story.weight,
    )


def fit_ranker(fields: Sequence[Field]) -> Floats:
    """Ridge regression of ROUGE-1 on how a draft differs from its rivals."""
    x = np.vstack([f.features - f.features.mean(axis=0) for f in fields])
    y = np.hstack([f.scores - f.scores.mean() for f in fields])
    w = np.hstack([np.full(len(f.scores), f.weight / len(f.scores)) for f in fields])
    return np.linalg.solve((x.T * w) @ x + RIDGE * np.eye(x.shape[1]), x.T @ (w * y))


def refit(files: dict[str, list[Story]], models: Models) -> None:
    stories = [story for listed in files.values() for story in listed]
    term_weights = fit_terms(stories)
    found = {
        name: [field(s, term_weights, models) for s in listed] for name, listed in files.items()
    }
    names = max((names for listed in found.values() for names, _ in listed), key=len)
    fields = {name: [f for known, f in listed if known] for name, listed in found.items()}
    held_out: dict[str, list[float]] = {name: [] for name in files}
    for fold in range(FOLDS):
        learnt = fit_ranker(
            [f for listed in fields.values() for n, f in enumerate(listed) if n % FOLDS != fold]
        )
        for name, listed in fields.items():
            held_out[name] += (
                f.scores[np.argmax(f.features @ learnt + f.plainness)] for f in listed[fold::FOLDS]
            )
    learnt = fit_ranker([f for listed in fields.values() for f in listed])
    print("TERM =", json.dumps(term_weights, indent=4))
    print("RANK =", json.dumps(dict(zip(names, learnt.round(3).tolist(), strict=True)), indent=4))
    for name, scores in held_out.items():
        print(f"# {name}: ROUGE-1 {np.mean(scores):.3f}, the ranker cross-validated")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("files", nargs="+")
    arguments.add_argument("--db", help="a database with trained models")
    given = arguments.parse_args()
    records = {path: [r for r in read_records(path) if r.references] for path in given.files}
    largest = max(map(len, records.values()))
    files = {
        path: [
            Story(collection["best"], record.references, (largest / len(listed)) ** 0.75)
            for record, collection in zip(listed, parsed(listed, ["best"], None), strict=True)
        ]
        for path, listed in records.items()
    }
    refit(files, load_models(given.db, [r for listed in records.values() for r in listed]))


if __name__ == "__main__":
    main()
