"""Reading a data set: a row for each example, with its features and its class."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from faithful_embedding.files.cells import Cells, first_true
from faithful_embedding.files.features import read_features
from faithful_embedding.files.layout import read_table

Column = str | int
MAX_CELLS = 60_000_000
_USUAL_TARGET_NAMES = ("class", "label", "target")


def read_dataset(
    path: str | Path,
    target: Column = -1,
    header: bool | None = None,
    drop: Column | Sequence[Column] = (),
    text: Column | None = None,
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Read a data set, with a row for each example. Columns go by name, or by position from 0.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, .xlsx, .parquet or .npy file. One that is wrong or ambiguous is a `FileError`.
    target : str or int, default -1
        The column of the classes.
    header : bool, optional
        Whether the first row holds names. It is needed only where the file leaves it open.
    drop : str, int or a sequence of them
        Columns to leave out.
    text : str or int, optional
        A column whose strings are X. The other columns are then ignored.

    Returns
    -------
    X : ndarray
        The features as float64, with NaN for missing cells, which a `FileWarning` counts.
    y : ndarray
        The classes.

    Examples
    --------
    >>> _ = Path("fruit.csv").write_text("mass,kind\\n150,apple\\n8,cherry\\n")
    >>> X, y = fe.read_dataset("fruit.csv", target="kind")
    >>> X.tolist(), y.tolist()
    ([[150.0], [8.0]], ['apple', 'cherry'])
    """
    cells = read_table(path, MAX_CELLS, header)
    dropped = [drop] if isinstance(drop, str | int | np.integer) else list(drop)
    if header is None:
        header = cells.header
    if header is None:
        by_name = any(isinstance(column, str) for column in (target, text, *dropped))
        header = by_name or _has_header(cells, _position(cells, None, target, "target"))
    names = list(cells.words.text[cells.codes[0]]) if header else None
    body = cells.rows(slice(int(header), None))
    if not len(body.codes):
        raise cells.error("there is a header but no data")

    target_at = _position(cells, names, target, "target")
    unused = {target_at, *(_position(cells, names, column, "drop") for column in dropped)}
    if text is not None:
        text_at = _position(cells, names, text, "text")
        if text_at in unused:
            raise cells.error(f"text={text!r} is also the target, or dropped")
        return _strings(body, text_at), _classes(body, target_at)
    if names and not names[0] and 0 not in unused:
        cells.warn("left out the first column as row names, since the header gives it no name")
        unused.add(0)
    columns = [column for column in range(cells.codes.shape[1]) if column not in unused]
    if not columns:
        raise cells.error("no column is left for the features")
    classes = _classes(body, target_at)
    return read_features(body, columns, names), classes


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _position(cells: Cells, names: list[str] | None, column: Column, option: str) -> int:
    width = cells.codes.shape[1]
    if not isinstance(column, str):
        if not -width <= int(column) < width:
            raise cells.error(f"{option}={column}, but the positions are 0 to {width - 1}")
        return int(int(column) % width)
    if names is None:
        raise cells.error(f"{option}={column!r} needs a header; give a position, counted from 0")
    exact = [at for at, name in enumerate(names) if name == column]
    matches = exact or [at for at, name in enumerate(names) if _folded(name) == _folded(column)]
    if len(matches) != 1:
        listed = ", ".join(repr(name[:20]) for name in names[:12]) + ", …" * (width > 12)
        raise cells.error(
            f"{option}={column!r} names {len(matches) or 'none'} of the columns ({listed});"
            " give another name, or a position counted from 0"
        )
    return matches[0]


def _has_header(cells: Cells, target: int) -> bool:
    """Whether the first row differs in kind from the rows below it."""
    words, first, below = cells.words, cells.codes[0], cells.codes[1:]
    is_number = ~np.isnan(words.number)
    is_text = ~is_number & ~words.is_missing
    # A column of numbers may hold a few typos; one of ids such as S10 and 867 says nothing.
    numeric = is_number[below].sum(axis=0) > 9 * is_text[below].sum(axis=0)
    texts, numbers = is_text[first[numeric]].any(), is_number[first[numeric]].any()
    first_class, *classes = map(_folded, words.text[cells.codes[:, target]])
    new_class = is_text[first[target]] and first_class not in classes
    names = texts or not classes or first_class in _USUAL_TARGET_NAMES
    if names and not numbers and first_class not in classes:
        return True
    counting = len(first) > 2 and np.array_equal(words.number[first], np.arange(len(first)))
    if texts or counting or (new_class and pd.Series(classes).value_counts().min() > 1):
        raise cells.error(
            f"row {cells.row_numbers[0]} could be a header or data, as it is only partly like the"
            " rows below it; correct it, or pass header=True or header=False"
        )
    return False


def _strings(body: Cells, column: int) -> NDArray[np.object_]:
    strings = body.words.text[body.codes[:, column]]
    if empty := np.count_nonzero(strings == ""):
        body.warn(f"{empty:,} of the texts are empty")
    return strings


def _classes(body: Cells, column: int) -> NDArray[Any]:
    target = body.columns(column, column + 1)
    where = f"the target, column {target.first_column_number},"
    missing = body.words.is_missing[target.codes]
    if missing.any():
        raise body.error(
            f"{target.place(*first_true(missing))} has no class (rows without one:"
            f" {missing.sum():,}); fill or delete them, or choose another column with target="
        )
    classes: NDArray[Any] = body.words.number[target.codes[:, 0]]
    if np.isnan(classes).any():
        classes = _in_one_spelling(body, body.words.text[target.codes[:, 0]])
    elif (classes % 1 == 0).all() and np.abs(classes).max() < 2**53:
        classes = classes.astype(np.int64)
    sizes = pd.Series(classes).value_counts()
    count = len(sizes)
    if count == 1:
        raise body.error(f"{where} has one class, {target.quoted(0, 0)}; set target= to another")
    if count > max(20, len(classes) / 2):
        raise body.error(
            f"{where} has {count:,} values in {len(classes):,} rows, so they are not classes;"
            " set target= to another"
        )
    if sizes.max() > 1 and (single := sizes.index[sizes == 1].tolist()):
        body.warn(f"classes with one row, which may be typos: {str(single)[1:-1]:.200}")
    return classes


def _in_one_spelling(body: Cells, texts: NDArray[np.object_]) -> NDArray[np.object_]:
    """Classes that differ only in letter case are one, spelled the commonest way."""
    spelling: dict[str, str] = {}
    for text in pd.Series(texts).value_counts().index:
        if (usual := spelling.setdefault(_folded(text), text)) != text:
            body.warn(f"read the class {text!r} as {usual!r}")
    return np.array([spelling[_folded(text)] for text in texts], dtype=object)
