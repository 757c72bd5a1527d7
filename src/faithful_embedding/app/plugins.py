"""Loading a class or a function from a user's Python file."""

import hashlib
import sys
from pathlib import Path
from types import ModuleType


def load_named(file: str, name: str) -> object:
    """The object of this name in a Python file. The file is run each time."""
    module = _run(Path(file).resolve())
    if not hasattr(module, name):
        defined = [
            key
            for key, value in vars(module).items()
            if getattr(value, "__module__", None) == module.__name__
        ]
        raise ValueError(f"{file} has no {name!r}; it defines {', '.join(defined) or 'nothing'}")
    return getattr(module, name)


def _run(path: Path) -> ModuleType:
    if not path.is_file():
        raise ValueError(f"{path}: no such file")
    # Named after the whole path, so that a user's random.py shadows nothing.
    name = f"faithful_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = ModuleType(name)
    module.__file__ = str(path)
    sys.modules[name] = module  # dataclasses and pickle look a class's module up here
    try:
        # Compiled afresh: cached bytecode misses an edit of equal length within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        raise ValueError(f"{path} failed to load: {type(error).__name__}: {error}") from error
    return module
