"""From a config entry to the class that it names, and to the files that it depends on."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from faithful_embedding.app.plugins import load_named
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.kinds import KINDS, concept_class, construct, module_of

Entry = Mapping[str, Any]


def load_class(entry: Entry) -> ConceptClass:
    options = dict(entry)
    kind = options.pop("kind")
    if kind == "matrix":
        from faithful_embedding.files.label_matrix import (
            read_label_matrix,  # pandas is slow to load
        )

        return read_label_matrix(**options)
    if kind in KINDS:
        return concept_class(kind, **options)
    if ".py:" not in kind:
        kinds = ", ".join([*KINDS, "matrix"])
        raise ValueError(f"unknown kind {kind!r}; the kinds are {kinds} and file.py:Name")
    factory = load_named(kind)
    if not (isinstance(factory, type) and issubclass(factory, ConceptClass)):
        raise ValueError(f"{kind} is not a subclass of faithful_embedding.ConceptClass")
    if missing := sorted(factory.__abstractmethods__):
        raise ValueError(f"{factory.__name__} lacks the method {' and '.join(missing)}")
    return construct(factory, options)


def class_files(entry: Entry) -> list[str]:
    """The label matrix or the user's Python file."""
    if entry["kind"] == "matrix":
        return [entry["path"]]
    return [] if entry["kind"] in KINDS else [entry["kind"].rpartition(":")[0]]


def dataset_files(entry: Entry) -> list[str]:
    """The user's table, and the Python file of the user's kernel."""
    table = [] if entry["path"].startswith("sklearn:") else [entry["path"]]
    return table + ([entry["kernel"].rpartition(":")[0]] if ".py:" in entry["kernel"] else [])


def class_sources(entry: Entry) -> list[str | Path]:
    """What to fingerprint for a class, since no script imports it by name."""
    if entry["kind"] in KINDS:
        return [module_of(entry["kind"])]
    if entry["kind"] == "matrix":
        return [*given_files(class_files(entry))]
    # Path.is_file would raise on a text that is too long for a name.
    named = [text for text in entry.values() if isinstance(text, str) and os.path.isfile(text)]  # noqa: PTH113
    # A class in Python may build on any built-in one, and ask for it by its kind.
    return [*given_files([*class_files(entry), *named]), *map(module_of, KINDS)]


def given_files(paths: Iterable[str]) -> list[Path]:
    """Those that no rule makes. Their dates prove nothing: an older file can be moved in."""
    return [Path(path) for path in paths if not path.startswith("results/")]


def require_file(path: str) -> None:
    if not all(file.is_file() for file in given_files([path])):
        raise ValueError(f"no such file: {path}")
