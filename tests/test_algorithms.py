import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon

from helpdesk.algorithms import mixture, snmf
from helpdesk.algorithms.arrays import largest

seeds = st.integers(0, 10_000)


@given(seeds)
def test_the_exact_core_is_where_em_converges(seed):
    random = np.random.default_rng(seed)
    counts = random.integers(0, 6, 12) + np.eye(12)[0]
    general, request = random.dirichlet(np.ones(12), 2)
    core = counts / counts.sum()
    for _ in range(5_000):
        own = mixture.DOCUMENT * core
        core = counts * own / (own + mixture.GENERAL * general + mixture.REQUEST * request)
        core /= core.sum()
    assert mixture.cores(counts[None], general, request)[0] == pytest.approx(core, abs=2e-3)


@given(seeds)
def test_cores_are_compared_by_jensen_shannon(seed):
    random = np.random.default_rng(seed)
    models = random.random((3, 9)) * (random.random((3, 9)) > 0.4) + np.eye(3, 9)
    models /= models.sum(axis=1, keepdims=True)
    expected = 1 - jensenshannon(models[0], models[1], base=2) ** 2
    assert mixture.core_similarity(models)[0, 1] == pytest.approx(expected, abs=1e-5)


@given(seeds)
def test_the_loss_never_rises(seed):
    W = np.random.default_rng(seed).random((10, 10))
    W = (W + W.T) / 2
    H = snmf.start(W.mean(), 10, np.array([3]))
    losses = []
    for _ in range(30):
        losses.append(np.square(W - H[0] @ H[0].T).sum())
        H = snmf.factorize(W, H, steps=1)
    assert (np.diff(losses) <= 1e-9).all()
    assert losses[-1] < losses[0]


@pytest.mark.parametrize("sizes", [[6, 6], [5, 8, 7], [6, 6, 6, 6, 6], [80, 70, 90]])
def test_the_number_of_groups_comes_from_the_data(sizes):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    noise = np.random.default_rng(1).random((len(truth), len(truth))) * 0.1
    graph = snmf.neighbour_graph(0.6 * (truth[:, None] == truth) + noise + noise.T)
    assert snmf.partition(graph, 8).tolist() == truth.tolist()


def test_an_unlinked_item_stands_alone():
    assert snmf.partition(np.array([[0, 0, 1.0], [0, 0, 0], [1, 0, 0]]), 3).tolist() == [0, 1, 0]


@given(seeds, st.integers(1, 5), st.integers(0, 900))
def test_largest_equals_a_full_sort(seed, count, size):
    random = np.random.default_rng(seed)
    scores, ties = random.integers(0, 40, size), random.permutation(size)
    assert largest(scores, count, ties).tolist() == np.lexsort((ties, -scores))[:count].tolist()
