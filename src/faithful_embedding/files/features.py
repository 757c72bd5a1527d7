"""A data set's feature columns as numbers."""

import numpy as np
from numpy.typing import NDArray

from faithful_embedding.files.cells import Cells, first_true


def read_features(body: Cells, columns: list[int], names: list[str] | None) -> NDArray[np.float64]:
    """The chosen columns, with NaN where a cell is missing, and 1 and 0 for true and false."""
    words, codes = body.words, body.codes[:, columns]

    def first_cell(kind: NDArray[np.bool_]) -> tuple[str, int]:
        row, at = first_true(kind[codes])
        column = columns[at]
        named = f" ({names[column]!r})" if names else ""
        return f"{body.place(row, column)}{named} holds {body.quoted(row, column)}", column

    used = np.zeros(len(words), dtype=bool)
    used[codes] = True
    values = np.select(
        [words.matching("true|yes"), words.matching("false|no")], [1, 0], words.number
    )
    if (strange := used & np.isnan(values) & ~words.is_missing).any():
        cell, column = first_cell(strange)
        raise body.error(
            f"{cell}, which is not a plain finite number; correct it, leave the column out with"
            f" drop=[{column}], or give it to a string kernel with text={column}"
        )
    commas, points = used & words.matching(".*,.*"), used & words.matching(r".*\..*")
    grouped = words.matching(r"[+\-−]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 or 1.234
    fix = "save the numbers with one decimal mark and no thousands separator"
    if commas.any() and points.any():
        raise body.error(f"{first_cell(commas)[0]} but {first_cell(points)[0]}; {fix}")
    # Semicolons are what a spreadsheet writes where the comma is the decimal mark.
    if body.separator != ";" and commas.any() and grouped[commas].all():
        raise body.error(f"{first_cell(commas)[0]}, where the comma could mark thousands; {fix}")
    if body.separator == ";" and points.any() and grouped[points].all():
        body.warn(f"{first_cell(points)[0]}; its point is read as a decimal mark, not as thousands")
    features = np.ascontiguousarray(values[codes])
    if (gaps := np.isnan(features)).any():
        body.warn(
            f"{gaps.sum():,} missing cells in {gaps.any(axis=1).sum():,} rows are read as NaN;"
            f" the first: {first_cell(words.is_missing)[0]}"
        )
    return features
