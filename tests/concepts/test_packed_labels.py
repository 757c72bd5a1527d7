"""The packed shortcuts agree with `labels` to the bit, on ties and close calls too."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import faithful_embedding as fe
from faithful_embedding.concepts.halfspaces import Halfspaces
from faithful_embedding.concepts.transposed import Transposed

GEOMETRIC = [
    fe.concept_class(kind, **options)
    for kind, options in [
        ("thresholds", {}),
        ("intervals", {}),
        ("boxes", {"dim": 3}),
        ("balls", {"dim": 3}),
        ("halfspaces", {"dim": 2}),
        ("halfspaces", {"dim": 20, "decay": 3}),
        ("networks", {"units": 1}),
        ("networks", {"units": 5}),
        ("trees", {"depth": 1}),
        ("trees", {"depth": 4}),
    ]
]
DISCRETE = [fe.concept_class("dnf"), fe.concept_class("dnf", bits=62), fe.concept_class("parity")]


def name(cls):
    return type(cls).__name__


def assert_agree(cls, hypotheses, inputs):
    packed = cls.packed_labels(hypotheses, inputs).unpack()
    np.testing.assert_array_equal(packed, cls.labels(hypotheses, inputs))


@pytest.mark.parametrize("cls", GEOMETRIC + DISCRETE, ids=name)
@given(n=st.integers(0, 20), m=st.sampled_from([0, 1, 63, 64, 65, 512, 513, 1100]))
def test_any_block(cls, n, m):
    rng = np.random.default_rng([n, m])
    assert_agree(cls, cls.sample_hypotheses(n, rng), cls.sample_inputs(m, rng))


@pytest.mark.parametrize("cls", GEOMETRIC, ids=name)
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_points_on_the_boundary(cls, dtype, rng):
    points = cls.sample_hypotheses(150, rng), cls.sample_inputs(300, rng)
    assert_agree(cls, *(p.round(1).astype(dtype) for p in points))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("cls", GEOMETRIC, ids=name)
@pytest.mark.parametrize("value", [0, np.nan, np.inf, 1e300, 1e-320])
def test_extreme_inputs(cls, value, rng):
    inputs = cls.sample_inputs(100, rng)
    inputs[::3] *= value
    assert_agree(cls, cls.sample_hypotheses(20, rng), inputs)


@pytest.mark.parametrize("gap", [0, 1e-13, 1e-8, 1e-7, 1e-6])
def test_inputs_next_to_a_plane(gap, rng):
    cls = Halfspaces(10)
    normal, inputs = cls.sample_hypotheses(1, rng), cls.sample_inputs(700, rng)
    inputs += (gap * rng.choice([-1, 1], (700, 1)) - inputs @ normal.T / (normal**2).sum()) * normal
    assert_agree(cls, normal, inputs)
    if gap:
        exact = np.vectorize(Fraction)
        sides = np.where(exact(normal) @ exact(inputs).T >= 0, 1, -1)
        np.testing.assert_array_equal(cls.labels(normal, inputs), sides)


@pytest.mark.parametrize("kind", ["halfspaces", "balls", "boxes", "networks"])
def test_inputs_of_another_dimension_are_refused(kind, rng):
    cls = fe.concept_class(kind, dim=3)
    with pytest.raises(ValueError, match=r"must have shape \(n, 3\)"):
        cls.packed_labels(cls.sample_hypotheses(2, rng), np.zeros((5, 2)))


def test_a_subclass_with_new_labels_is_packed_from_them_in_pieces(rng):
    class Opposite(Halfspaces):
        def labels(self, hypotheses, inputs):
            return -super().labels(hypotheses, inputs)

    cls = Opposite()
    assert_agree(cls, cls.sample_hypotheses(300, rng), cls.sample_inputs(4200, rng))


def test_labels_of_the_wrong_shape_are_refused(rng):
    class OneRow(Halfspaces):
        def labels(self, hypotheses, inputs):
            return super().labels(hypotheses[:1], inputs)

    with pytest.raises(ValueError, match=r"OneRow.labels must return shape \(3, 3\)"):
        OneRow().packed_labels(np.eye(3), np.eye(3))


def test_the_transposed_class_has_transposed_labels(rng):
    cls = fe.concept_class("boxes")
    boxes, inputs = cls.sample_hypotheses(70, rng), cls.sample_inputs(130, rng)
    packed = Transposed(cls).packed_labels(inputs, boxes)
    np.testing.assert_array_equal(packed.unpack(), cls.labels(boxes, inputs).T)
