"""From a file in any format that we read to its cells, unless it is too large."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from faithful_embedding.files.cells import Cells, FileError, FileWarning

MAX_BYTES = 2 * 10**9
MAX_WORKBOOK_BYTES = 50 * 10**6  # compressed XML, which is slow to read
MAX_COLUMNS = 200_000
_SAMPLE_LINES = 50
# pandas pays for each column of each block, so a wide table needs large blocks.
_BLOCK_CELLS = 1_000_000
_MIN_BLOCK_ROWS = 400


def read_cells(file: str | Path, max_cells: int) -> Cells:
    path = Path(file)
    reader = BINARY_READERS.get(path.suffix.lower(), _read_text)
    max_bytes = MAX_WORKBOOK_BYTES if reader is _read_workbook else MAX_BYTES
    if not path.is_file():
        raise FileError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}")
    if path.stat().st_size > max_bytes:
        raise FileError(f"{path}: larger than the limit of {max_bytes // 10**6:,} MB")
    try:
        return reader(path, max_cells)
    except (FileError, FileWarning, MemoryError):
        raise
    except UnicodeDecodeError as error:
        raise _not_text(path) from error
    except Exception as error:  # each format's library has its own family of errors
        raise FileError(f"{path}: cannot be read: {error}") from error


def _not_text(path: Path) -> FileError:
    return FileError(f"{path}: not UTF-8 text; save it as CSV UTF-8, .xlsx, .parquet or .npy")


def _check_size(path: Path, rows: int, columns: int, max_cells: int) -> None:
    if columns > MAX_COLUMNS:
        raise FileError(f"{path}: {columns:,} columns, and the limit is {MAX_COLUMNS:,}")
    if rows * columns > max_cells:
        raise FileError(f"{path}: more than the limit of {max_cells:,} cells")


def _block_rows(columns: int) -> int:
    return max(_MIN_BLOCK_ROWS, _BLOCK_CELLS // max(columns, 1))


def _blocks(table: Any) -> Iterator[Any]:
    step = _block_rows(table.shape[1])
    return (table[start : start + step] for start in range(0, len(table), step))


def _field_counts(lines: list[str], separator: str) -> list[int]:
    return [len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]


def _separator(lines: list[str]) -> str:
    """The one that splits most lines alike. A comma loses ties, as it may be a decimal mark."""
    unpadded = [re.sub(r"(?<=[,;])\t+", "", line) for line in lines]

    def lines_alike(separator: str) -> int:
        try:
            counts = Counter(n for n in _field_counts(unpadded, separator) if n > 1)
        except csv.Error:  # under the wrong separator, a wide row is one overlong field
            return 0
        return max(counts.values(), default=0)

    best = max("\t;,", key=lines_alike)
    return best if lines_alike(best) else ","


def _read_text(path: Path, max_cells: int) -> Cells:
    with path.open(encoding="utf-8-sig") as file:
        sample = list(islice(filter(str.strip, file), _SAMPLE_LINES))
        if any("\0" in line for line in sample):
            raise _not_text(path)
        if not sample:
            raise FileError(f"{path}: the file is empty")
        separator = _separator(sample)
        width = max(_field_counts(sample, separator))
        file.seek(0)
        _check_size(path, sum(1 for _ in islice(file, max_cells // width + 1)), width, max_cells)
        file.seek(0)
        # The C engine pads a short row with empty cells; this one pads it with None.
        frames = pd.read_csv(
            file,
            engine="python",
            sep=separator,
            header=None,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            chunksize=_block_rows(width),
        )
        try:
            blocks = (frame.to_numpy() for frame in frames)
            return Cells.from_blocks(path, blocks, separator=separator)
        except (pd.errors.ParserError, csv.Error) as error:
            raise FileError(f"{path}: a ragged row or a stray quotation mark: {error}") from error


def _read_workbook(path: Path, max_cells: int) -> Cells:
    sheets = pd.read_excel(
        path, engine="openpyxl", sheet_name=None, header=None, dtype=str, na_filter=False
    )
    used = [name for name, sheet in sheets.items() if sheet.size] or list(sheets)
    if len(used) > 1:
        message = f"{path}: read the sheet {used[0]!r}, and not {', '.join(map(repr, used[1:]))}"
        warnings.warn(message, FileWarning, stacklevel=2)
    sheet = sheets[used[0]]
    _check_size(path, len(sheet), sheet.shape[1], max_cells)
    return Cells.from_blocks(path, [_as_text(sheet)])


def _read_parquet(path: Path, max_cells: int) -> Cells:
    from pyarrow.parquet import read_metadata

    metadata = read_metadata(path)
    _check_size(path, metadata.num_rows, metadata.num_columns, max_cells)
    frame = pd.read_parquet(path)
    has_index = frame.index.name is not None or not frame.index.equals(pd.RangeIndex(len(frame)))
    if has_index:
        frame.insert(0, frame.index.name or "", frame.index, allow_duplicates=True)

    def blocks() -> Iterator[NDArray[Any]]:
        yield np.array([[str(name) for name in frame.columns]], dtype=object)
        yield from map(_as_text, _blocks(frame))

    return Cells.from_blocks(path, blocks(), header=True, row_names=has_index or None)


def _as_text(frame: pd.DataFrame) -> NDArray[Any]:
    return np.asarray(frame.astype("str").to_numpy(dtype=object, na_value=""))


def _read_array(path: Path, max_cells: int) -> Cells:
    array = np.lib.format.open_memmap(path, mode="r")  # never unpickles
    if array.ndim != 2 or array.dtype.kind not in "biufU":
        raise FileError(f"{path}: a {array.ndim}-D array of {array.dtype}, not a table of numbers")
    _check_size(path, array.shape[0], array.shape[1], max_cells)
    native = array.dtype.newbyteorder("=")
    blocks = (np.asarray(block, dtype=native) for block in _blocks(array))
    return Cells.from_blocks(path, blocks, header=False, row_names=False)


BINARY_READERS = {".xlsx": _read_workbook, ".parquet": _read_parquet, ".npy": _read_array}
