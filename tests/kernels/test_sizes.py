import pytest

import faithful_embedding as fe


@pytest.mark.parametrize(
    ("epsilon", "gamma", "expected"),
    [(0.1, 0.2, 2240), (0.1, 0.1, 8240), (0.01, 0.2, 22397), (0.001, 0.2, 223966)],
)
def test_the_slides_sizes(epsilon, gamma, expected):
    assert fe.landmarks_needed(epsilon, gamma, delta=0.05) == expected


@pytest.mark.parametrize("name", ["epsilon", "gamma", "delta"])
@pytest.mark.parametrize("value", [0, -0.1, 1.5, float("nan")])
def test_a_value_out_of_range_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        fe.landmarks_needed(**{"epsilon": 0.1, "gamma": 0.2, "delta": 0.05, name: value})
