"""The built-in classes, by kind. Each is imported only when asked for."""

import inspect
from collections.abc import Mapping
from importlib import import_module

from faithful_embedding.concepts.base import ConceptClass

KINDS = {
    "balls": "Balls",
    "boxes": "Boxes",
    "conjunctions": "Conjunctions",
    "dnf": "Dnf",
    "halfspaces": "Halfspaces",
    "intervals": "Intervals",
    "networks": "Networks",
    "parity": "Parity",
    "random-matrix": "RandomMatrix",
    "thresholds": "Thresholds",
    "trees": "Trees",
}


def module_of(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"unknown kind {kind!r}; the built-in kinds are {', '.join(KINDS)}")
    return f"{__package__}.{kind.replace('-', '_')}"


def concept_class(kind: str, **options: object) -> ConceptClass:
    """A built-in class, such as `concept_class("halfspaces", dim=10)`."""
    return construct(getattr(import_module(module_of(kind)), KINDS[kind]), options)


def construct(factory: type[ConceptClass], options: Mapping[str, object]) -> ConceptClass:
    """Call a class with a user's options, and say which it takes if they do not fit."""
    signature = inspect.signature(factory)
    try:
        signature.bind(**options)
    except TypeError as error:
        allowed = ", ".join(signature.parameters) or "no options"
        raise ValueError(f"{error}; {factory.__name__} takes {allowed}") from None
    return factory(**options)
