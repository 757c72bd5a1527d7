"""The three ways in which the config names a concept class."""

from abc import abstractmethod
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict

from faithful_embedding.app.entries.base import CodeField, Entry, FileField, names_code
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.contract import check_contract
from faithful_embedding.concepts.kinds import KINDS, concept_class, module_of
from faithful_embedding.concepts.options import check_options


class ClassEntry(Entry):
    @abstractmethod
    def load(self) -> ConceptClass: ...


class BuiltInClass(ClassEntry):
    model_config = ConfigDict(extra="allow")
    kind: str

    def load(self) -> ConceptClass:
        if self.kind not in KINDS:
            kinds = ", ".join([*KINDS, "matrix"])
            raise ValueError(f"unknown kind {self.kind!r}; the kinds are {kinds} and file.py:Name")
        return concept_class(self.kind, **self.options)

    def check(self) -> None:
        self.load()

    def sources(self) -> list[str | Path]:
        return [*super().sources(), module_of(self.kind)]


class MatrixClass(ClassEntry):
    kind: Literal["matrix"]
    path: FileField
    header: bool | None = None
    row_names: bool | None = None

    def load(self) -> ConceptClass:
        from faithful_embedding.files.label_matrix import (
            read_label_matrix,  # pandas is slow to load
        )

        return read_label_matrix(self.path.path, self.header, self.row_names)

    def check(self) -> None:
        self.path.require()


class PythonClass(ClassEntry):
    model_config = ConfigDict(extra="allow")
    kind: CodeField

    def load(self) -> ConceptClass:
        factory = self.kind.load()
        if not (isinstance(factory, type) and issubclass(factory, ConceptClass)):
            raise ValueError(f"{self.kind} is not a subclass of faithful_embedding.ConceptClass")
        if missing := sorted(factory.__abstractmethods__):
            raise ValueError(f"{factory.__name__} lacks the method {' and '.join(missing)}")
        check_options(factory.__name__, factory, self.options)
        return factory(**self.options)

    def check(self) -> None:
        check_contract(self.load())

    def sources(self) -> list[str | Path]:
        # It may build on any built-in class, and ask for that by its kind.
        return [*super().sources(), *map(module_of, KINDS)]


def class_model(given: object) -> type[ClassEntry]:
    """Which of the three an entry is, by its `kind`."""
    kind = given.get("kind") if isinstance(given, dict) else None
    if kind == "matrix":
        return MatrixClass
    return PythonClass if names_code(kind) else BuiltInClass
