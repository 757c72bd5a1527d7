"""All that makes an older release's pickles and tables open.

A pickle has each object's class, by module and name, and its attributes. Format 1 is commit
b16345a, format 2 is 2738b49, and format 3 is a740782. Every import of the package runs this file,
so it loads a class only when a pickle asks for it.
"""

import math
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

State = dict[str, Any]

#: What a stored object may hold, and has moved: the old name, and today's.
_MOVED = {
    "concepts.arcs.Arcs": "concepts.kinds.arcs.Arcs",
    "concepts.balls.Balls": "concepts.kinds.balls.Balls",
    "concepts.boxes.Boxes": "concepts.kinds.boxes.Boxes",
    "concepts.conjunctions.Conjunctions": "concepts.kinds.conjunctions.Conjunctions",
    "concepts.cyclic.Cyclic": "concepts.kinds.cyclic.Cyclic",
    "concepts.dnf.Dnf": "concepts.kinds.dnf.Dnf",
    "concepts.halfspaces.Halfspaces": "concepts.kinds.halfspaces.Halfspaces",
    "concepts.intervals.Intervals": "concepts.kinds.intervals.Intervals",
    "concepts.listed.Listed": "concepts.base.Listed",
    "concepts.listed._as_array": "concepts.lists._as_array",
    "concepts.networks.Networks": "concepts.kinds.networks.Networks",
    "concepts.noisy_halfcircles.NoisyHalfcircles": (
        "concepts.kinds.noisy_halfcircles.NoisyHalfcircles"
    ),
    "concepts.parity.Parity": "concepts.kinds.parity.Parity",
    "concepts.random_matrix.RandomMatrix": "concepts.kinds.random_matrix.RandomMatrix",
    "concepts.redrawn.Redrawn": "concepts.base.Redrawn",
    "concepts.thresholds.Thresholds": "concepts.kinds.thresholds.Thresholds",
    "concepts.transposed.Transposed": "concepts.base.Transposed",
    "concepts.trees.Trees": "concepts.kinds.trees.Trees",
    "embedding.advice.Advice": "diagnosis.advice.Advice",
    "embedding.cholesky.CholeskyRidge": "ridge.cholesky.CholeskyRidge",
    "embedding.diagnosis.Diagnosis": "diagnosis.diagnosis.Diagnosis",
    "embedding.evidence.Evidence": "diagnosis.evidence.Evidence",
    "embedding.fresh_bases.FreshBases": "diagnosis.fresh_bases.FreshBases",
    "embedding.margins.Margins": "diagnosis.margins.Margins",
    "embedding.margins._Pairs": "diagnosis.margins._Pairs",
    "embedding.readouts.RidgeReadout": "embedding.readouts.ridge.RidgeReadout",
    "embedding.ridge.Ridge": "ridge.spectral.Ridge",
    "embedding.ridge_curve.RidgeCurve": "diagnosis.ridge_curve.RidgeCurve",
    "embedding.ridge_curve._Pilot": "diagnosis.ridge_curve._Pilot",
    "embedding.shares.Share": "diagnosis.evidence.Evidence",
    "embedding.spectrum.Spectrum": "diagnosis.spectrum.Spectrum",
    "embedding.survey.Survey": "diagnosis.survey.Survey",
    "embedding.vc.Dimensions": "diagnosis.vc.Dimensions",
    "estimators.weights.RowWeights": "ridge.row_weights.RowWeights",
    "files.cells.FileError": "files.messages.FileError",
    "files.cells.FileWarning": "files.messages.FileWarning",
}
_PREFIX = "faithful_embedding."
_OLD_MODULES = {_PREFIX + name.rpartition(".")[0] for name in _MOVED}


def find_moved_classes() -> None:
    """Let `pickle` import each old module, and find in it the classes that have moved."""
    sys.meta_path.append(_OldModules())
    # Python asks the finder only for a module that is gone, and this one is now a package.
    _offer_moved_classes(import_module(_PREFIX + "embedding.readouts"))


