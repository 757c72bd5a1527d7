import numpy as np
import pytest

import faithful_embedding as fe
from faithful_embedding.embedding.completion import _magnitude, _Readout, complete, expected_errors


def halfspaces(rng, rows, columns):
    scores = rng.normal(size=(rows, 4)) @ rng.normal(size=(4, columns))
    return np.where(scores + rng.normal(size=columns) > 0, 1, -1).astype(np.int8)


@pytest.mark.parametrize("shape", [(60, 20), (20, 60), (40, 45)])
def test_read_outs_agree_with_their_formulas(rng, shape):
    known, rows = rng.choice(np.int8([-1, 1]), (2, *shape))
    seen = np.arange(shape[1]) % 3 > 0
    readout = _Readout(known, rows * seen, rng)
    features, given = (np.column_stack([m[:, seen], np.ones(len(m))]) for m in (known, rows))
    penalty = readout._penalties[_magnitude(seen)] * features.shape[1]
    gram = features.T @ features + penalty * np.eye(features.shape[1])
    ridge = given @ np.linalg.solve(gram, features.T @ known[:, ~seen])
    assert np.array_equal(readout.ridge(rows * seen)[:, ~seen], np.sign(ridge))

    concepts = fe.LabelMatrix(np.vstack([known, rows]))
    embedding = fe.Embedding(concepts, np.arange(len(known)), np.flatnonzero(seen))
    hebb = embedding.scores(len(known) + np.arange(len(rows)), np.flatnonzero(~seen))
    guesses = readout.hebb(rows * seen)[:, ~seen]
    assert np.array_equal(guesses[hebb != 0], np.sign(hebb)[hebb != 0])


@pytest.mark.parametrize("shape", [(300, 80), (150, 200)])
def test_each_row_has_its_own_gaps_and_errs_as_foretold(rng, shape):
    truth = halfspaces(rng, *shape)
    gaps = rng.random(shape) < 0.6
    gaps[50:] = False
    signs = np.where(gaps, np.int8(0), truth)
    filled, expected = complete(signs, rng), expected_errors(signs, rng)
    assert np.array_equal(filled[~gaps], truth[~gaps])
    assert np.mean(filled[gaps] != truth[gaps]) == pytest.approx(expected.ridge, abs=0.02)
    assert expected.ridge < expected.hebb < expected.majority


def test_noise_is_not_promised_to_be_predictable(rng):
    signs = rng.choice(np.int8([-1, 1]), (60, 200))
    signs[0, 100:] = 0
    assert expected_errors(signs, rng).ridge == pytest.approx(0.5, abs=0.03)


def test_a_row_without_labels_gets_the_majority(rng):
    signs = np.int8([[1, -1, 1, -1], [1, -1, -1, 1], [1, 1, -1, 1], [0, 0, 0, 0]])
    assert complete(signs, rng)[-1].tolist() == [1, -1, -1, 1]
    errors = expected_errors(signs, rng)
    assert errors.hebb == errors.majority


def test_complete_rows_are_needed(rng):
    with pytest.raises(ValueError, match="at least 2 complete rows"):
        complete(np.int8([[1, -1], [0, 1]]), rng)
