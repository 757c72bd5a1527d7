"""The manual's examples run, and its links lead somewhere."""

import runpy
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): MarkdownIt().enable("table").parse(path.read_text("utf-8"))
    for path in sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")])
}


def examples(page):
    return [token.content for token in PAGES[page] if token.info == "python"]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
@pytest.mark.filterwarnings("ignore::faithful_embedding.FileWarning")
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").symlink_to(ROOT / "data")
    (tmp_path / "examples.py").write_text("\n".join(examples(page)), encoding="utf-8")
    assert "fe" in runpy.run_path("examples.py")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files(page):
    inline = [child for token in PAGES[page] for child in token.children or []]
    links = [urlsplit(token.attrGet("href") or token.attrGet("src") or "") for token in inline]
    files = {unquote(link.path) for link in links if link.path and not link.scheme}
    assert [file for file in files if not ((ROOT / page).parent / file).exists()] == []