def embedding_state(state: State) -> State:
    state = dict(state)
    if "_cls" in state:  # format 1
        state["_concepts"], state["_prepared"] = state.pop("_cls"), {}
        if ridge := state.pop("_ridge", None):
            ridge.concepts, ridge.basis = state["_concepts"], state["_basis"]
            choice = _load("embedding.readouts.registry.ReadoutChoice")("ridge")
            state["_prepared"]["ridge"] = choice, ridge
    if "ridge" in state["_prepared"]:
        # Formats 1 and 2 kept U's whole spectrum. The read-out factors again, at the same penalty.
        vars(state["_prepared"]["ridge"][1]).pop("ridge", None)
    if "centred" in state["_prepared"] and "_centred" in vars(state["_prepared"]["centred"][1]):
        # Formats 2 and 3 kept the centred U. Without it, the read-out is prepared again.
        del state["_prepared"]["centred"]
    return state


def diagnosis_state(state: State) -> State:
    """Format 1 did not keep the class. The advice that later ones kept could miss its target."""
    state = {key: value for key, value in state.items() if key != "_advised"}
    return {"_fresh": None, "_ridge": None} | state


def classifier_state(state: State) -> State:
    """Format 1 had no weights. Formats 1 to 3 gave no row an effect of its own."""
    if "_features" in state and "_rows" not in state:
        import numpy as np

        ones = np.ones(len(state["_features"]))
        rows = _load("ridge.row_weights.RowWeights").of(ones)
        state = state | {"_kept": ones > 0, "_rows": rows}
    if "_features" in state:
        state = {"_row_effects": None} | state
    return {"class_weight": None} | state


def kernel_features_state(state: State) -> State:
    """Formats 1 and 2 used one core, in silence."""
    return {"n_jobs": None, "verbose": False} | state


def labelling_state(state: State) -> State:
    """Format 1 had no probabilities, and neither format listed a class of no weight."""
    return {"sharpness": math.nan, "given": None} | state


def ridge_state(state: State) -> State:
    """Where a format kept no copies, they are the rows' counts."""
    if state.get("_copies") is None:
        return state | {"_copies": state["_row_scale"][:, 0] ** 2}
    return state


def completer_state(state: State) -> State:
    """Format 3 fitted the columns as today, and kept more beside them."""
    if "_quirks" not in state:
        return state
    old = state["_model"]
    # Its links counted cells, and today's add up information: about 1/8 in a typical cell.
    links = _load("completion.links.Links")(
        old.links.columns, old.links.values, old.links.total / 8
    )
    steps = 2 + old.trust * old.links.long_walk
    model = _load("completion.model.Model")(old.columns, old.rasch.eases, links, steps)
    unused = "_drifts", "_quirks", "_one_label", "_sound"
    return {key: value for key, value in state.items() if key not in unused} | {"_model": model}


class _OldModules:
    """A finder and a loader. It has no base class, as `importlib.abc` is slow to import."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _OLD_MODULES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return ModuleType(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        _offer_moved_classes(module)


def _offer_moved_classes(module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_moved_class, module.__name__)


def _moved_class(module: str, name: str) -> Any:
    old_name = f"{module.removeprefix(_PREFIX)}.{name}"
    if old_name not in _MOVED:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return _load(_MOVED[old_name])


def _load(class_name: str) -> Any:
    module, _, name = class_name.rpartition(".")
    return getattr(import_module(_PREFIX + module), name)


def current_measurement(stored: dict[str, object]) -> dict[str, object]:
    """A measure.json with all of today's fields. Those that format 1 lacks are unknown."""
    unknown = dict.fromkeys(["shape", "ties_high", "variance_status", "held_out_error"])
    no_spectrum = {"singular_values": [], "spectrum_is_exact": False, "ridge_bounds": []}
    return {**unknown, **no_spectrum, **stored}
