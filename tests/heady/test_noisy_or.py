import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from heady.network import Network, Observations
from heady.noisy_or import Fit
from heady.seeding import seed_network
from heady.training import run_em


def network_of(chances, leak, prior):
    """`chances` is patterns by events."""
    links = csr_array(-np.log1p(-np.array(chances, np.float32)))
    leaks = np.full(len(chances), -np.log1p(-leak), np.float32)
    return Network(links.indptr, links.indices, links.data, leaks, np.array(prior, float))


def chances_of(network):
    links = (-np.expm1(-network.theta), network.events, network.starts)
    return csr_array(links, (len(network.leak), len(network.prior))).toarray()


def observations(present):
    matrix = csr_array(np.array(present, bool))
    return Observations(matrix.indptr, matrix.indices)


def sample(chances, leak, prior, size, random):
    active = random.random((size, len(prior))) < prior
    absent = (1 - leak) * np.exp(active @ np.log1p(-chances).T)
    return random.random(absent.shape) > absent


def enumerate_exactly(chances, leak, prior, present):
    """The log-likelihood of one group, and each event's posterior."""
    states = np.array(list(itertools.product([0, 1], repeat=len(prior))))
    absent = (1 - leak) * np.exp(states @ np.log1p(-np.array(chances)).T)
    joint = np.where(present, 1 - absent, absent).prod(axis=1)
    joint *= np.where(states, prior, 1 - np.array(prior)).prod(axis=1)
    return np.log(joint.sum()), joint @ states / joint.sum()


def infer(chances, leak, prior, present):
    fit = Fit(network_of(chances, leak, prior), observations([present]))
    bound = fit.expect()
    posterior = np.zeros(len(prior))
    posterior[fit.network.events[fit.beliefs.causes]] = fit.beliefs.posteriors
    return bound, posterior


@pytest.mark.parametrize("seen", [[0], [0, 1], [0, 2], [1, 2, 3], [0, 1, 2, 3]])
def test_with_one_parent_for_each_pattern_the_posterior_is_exact(seen):
    tiny = [[0.7, 0], [0.4, 0], [0, 0.6], [0, 0.2]], 0.05, [0.1, 0.03]
    present = np.isin(range(4), seen)
    likelihood, exact = enumerate_exactly(*tiny, present)
    bound, posterior = infer(*tiny, present)
    touched = present.reshape(2, 2).any(axis=1)
    assert bound == pytest.approx(likelihood, abs=1e-4)
    assert posterior[touched] == pytest.approx(exact[touched], abs=1e-5)


@pytest.mark.parametrize(
    "seen", [[0, 1, 2], [2, 3, 4], [0, 1, 2, 3, 4], [0, 2], [4, 5, 6], [0, 1, 5, 6]]
)
def test_with_shared_patterns_the_posterior_is_close_and_explains_away(seen):
    chances = [
        [0.8, 0, 0],
        [0.6, 0, 0],
        [0.5, 0.7, 0],
        [0, 0.8, 0],
        [0, 0.6, 0.5],
        [0, 0, 0.7],
        [0, 0, 0.6],
    ]
    tiny = chances, 0.002, [0.03, 0.02, 0.04]
    present = np.isin(range(7), seen)
    likelihood, exact = enumerate_exactly(*tiny, present)
    bound, posterior = infer(*tiny, present)
    assert posterior == pytest.approx(exact, abs=0.02)
    assert likelihood - 0.25 < bound <= likelihood + 1e-4


@given(st.integers(0, 10_000))
def test_the_bound_is_never_above_the_likelihood(seed):
    random = np.random.default_rng(seed)
    tiny = random.uniform(0.05, 0.9, (6, 4)), 0.02, random.uniform(0.01, 0.4, 4)
    present = random.random(6) < 0.5
    assert infer(*tiny, present)[0] <= enumerate_exactly(*tiny, present)[0] + 1e-4


@given(st.integers(0, 10_000))
def test_the_objective_never_falls(seed):
    random = np.random.default_rng(seed)
    chances = random.uniform(0.1, 0.8, (30, 6)) * (random.random((30, 6)) < 0.3)
    groups = observations(sample(chances, 0.01, random.uniform(0.02, 0.3, 6), 300, random))
    _, objectives = run_em(seed_network(groups, 30, 10, seed), groups)
    assert np.diff(objectives).min() > -1e-6 * abs(objectives[0])  # single precision
    assert objectives[-1] > objectives[0]


def test_planted_events_are_recovered():
    random = np.random.default_rng(1)
    events, width = 12, 6
    chances = np.zeros((events * (width - 1), events))
    for event in range(events):  # each shares a pattern with the next
        rows = (event * (width - 1) + np.arange(width)) % len(chances)
        chances[rows, event] = random.uniform(0.4, 0.9, width)
    prior = random.uniform(0.02, 0.05, events)
    groups = observations(sample(chances, 0.003, prior, 20_000, random))
    fit, _ = run_em(seed_network(groups, len(chances), 60, seed=0), groups)
    strongest = np.argsort(-fit.network.prior)[:events]
    learnt = chances_of(fit.network)[:, strongest]
    errors = np.abs(chances[:, :, None] - learnt[:, None, :]).max(axis=0)
    assert sorted(errors.argmin(axis=1)) == list(range(events))
    assert errors.min(axis=1).max() < 0.06
    assert fit.network.prior[strongest][errors.argmin(axis=1)] == pytest.approx(prior, rel=0.15)
    assert np.median(fit.network.leak) == pytest.approx(0.003, rel=0.4)
