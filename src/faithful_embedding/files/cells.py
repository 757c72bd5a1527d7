"""A file's cells as text. Each distinct text is stored, and so interpreted, only once."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from faithful_embedding.files.words import Words

Codes = NDArray[np.int32]
EMPTY = 0  # the code of an empty cell
ABSENT = 1  # the code of a cell past the end of a short row; it reads as empty too


class FileError(ValueError):
    """A file that is wrong or ambiguous. It is a ValueError.

    Parameters
    ----------
    message : str
        One line, which starts with the path.

    Examples
    --------
    >>> try:
    ...     fe.read_label_matrix("absent.csv")
    ... except fe.FileError as error:
    ...     print(error)
    absent.csv: no such file
    """

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))


class FileWarning(UserWarning):
    """Something in a file was skipped, merged or missing. It is a UserWarning.

    Examples
    --------
    >>> import warnings
    >>> _ = Path("fruit.csv").write_text("mass,kind\\n150,apple\\n?,cherry\\n8,cherry\\n9,apple\\n")
    >>> with warnings.catch_warnings(action="ignore", category=fe.FileWarning):
    ...     X, y = fe.read_dataset("fruit.csv", target="kind")
    >>> np.isnan(X).sum().item()
    1
    """


@dataclass(frozen=True)
class Cells:
    path: Path
    words: Words
    codes: Codes  # positions in `words`
    row_numbers: NDArray[np.intp]  # as a spreadsheet shows them, for messages
    first_column_number: int = 1
    separator: str | None = None
    header: bool | None = None  # known where the format or the layout settles it
    row_names: bool | None = None

    @classmethod
    def from_blocks(cls, path: Path, blocks: Iterable[NDArray[Any]], **known: Any) -> "Cells":
        """Join blocks of rows, in which None stands for a field that the row does not have."""
        texts = [pd.Series(["", ""], dtype="str")]
        coded = []
        for block in blocks:
            order: Any = "F" if block.flags.f_contiguous else "C"
            codes, distinct = pd.factorize(
                block.ravel(order), use_na_sentinel=block.dtype == object
            )
            codes = np.where(codes < 0, ABSENT, codes + sum(map(len, texts))).astype(np.int32)
            coded.append(codes.reshape(block.shape, order=order))
            texts.append(pd.Series(distinct, dtype=object).astype("str").fillna("").str.strip())
        words = pd.concat(texts, ignore_index=True)
        recode = np.where(words == "", EMPTY, np.arange(len(words))).astype(np.int32)
        recode[ABSENT] = ABSENT
        grid = recode[np.concatenate(coded or [np.empty((0, 0), np.int32)])]
        return cls(path, Words(words), grid, np.arange(1, len(grid) + 1), **known)

    def rows(self, chosen: slice | NDArray[np.bool_]) -> "Cells":
        return replace(self, codes=self.codes[chosen], row_numbers=self.row_numbers[chosen])

    def columns(self, start: int, stop: int | None = None) -> "Cells":
        first = self.first_column_number + start
        return replace(self, codes=self.codes[:, start:stop], first_column_number=first)

    def quoted(self, row: int, column: int) -> str:
        text = self.words.text[self.codes[row, column]]
        return repr(text if len(text) <= 40 else f"{text[:39]}…")

    def place(self, row: int, column: int) -> str:
        return f"row {self.row_numbers[row]}, column {self.first_column_number + column}"

    def error(self, cause: str) -> FileError:
        return FileError(f"{self.path}: {cause}")

    def warn(self, message: str) -> None:
        warnings.warn(f"{self.path}: {message}", FileWarning, stacklevel=2)


def first_true(mask: NDArray[np.bool_]) -> tuple[int, int]:
    row = int(mask.any(axis=1).argmax())
    return row, int(mask[row].argmax())
