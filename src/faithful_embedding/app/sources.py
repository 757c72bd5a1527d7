"""Fingerprints of the code that a job runs, since Snakemake does not look inside imports."""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Mapping
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path

import faithful_embedding

_PACKAGE = Path(faithful_embedding.__file__).parent


def fingerprint(*sources: str | Path) -> str:
    """A hash of some files or dotted modules, and of all that they import.

    This library counts by the text of each module reached, and Python and other packages by
    their versions.
    """
    pending = list(sources)
    files: set[Path] = set()
    packages: set[str] = set()
    while pending:
        source = pending.pop()
        if isinstance(source, str):
            package, *parts = source.split(".")
            if package == _PACKAGE.name:
                pending += _library_file(parts)
            else:
                packages.add(package)
        elif source not in files:
            files.add(source)
            pending += _imports(source)
    marks = {*map(_digest, files), *(mark for name in packages for mark in _releases(name))}
    marks.add(f"python=={sys.version_info.major}.{sys.version_info.minor}")
    return hashlib.sha256(" ".join(sorted(marks)).encode()).hexdigest()[:16]


def experiment_names() -> list[str]:
    """The modules under claims/ that define `run`, found without the cost of importing them."""
    return [
        f"{paper}.{file.stem}"
        for paper in ("tt", "bbv")
        for file in sorted((_PACKAGE / "claims" / paper).glob("*.py"))
        if re.search(rb"^def run\(", file.read_bytes(), re.MULTILINE)
    ]


@cache
def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@cache
def _imports(file: Path) -> list[str | Path]:
    reader = {".py": _module_imports, ".ipynb": _notebook_imports}.get(file.suffix)
    return reader(file) if reader else []


def _module_imports(file: Path) -> list[str | Path]:
    found: list[str | Path] = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Constant) and str(node.value).endswith(".csv"):
            # A table that lies beside a module, and that the module names, is part of its code.
            found += [table for table in file.parent.glob("*.csv") if table.name == node.value]
    return found


def _notebook_imports(file: Path) -> list[str | Path]:
    # Matched, not parsed: a cell may hold magics, or a mistake that the notebook's run will report.
    cells = json.loads(file.read_bytes())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    found: list[str | Path] = []
    for module, names in re.findall(r"(?:\bfrom ([\w.]+) |\b)import (\([^)]*|[^;\n]*)", code):
        found += [
            module,
            *(f"{module}.{name}".lstrip(".") for name in re.findall(r"[\w.]+", names)),
        ]
    return found


def _library_file(parts: list[str]) -> list[Path]:
    file = _PACKAGE.joinpath(*parts).with_suffix(".py") if parts else _PACKAGE / "__init__.py"
    return [file] if file.is_file() else []


@cache
def _releases(package: str) -> list[str]:
    """What installed this top-level package; nothing for the standard library."""
    return [f"{name}=={version(name)}" for name in _installers().get(package, [])]


@cache
def _installers() -> Mapping[str, list[str]]:
    return packages_distributions()
