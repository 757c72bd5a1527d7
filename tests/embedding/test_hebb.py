import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import faithful_embedding as fe
from faithful_embedding.embedding import hebb
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import MAX_SIZE, agreements, check_size, hebb_scores
from faithful_embedding.signs.packed import pack
from faithful_embedding.signs.threads import using_threads


def scores(concepts, basis, hypotheses, inputs):
    direct = concepts.packed_labels(hypotheses, basis.inputs)
    return hebb_scores(
        concepts, basis, direct, concepts.packed_labels(basis.hypotheses, inputs).transposed()
    )


def draw(concepts, hypotheses, inputs, rng):
    return concepts.sample_hypotheses(hypotheses, rng), concepts.sample_inputs(inputs, rng)


@given(
    sides=st.tuples(st.integers(0, 300), st.integers(0, 300)),
    tested=st.tuples(st.integers(0, 40), st.integers(0, 40)),
    most_count=st.sampled_from([None, 3, 10**7]),
    tile=st.tuples(*[st.sampled_from([64, 128, 512])] * 2),
    threads=st.integers(1, 3),
)
def test_scores_are_int64_arithmetic_for_any_tile_and_threads(
    sides, tested, most_count, tile, threads
):
    rng = np.random.default_rng(sides)
    concepts = fe.concept_class("halfspaces")
    counts = [rng.integers(most_count, size=n) for n in sides] if most_count else []
    basis = Basis(*draw(concepts, *sides, rng), *counts)
    hypotheses, inputs = draw(concepts, *tested, rng)
    direct, u = (
        concepts.labels(hypotheses, basis.inputs),
        concepts.labels(basis.hypotheses, basis.inputs),
    )
    agreed = (direct * basis.input_weights) @ u.T
    expected = (agreed * basis.hypothesis_weights) @ concepts.labels(basis.hypotheses, inputs)

    with pytest.MonkeyPatch.context() as patch, using_threads(threads):
        patch.setattr(hebb, "TILE_ROWS", tile[0])
        patch.setattr(hebb, "TILE_COLUMNS", tile[1])
        np.testing.assert_array_equal(
            scores(concepts, basis, hypotheses, inputs), expected, strict=True
        )
        for rows, block in agreements(concepts, basis, pack(direct)):
            np.testing.assert_array_equal(block, agreed[:, rows])


def test_scores_pass_int32_in_little_memory(rng):
    concepts, size = fe.concept_class("thresholds"), 70_001
    basis = Basis.draw(concepts, size, rng)
    hypotheses, inputs = np.array([0.5, 0.1]), np.array([0.99, 0.01, 0.5])
    scores(concepts, Basis.draw(concepts, 2, rng), hypotheses, inputs)  # compile first
    tracemalloc.start()
    with using_threads(1):
        found = scores(concepts, basis, hypotheses, inputs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    # Two thresholds disagree on just the inputs between them.
    rank = np.sort(basis.inputs).searchsorted
    agreed = size - 2 * abs(rank(hypotheses)[:, None] - rank(basis.hypotheses))
    np.testing.assert_array_equal(found, agreed @ concepts.labels(basis.hypotheses, inputs))
    assert abs(found).max() > 2**31 and peak < size**2 / 8 / 20


def test_multiplicities_stand_for_repeated_points(rng):
    concepts = fe.LabelMatrix(rng.choice([-1, 1], (6, 9)))
    rows, columns = draw(concepts, 200, 200, rng)
    counted = Basis.counted(np.bincount(rows), np.bincount(columns))
    everything = np.arange(6), np.arange(9)
    np.testing.assert_array_equal(
        scores(concepts, counted, *everything), scores(concepts, Basis(rows, columns), *everything)
    )


def test_the_largest_size_is_exact_and_the_next_is_refused():
    concepts, point = fe.LabelMatrix([[-1]]), np.array([0])
    largest = Basis.counted(*np.array([[MAX_SIZE]] * 2))
    assert scores(concepts, largest, point, point).item() == -(MAX_SIZE**2)
    assert np.iinfo(np.int64).max < (MAX_SIZE + 1) ** 2
    with pytest.raises(ValueError, match="overflows int64"):
        check_size(MAX_SIZE + 1)
    with pytest.raises(ValueError, match="overflows int64"):
        scores(concepts, Basis.counted(*np.array([[MAX_SIZE + 1]] * 2)), point, point)


def test_representations_must_fit_the_basis(rng):
    concepts = fe.concept_class("thresholds")
    basis, right, wrong = Basis.draw(concepts, 4, rng), pack([[1] * 4]), pack([[1] * 5])
    with pytest.raises(ValueError, match="direct representation has length 5"):
        hebb_scores(concepts, basis, wrong, right)
    with pytest.raises(ValueError, match="dual representation has length 5"):
        hebb_scores(concepts, basis, right, wrong)
