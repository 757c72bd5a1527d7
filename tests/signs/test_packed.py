import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faithful_embedding.signs.packed import PackedSigns, pack

sides = st.sampled_from([0, 1, 7, 63, 64, 65, 128, 200])


@given(sides, sides, st.sampled_from(["int8", "int64", "float32"]), st.sampled_from("CF"))
def test_packing_and_transposing_lose_nothing(rows, length, dtype, order):
    signs = np.random.default_rng(0).choice([-1, 1], (rows, length)).astype(dtype, order=order)
    packed = pack(signs)
    assert packed.unpack().dtype == np.int8
    np.testing.assert_array_equal(packed.unpack(), signs)
    np.testing.assert_array_equal(packed.transposed().unpack(), signs.T)


def test_rows_and_columns_can_be_taken(rng):
    signs = rng.choice([-1, 1], (9, 200))
    packed = pack(signs)
    for rows in slice(1, None, 3), np.array([8, 0, 8]):
        np.testing.assert_array_equal(packed[rows].unpack(), signs[rows])
    for columns in slice(64, 128), slice(128, 999):
        np.testing.assert_array_equal(packed.columns(columns).unpack(), signs[:, columns])
    with pytest.raises(ValueError, match="multiple of 64"):
        packed.columns(slice(3, 67))


@pytest.mark.parametrize(
    ("signs", "message"),
    [
        ([1, -1], "2-D"),
        ([[1, -1], [0, 1]], "row 1, column 0 holds 0"),
        ([[1, 257]], "holds 257"),
        ([[1, np.nan]], "holds nan"),
        (np.uint8([[1, 255]]), "holds 255"),
        ([[True, True]], "type bool"),
        ([["1", "-1"]], "numbers"),
    ],
)
def test_only_matrices_of_signs_are_packed(signs, message):
    with pytest.raises(ValueError, match=message):
        pack(signs)


@pytest.mark.parametrize(
    ("words", "message"),
    [(np.uint64([[1, 1]]), "1 columns"), (np.int64([[1]]), "uint64"), (np.uint64([[8]]), "past")],
)
def test_words_must_fit_the_length(words, message):
    with pytest.raises(ValueError, match=message):
        PackedSigns(words, 3)
