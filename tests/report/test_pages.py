"""From a notebook to a page of the site."""

import json
import re
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from faithful_embedding.claims.catalogue import CLAIMS
from faithful_embedding.claims.findings import Findings, read_verdicts
from faithful_embedding.claims.verdict import decide
from faithful_embedding.embedding.evidence import Evidence
from faithful_embedding.report.article import article
from faithful_embedding.report.contents import PageError, plan_pages
from faithful_embedding.report.execution import NotebookError, execute
from faithful_embedding.report.headlines import headlines
from faithful_embedding.report.markup import anchor, bounded, escape, number
from faithful_embedding.report.site import build_site

INDEX = Path(__file__).parents[2] / "notebooks/index.ipynb"
AWKWARD = "<b>a</b> *b* $c$ [d](e)"
SHOW = """
import warnings
import matplotlib.pyplot as plt
from faithful_embedding.report.page import Page
page = Page(results, figures)
figure, axes = plt.subplots()
axes.plot(page.table(".", "curve").error)
page.show(figure, "curve", "Error against $M$.")
rows = page.verdicts(".", "tt.theorem-5")
warnings.warn("only for the log")
"""


def write_source(path, code):
    parameters = new_code_cell("results = ''\nfigures = ''", metadata={"tags": ["parameters"]})
    text = new_markdown_cell("# Topic\n$a_1 < b_1$, [front](index.ipynb), [gone](gone.ipynb)")
    notebook = new_notebook(cells=[text, parameters, new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    nbformat.write(notebook, path)
    return path


def run(source, name, **more):
    parameters = {"results": ".", "figures": f"figures/{name}", **more}
    execute(source, Path(f"notebooks/{name}.ipynb"), parameters, Path(f"failed/{name}.ipynb"))


def verdict(claim, subject, error):
    return decide(CLAIMS[claim], subject, Evidence.exact(error), "<", 0.5, AWKWARD)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    rows = [
        verdict("tt.theorem-5", "good", 0),
        verdict("tt.theorem-5", "bad", 1),
        verdict("tt.theorem-5", "bad/again", 1),
        verdict("bbv.spam", AWKWARD, 0),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        Findings(rows, {"curve": pd.DataFrame({"error": [3, 1]})}).write("verdicts.csv", "tables")
        for name, own in [("good", rows[:1]), ("bad", rows[1:3])]:
            Findings(own).write(f"classes/{name}/verdicts.csv", f"classes/{name}/tables")
        run(write_source(folder / "topic.ipynb", SHOW), "topic")
        run(INDEX, "index", classes=["good", "bad"], pages=["topic"])
        build_site({"topic": "tt"}, Path("notebooks"), Path("figures"), Path("site"))
    return folder


def test_every_verdict_on_the_front_page_leads_to_its_row(report):
    front = (report / "site/index.html").read_text()
    links = re.findall(r'<a class="(\w+)" href="([^"#]+)#([^"]+)"', front)
    assert [(mark, page) for mark, page, _ in links] == [
        ("holds", "topic.html"),
        ("fails", "topic.html"),
        ("fails", "topic.html"),
        ("holds", "index.html"),
    ]
    for _, page, row in links:
        assert f'<tr id="{row}">' in (report / "site" / page).read_text()


def test_the_site_has_all_that_it_links_to(report):
    for page in (report / "site").glob("*.html"):
        files = re.findall(r'(?:href|src)="(?!data:)([^"#]+)', page.read_text())
        assert "mathjax.js" in files
        assert [file for file in files if not (page.parent / file).is_file()] == []


def test_a_page_marks_maths_folds_code_and_escapes_details(report):
    page = (report / "site/topic.html").read_text()
    assert r"\(a_1 &lt; b_1\)" in page
    assert '<details class="code">' in page
    assert "<b>a</b>" not in page
    assert AWKWARD in Markup(page).striptags()


def test_an_executed_notebook_holds_no_paths_timings_or_warnings(report):
    text = (report / "notebooks/topic.ipynb").read_text()
    assert not re.search(f"{re.escape(str(report))}|papermill|iopub|UserWarning", text)
    assert [cell["id"] for cell in json.loads(text)["cells"]] == [f"cell-{i}" for i in range(4)]


def test_a_failing_notebook_is_kept_and_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NotebookError, match=r"(?s)broken.ipynb.*ZeroDiv.*failed/broken.ipynb"):
        run(write_source(tmp_path / "broken.ipynb", "1 / 0"), "broken")
    assert '"traceback"' in Path("failed/broken.ipynb").read_text()
    assert not Path("notebooks/broken.ipynb").exists()


def test_a_misspelt_parameter_is_an_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NotebookError, match="clases"):
        run(INDEX, "index", clases=[], pages=[])


def test_headlines_follow_the_verdicts(report):
    rows = read_verdicts(report / "verdicts.csv")
    first, _, _, slides, ours = headlines(rows)
    assert "holds for good; it fails for bad." in first
    assert "1 of the 1 claims" in slides
    assert "not tested" in ours
    first, _, _, slides, _ = headlines(rows.assign(verdict="fails"))
    assert "fails for good and bad." in first
    assert "0 of the 1 claims" in slides


def project(root, listing, *notebooks, **own_entries):
    (root / "workflow/config").mkdir(parents=True)
    (root / "workflow/config/pages.yaml").write_text(listing)
    (root / "notebooks").mkdir()
    for name in [*notebooks, *own_entries]:
        metadata = {"page": own_entries[name]} if name in own_entries else {}
        nbformat.write(new_notebook(metadata=metadata), root / f"notebooks/{name}.ipynb")
    return root


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        (
            "one: {section: tt, experiments: [tt.brige]}",
            "one: unknown experiment 'tt.brige'; there",
        ),
        ("two: {section: tt}", "two: there is no notebooks/two.ipynb"),
        ("one: {section: tt, clases: true}", "one: clases: Extra inputs"),
    ],
)
def test_a_mistake_in_the_list_of_pages_is_an_error(listing, message, tmp_path):
    with pytest.raises(PageError, match=f"pages.yaml: {message}"):
        plan_pages(project(tmp_path, listing, "one"), [], [], [])


