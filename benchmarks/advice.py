"""How often `diagnose` is wrong on awkward small classes.

Run `python -m benchmarks.advice [CLASSES [SEED]]`.
"""

import sys
from collections import Counter

import numpy as np

import faithful_embedding as fe
from benchmarks.small_classes import Sampled, Table, awkward_matrix, floor_and_ties, hebb_error

TARGETS = (0.1, 0.05, 0.01)
SEARCHED_SIZES = [*range(1, 12), 15, 21, 31, 45, 63, 127, 255, 1023, 4095, 65_535, 10**7 + 1]


def judge(matrix: Table, diagnosis: fe.Diagnosis, rng: np.random.Generator) -> Counter[str]:
    floor, _ = floor_and_ties(matrix)
    low, high = diagnosis.floor_interval
    tally = Counter({"classes": 1, "floor_interval misses": int(not low <= floor <= high)})
    statuses = diagnosis.as_dict()["size_status"]
    assert isinstance(statuses, dict)
    if "none exists" in statuses.values():
        best = min(hebb_error(matrix, size, rng, 4000) for size in SEARCHED_SIZES)
    for target in TARGETS:
        status, size = statuses[str(target)], diagnosis.size_for(target)
        tally[status] += 1
        if size is not None:
            tally["advised, and over 1.2 times"] += hebb_error(matrix, size, rng) > 1.2 * target
        elif status == "none exists":
            tally["none exists, but one does"] += best <= target
    return tally


def main(count: int = 400, seed: int = 2026) -> None:
    tallies: dict[str, Counter[str]] = {"finite": Counter(), "sampled": Counter()}
    for number in range(count):
        rng = np.random.default_rng([seed, number])
        matrix = awkward_matrix(rng)
        for name, concepts in {
            "finite": fe.LabelMatrix(matrix),
            "sampled": Sampled(matrix),
        }.items():
            tallies[name].update(judge(matrix, fe.diagnose(concepts, seed=number), rng))
    print("| Count | Finite | Sampled |\n|---|--:|--:|")
    for key in sorted(tallies["finite"].keys() | tallies["sampled"].keys()):
        print(f"| {key} | {tallies['finite'][key]} | {tallies['sampled'][key]} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
