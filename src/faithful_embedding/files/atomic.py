"""Writing a file so that nobody ever sees half of it."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of `path` once whole."""
    target = Path(path).resolve()
    for abandoned in target.parent.glob(f".partial-????????-{glob.escape(target.name)}"):
        abandoned.unlink(missing_ok=True)  # a killed writer could not clear up after itself
    scratch = target.with_name(f".partial-{os.getpid():08x}-{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
