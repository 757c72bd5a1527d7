"""Checks on the classes and data sets of a config that are quick enough to make before any job."""

from collections.abc import Mapping
from typing import Any

from faithful_embedding.app.config import BUNDLED_DATASETS, ConfigError
from faithful_embedding.app.entries import Entry, load_class, require_file
from faithful_embedding.app.plugins import load_named
from faithful_embedding.concepts.contract import check_contract
from faithful_embedding.concepts.kinds import KINDS


def check_entries(config: Mapping[str, Any]) -> None:
    for section, check in [("classes", _check_class), ("datasets", _check_dataset)]:
        for name, entry in config[section].items():
            try:
                check(entry)
            except (TypeError, ValueError) as error:
                raise ConfigError(f"{section}.{name}: {error}") from None


def _check_class(entry: Entry) -> None:
    if entry["kind"] == "matrix":
        require_file(entry["path"])
        return
    cls = load_class(entry)
    if entry["kind"] not in KINDS:
        check_contract(cls)


def _check_dataset(entry: Entry) -> None:
    path, kernel = entry["path"], entry["kernel"]
    if not path.startswith("sklearn:"):
        require_file(path)
    elif path not in BUNDLED_DATASETS:
        raise ValueError(
            f"path must be a file or one of {', '.join(BUNDLED_DATASETS)}, not {path!r}"
        )
    if ".py:" in kernel:
        load_named(kernel)
    elif kernel != "rbf":
        from sklearn.metrics.pairwise import kernel_metrics  # slow to load, so only when needed

        if kernel not in kernel_metrics():
            names = ", ".join(kernel_metrics())
            raise ValueError(
                f"unknown kernel {kernel!r}; the kernels are {names} and file.py:function"
            )
