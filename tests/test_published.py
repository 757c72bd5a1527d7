"""The figures in the README and the findings are those of the reference run."""

import pytest
from workflow_support import ROOT

from faithful_embedding.claims.catalogue import CLAIMS, SOURCES
from faithful_embedding.claims.findings import read_verdicts

REFERENCE = read_verdicts(ROOT / "data/reference/verdicts.csv")


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def findings_table(source):
    lines = ["| Claim | Statement | Rows |", "|---|---|---|"]
    for name, claim in CLAIMS.items():
        if name.startswith(f"{source}."):
            counts = REFERENCE.verdict[REFERENCE.claim == name].value_counts().sort_index()
            statement = claim.statement.replace("|", r"\|") + " ‡" * claim.without_clause
            rows = ", ".join(f"{verdict}: {count}" for verdict, count in counts.items())
            lines.append(f"| `{name}` | {statement} | {rows} |")
    return "\n".join(lines)


@pytest.mark.parametrize("source", SOURCES)
def test_the_findings_count_the_reference_rows(source):
    assert findings_table(source) in text_of("docs/findings.md")


def test_the_readme_quotes_the_reference():
    rows = REFERENCE.set_index(["claim", "subject"])
    floor, ridge = (
        rows.loc["tt.theorem-5", "intervals by quadrature"],
        rows.loc["new.ridge", "intervals"],
    )
    readme = " ".join(text_of("README.md").split())
    assert f"wrong on {floor.measured:.1%} of labels" in readme
    assert f"promises under {floor.bound:.1%}" in readme
    assert f"errs on {ridge.measured:.2%}" in readme
    held = rows.verdict["tt.theorem-5"][["thresholds", "halfspaces-3", "halfspaces-5"]]
    assert set(held) == {"holds"}


def test_the_reference_decides_every_claim():
    for name, claim in CLAIMS.items():
        verdicts = set(REFERENCE.verdict[REFERENCE.claim == name])
        assert verdicts & {"holds", "fails"} if claim.has_bound else verdicts == {"measured"}, name


def test_what_is_published_stays_small():
    files = [*ROOT.glob("figures/*/*"), *ROOT.glob("notebooks/rendered/*")]
    assert 0 < sum(file.stat().st_size for file in files) < 15e6
