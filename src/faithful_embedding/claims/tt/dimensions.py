"""The two VC dimensions: Theorem 3, and how close they are for natural classes."""

import itertools

import numpy as np
import pandas as pd

from faithful_embedding.claims.classes.geometry import theorem_3
from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.claims.findings import Findings, Settings
from faithful_embedding.claims.tt.families import families
from faithful_embedding.claims.tt.small_classes import all_functions_on
from faithful_embedding.claims.verdict import Verdict, decide, measured
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.concepts.parity import Parity
from faithful_embedding.embedding.vc import searched_dimensions, vc_dimensions


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    cube = all_functions_on(3)
    subsets = (list(rows) for k in range(1, 9) for rows in itertools.combinations(range(8), k))
    every = [searched_dimensions(LabelMatrix(cube.matrix[rows]), rng) for rows in subsets]
    census = pd.DataFrame([(d.direct, d.dual) for d in every], columns=["direct", "dual"])
    by_family = _by_family(settings.repeats(150, 15), rng)
    verdicts = [
        theorem_3("all functions on 3 points", searched_dimensions(cube, rng)),
        assouad(census),
        *(_closeness(str(name), rows) for name, rows in by_family.groupby("family", sort=False)),
    ]
    counts = census.value_counts(sort=False).rename("classes").reset_index()
    return Findings(verdicts, {"census": counts, "families": by_family})


def assouad(census: pd.DataFrame) -> Verdict:
    larger, smaller = census.max(axis=1), census.min(axis=1)
    excess = Evidence.exact((larger - 2 ** (smaller + 1)).max())
    detail = f"The corrected form, d < 2^(d* + 1) both ways, on all {len(census)} classes."
    return decide("tt.theorem-3", "every class on 3 points/Assouad", excess, "<", 0, detail)


def _by_family(steps: int, rng: np.random.Generator) -> pd.DataFrame:
    rows = []
    every_family = families()
    every_family["parity by bits"] = {n: Parity(n) for n in (2, 3, 4)}
    for family, members in every_family.items():
        # A search on a few thousand hypotheses cannot see much beyond dimension 9.
        for size, cls in itertools.islice(members.items(), 3):
            found, stated = searched_dimensions(cls, rng, steps), vc_dimensions(cls, rng)
            for problem in ("direct", "dual"):
                bounds = getattr(found, problem), getattr(stated, problem)
                rows.append((family, size, problem, *bounds, stated.status))
    return pd.DataFrame(rows, columns=["family", "size", "problem", "found", "stated", "status"])


def _closeness(family: str, rows: pd.DataFrame) -> Verdict:
    direct, dual = rows.tail(2).itertuples()
    exact = direct.status == "exact"
    least, least_dual = (row.stated if exact else row.found for row in (direct, dual))
    ratio = Evidence(least / least_dual, least / dual.stated, direct.stated / least_dual)
    detail = f"d/d* at size {direct.size}: " + (
        f"{least} and {least_dual}, both known."
        if exact
        else f"the search found {least} and {least_dual}, under upper bounds of "
        f"{direct.stated} and {dual.stated}."
    )
    return measured("tt.dual-dimension", family, ratio, detail)
