"""The labels of complete decision trees, for 64 inputs at a time."""

from typing import Any

import numba
import numpy as np

from faithful_embedding.arrays import Points
from faithful_embedding.concepts.kinds.compiled.operands import RUN, as_rows, labels_from
from faithful_embedding.signs.jit import compiled_loop, reads, writes
from faithful_embedding.signs.packed import PackedSigns
from faithful_embedding.signs.vectors import aligned_zeros, load, transpose_into


def leaves_reached(trees: Points, inputs: Points, leaves: int) -> PackedSigns:
    thresholds, labels = (as_rows("the trees' parts", trees[:, part], leaves) for part in (1, 2))
    rows = as_rows("inputs", inputs, inputs.shape[-1])
    checked_axes = np.arange(rows.shape[1]).take(trees[:, 0, 1:].astype(np.int64))
    return labels_from(_write, thresholds, rows, checked_axes, labels)


@compiled_loop(
    reads("float64", 2),
    reads("float64", 2),
    reads("int64", 2),
    reads("float64", 2),
    writes("uint64", 2),
)
def _write(thresholds: Any, inputs: Any, axes: Any, labels: Any, out: Any) -> None:
    leaves = labels.shape[1]
    panel = aligned_zeros(inputs.shape[1], RUN, np.float64)
    below = np.empty((2 * leaves, RUN // 64), np.uint64)  # the labels that each node would give
    for start in range(0, len(inputs), RUN):
        transpose_into(panel, inputs[start : start + RUN])
        words = min(RUN // 64, out.shape[1] - start // 64)
        for row in range(len(thresholds)):
            for leaf in range(leaves):
                for word in range(RUN // 64):
                    below[leaves + leaf, word] = -np.int64(labels[row, leaf] > 0)
            for node in range(leaves - 1, 0, -1):
                axis, threshold = numba.uintp(axes[row, node - 1]), thresholds[row, node]
                # In one loop with the next, AVX2 code would unpack the words bit by bit.
                for word in range(words):
                    below[node, word] = load(panel, axis, 64 * word, 64) > threshold
                for word in range(RUN // 64):
                    right = below[node, word]
                    left = ~right & below[2 * node, word]
                    below[node, word] = left | right & below[2 * node + 1, word]
            for word in range(words):
                out[row, start // 64 + word] = below[1, word]
