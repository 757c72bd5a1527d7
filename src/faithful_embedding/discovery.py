"""Finding components that are one file each: kinds, read-outs, checks, experiments and families."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any


def files_defining(folder: Path, name: str) -> list[Path]:
    """The modules that define `name` at their top level, without the cost of importing them."""
    definition = re.compile(rf"^(def )?{name}\b".encode(), re.MULTILINE)
    return [file for file in sorted(folder.glob("*.py")) if definition.search(file.read_bytes())]


def load_all(package: str, name: str) -> dict[str, Any]:
    """What each module of a package calls `name`, by the module's own name.

    Write `package` out in full: a job's fingerprint then follows every file in it.
    """
    folder = Path(import_module(package).__path__[0])
    return {
        file.stem: getattr(import_module(f"{package}.{file.stem}"), name)
        for file in files_defining(folder, name)
    }
