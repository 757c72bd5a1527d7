"""The findings in five sentences, each worked out from the verdicts."""

import pandas as pd

from faithful_embedding.claims.catalogue import CLAIMS
from faithful_embedding.report.markup import listed

_VERBS = {
    "holds": "holds for",
    "fails": "fails for",
    "inconclusive": "is left undecided for",
    "not-applicable": "does not apply to",
}
_MOST_NAMED = 5


def headlines(verdicts: pd.DataFrame) -> list[str]:
    subjects = verdicts.subject.str.replace("/.*", "", regex=True)
    readings = verdicts.subject.str.replace("^[^/]*/?", "", regex=True)

    def on(claim: str, reading: str = "") -> str:
        rows = verdicts.assign(subject=subjects)
        return _outcomes(rows[(rows.claim == claim) & (readings == reading)])

    return [
        "**Theorem 5** of Tishby and Troyansky, that the Hebb rule recovers nearly every label "
        "from the two representations, read without Definition 7's last clause, "
        f"{on('tt.theorem-5')}.",
        f"**That clause**, on which the proof leans, {on('tt.definition-7-subsets')}, and without "
        f"it Lemma 8, the step that invokes it, {on('tt.lemma-8')}.",
        "**The theorem's other half**, that both representations keep distances, read with "
        f"the Hamming distance {on('tt.theorem-5-metric')}; read with the angle, it "
        f"{on('tt.theorem-5-metric', 'angle')}.",
        f"**Blum's slides** on kernels as features {_slides(verdicts)}.",
        "**The ridge read-out**, a regularised inverse in place of Hebb's rule, is meant to go "
        f"below the error at which Hebb's stalls, and that {on('new.ridge')}.",
    ]


def _outcomes(rows: pd.DataFrame) -> str:
    """Such as "holds for a and b; it fails for c"."""
    parts = []
    for verdict, verb in _VERBS.items():
        subjects = list(rows.subject[rows.verdict == verdict])
        if len(subjects) == len(rows) > 2:
            parts.append(f"{verb} all {len(rows)} cases tried")
        elif len(subjects) > _MOST_NAMED:
            examples = listed(subjects[:2])
            parts.append(f"{verb} {len(subjects)} of {len(rows)} cases, such as {examples}")
        elif subjects:
            parts.append(f"{verb} {listed(subjects)}")
    return "; it ".join(parts) or "was not tested in this run"


def _slides(verdicts: pd.DataFrame) -> str:
    decided = verdicts.verdict.isin(["holds", "fails", "inconclusive"])
    rows = verdicts[verdicts.claim.str.startswith("bbv.") & decided]
    if rows.empty:
        return "were not tested in this run"
    failed = rows[rows.verdict == "fails"]
    undecided = set(rows.claim[rows.verdict == "inconclusive"]) - set(failed.claim)
    tested = rows.claim.nunique()
    held = tested - failed.claim.nunique() - len(undecided)
    text = f"hold in every case tried for {held} of the {tested} claims tested"
    if undecided:
        text += f", with {len(undecided)} left undecided in some case"
    if len(failed):
        cases = (
            f"“{CLAIMS[claim].statement}” (on {', '.join(group.subject)})"
            for claim, group in failed.groupby("claim", sort=False)
        )
        text += f"; what fails is {listed(cases)}"
    return text
