"""`faithful diagnose` and `faithful complete`."""

import json
import os
import sys
from pathlib import Path

import numpy as np

from faithful_embedding.app.seeds import stream
from faithful_embedding.embedding.completion import complete, expected_errors
from faithful_embedding.embedding.diagnosis import diagnose
from faithful_embedding.files.atomic import replacing
from faithful_embedding.files.formats import BINARY_READERS
from faithful_embedding.files.label_matrix import LabelTable, read_label_matrix, read_label_table
from faithful_embedding.files.writing import write_filled
from faithful_embedding.signs.packed import Signs


def diagnose_file(
    path: Path, header: bool | None, row_names: bool | None, *, seed: int, as_json: bool
) -> None:
    matrix = read_label_matrix(path, header, row_names)
    try:
        diagnosis = diagnose(matrix, seed)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    print(json.dumps(diagnosis.as_dict(), indent=2) if as_json else diagnosis)


def complete_file(
    path: Path, header: bool | None, row_names: bool | None, *, seed: int, output: Path | None
) -> None:
    if output is not None:
        _check_output(output)
    table = read_label_table(path, header, row_names)
    filled, summary = _fill(table, seed)
    if output is None:
        write_filled(table, filled, sys.stdout)
    else:
        with replacing(output) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
            write_filled(table, filled, file, "\t" if output.suffix.lower() == ".tsv" else ",")
    print(summary, file=sys.stderr)


def _check_output(output: Path) -> None:
    """Refuse before the work, not after it."""
    if output.suffix.lower() in BINARY_READERS:
        raise ValueError(f"{output}: the output is text, so name it .csv or .tsv")
    if output.exists() and not output.is_file():
        raise ValueError(f"{output}: not a regular file; without -o, the output is printed")
    if not os.access(output.resolve().parent, os.W_OK):
        raise ValueError(f"{output}: its folder is missing or cannot be written to")


def _fill(table: LabelTable, seed: int) -> tuple[Signs, str]:
    gaps = np.count_nonzero(table.signs == 0, axis=1)
    if not gaps.any():
        return table.signs, "There is no empty cell to fill."
    try:
        filled = complete(table.signs, stream(seed, "complete"))
        errors = expected_errors(table.signs, stream(seed, "cross-validate"))
    except ValueError as error:
        raise table.body.error(str(error)) from error
    return filled, (
        f"Filled {gaps.sum():,} cells in {np.count_nonzero(gaps):,} rows, learning from"
        f" {np.count_nonzero(gaps == 0):,} complete rows.\n"
        f"Cross-validated error to expect: {errors.ridge:.1%} (ridge, used here);"
        f" Hebb {errors.hebb:.1%}; per-item majority {errors.majority:.1%}."
    )
