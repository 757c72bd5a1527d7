"""Every claim and experiment, found by importing the modules in tt/, bbv/ and new/.

A module declares what it has by three names: `CLAIM`, `check_class(study)` if that claim is about
every class, and `run(settings, rng)` if it is an experiment. `own` stands for the modules of a
config's `claims`, which are written in the same way.

Every call of `snakemake` imports them all, so they import scikit-learn only in the functions that
use it. The workflow asks here once, and hands each job what it needs as data.
"""

import inspect
import json
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from faithful_replication.claims.claim import CLASS_FIGURES, SOURCES, Claim
from faithful_replication.running.job import Job

_PACKAGE = "faithful_replication.claims"
_ARGUMENTS = {"check_class": ["study"], "run": ["settings", "rng"]}


def all_claims(*own: ModuleType) -> dict[str, Claim]:
    """By id, in the order of the report."""
    return {name: module.CLAIM for name, module in _claim_modules(*own).items()}


def claim_descriptions(*own: ModuleType) -> dict[str, dict[str, object]]:
    """All that a page shows of each claim, as results/claims.json holds it."""
    return {
        name: {
            "statement": claim.statement,
            "figure": claim.figure,
            "reading_figures": claim.reading_figures,
            "without_clause": claim.without_clause,
        }
        for name, claim in all_claims(*own).items()
    }


def claims_job(job: Job) -> None:
    Path(job.output[0]).write_text(json.dumps(job.params.claims, indent=1) + "\n", encoding="utf-8")


def class_checks() -> list[str]:
    """The modules of the claims about every class, in the order of the report."""
    modules = _claim_modules().values()
    return [module.__name__ for module in modules if hasattr(module, "check_class")]


def all_experiments() -> dict[str, ModuleType]:
    """By the name that a config gives them, such as `tt.counterexample`."""
    return {name: module for name, module in _modules().items() if hasattr(module, "run")}


@cache
def _modules() -> dict[str, ModuleType]:
    names = [
        f"{source}.{found.name}"
        for source in SOURCES
        for found in pkgutil.iter_modules(import_module(f"{_PACKAGE}.{source}").__path__)
    ]
    return {name: import_module(f"{_PACKAGE}.{name}") for name in names}


def _claim_modules(*own: ModuleType) -> dict[str, ModuleType]:
    for module in [*_modules().values(), *own]:
        if problem := _problem(module) or (module in own and _problem_of_own(module)):
            raise ValueError(f"{module.__file__} {problem}")
    stating: dict[str, ModuleType] = {}
    for module in [*_modules().values(), *own]:
        if hasattr(module, "CLAIM") and (
            (first := stating.setdefault(module.CLAIM.id, module)) is not module
        ):
            raise ValueError(
                f"{first.__file__} and {module.__file__} both state the claim {module.CLAIM.id}"
            )
    return dict(sorted(stating.items(), key=lambda named: named[1].CLAIM.rank))


def _problem(module: ModuleType) -> str | None:
    for name, arguments in _ARGUMENTS.items():
        if hasattr(module, name):
            try:
                inspect.signature(getattr(module, name)).bind(*arguments)
            except TypeError as error:
                return f"must define {name}({', '.join(arguments)}), but: {error}"
    if hasattr(module, "CLAIM") and not isinstance(module.CLAIM, Claim):
        return f"must set CLAIM to a Claim(id, statement), not {module.CLAIM!r}"
    if hasattr(module, "check_class") and not hasattr(module, "CLAIM"):
        return "has check_class, but states no CLAIM"
    return None


def _problem_of_own(module: ModuleType) -> str | None:
    """A user's file stands alone: no other file runs its checks, and no page draws its tables."""
    if not hasattr(module, "CLAIM"):
        return "states no CLAIM"
    if not any(hasattr(module, name) for name in _ARGUMENTS):
        return "has neither check_class(study) nor run(settings, rng)"
    if hasattr(module, "run") and module.CLAIM.id in all_experiments():
        return f"needs another id, as {module.CLAIM.id} is the name of one of our experiments"
    if not hasattr(module, "check_class") and (figures := module.CLAIM.figures):
        return f"names the figure {figures.pop()!r}, but an experiment of yours has no page"
    if unknown := module.CLAIM.figures - set(CLASS_FIGURES):
        known = ", ".join(CLASS_FIGURES)
        return f"names the figure {unknown.pop()!r}, but a class's page has only {known}"
    return None