def test_a_notebook_may_carry_its_own_entry(tmp_path):
    root = project(tmp_path, "one: {section: tt}", "one", "scratch", mine={"section": "tt"})
    assert list(plan_pages(root, [], [], [])) == ["one", "mine"]


def test_a_page_is_left_out_unless_the_run_has_what_it_reads(tmp_path):
    listing = (
        "ours: {section: new, classes: true}\n"
        "one: {section: tt, experiments: [tt.bridge]}\n"
        "both: {section: tt, experiments: [tt.bridge, tt.learners]}\n"
        "data: {section: bbv, datasets: true}\n"
    )
    root = project(tmp_path, listing, "ours", "one", "both", "data")
    pages = plan_pages(root, ["tt.bridge"], ["x", "y"], [])
    assert list(pages) == ["one", "ours", "class-x", "class-y"]
    assert pages["ours"].parameters == {"classes": ["x", "y"]}
    assert pages["class-x"].folders == ["classes/x"]


@given(st.text(alphabet="ab1 <>&*_`[]()!#$\\|~\"'\n;"))
def test_escaped_text_comes_out_as_it_went_in(text):
    page = article(new_notebook(cells=[new_markdown_cell(f"x {escape(text)} x")]), "")
    assert set(re.findall(r"<([^/>]+)>", page)) <= {"p", "span"}
    assert Markup(page).striptags() == " ".join(f"x {text} x".split())


def test_rows_have_different_anchors():
    assert len({anchor("tt.parity", subject) for subject in ["a/b", "a b", "a_b", "a-b"]}) == 4


@pytest.mark.parametrize(
    ("value", "text"), [(0.058333, "0.0583"), (12137, "12,137"), (-2, "−2"), (float("nan"), "")]
)
def test_numbers(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        ((0, 0, 0), "0"),
        ((0.2, 0.1, 0.3), "0.2 (0.1 to 0.3)"),
        ((0.2, 0, 0.3), "unresolved: 0 to 0.3"),
    ],
)
def test_the_three_states_of_a_figure_read_differently(figure, text):
    assert bounded(*figure) == text
