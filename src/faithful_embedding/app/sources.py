"""Fingerprints of the code that a job runs, since Snakemake does not look inside imports."""

import ast
import hashlib
import re
from functools import cache
from pathlib import Path

import faithful_embedding

_PACKAGE = Path(faithful_embedding.__file__).parent


def fingerprint(*sources: str | Path) -> str:
    """A hash of some files or dotted modules, and of each library module that they reach."""
    pending = [source if isinstance(source, Path) else _file_of(source) for source in sources]
    reached: set[Path] = set()
    while pending:
        file = pending.pop()
        if file is not None and file not in reached:
            reached.add(file)
            pending += _imports(file) if file.suffix == ".py" else []
    digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in reached)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def experiment_names() -> list[str]:
    """The modules under claims/ that define `run`, found without the cost of importing them."""
    return [
        f"{paper}.{file.stem}"
        for paper in ("tt", "bbv")
        for file in sorted((_PACKAGE / "claims" / paper).glob("*.py"))
        if re.search(rb"^def run\(", file.read_bytes(), re.MULTILINE)
    ]


@cache
def _imports(file: Path) -> list[Path | None]:
    names, tables = [], []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Constant) and str(node.value).endswith(".csv"):
            # A table that lies beside a module, and that the module names, is part of its code.
            tables += [table for table in file.parent.glob("*.csv") if table.name == node.value]
    return [*map(_file_of, names), *tables]


def _file_of(module: str) -> Path | None:
    package, *parts = module.split(".")
    if package != _PACKAGE.name:
        return None
    file = _PACKAGE.joinpath(*parts).with_suffix(".py") if parts else _PACKAGE / "__init__.py"
    return file if file.is_file() else None
