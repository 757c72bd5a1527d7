"""Reading a table of labels: a row for each hypothesis and a column for each input."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.files.cells import EMPTY, Cells, Codes, first_true
from faithful_embedding.files.layout import read_table
from faithful_embedding.files.words import LABEL_PAIRS

MAX_CELLS = 250_000_000
_HEADER_OPTION = "header=True or header=False (--header, --no-header)"
_NAMES_OPTION = "row_names=True or row_names=False (--row-names, --no-row-names)"


@dataclass(frozen=True)
class LabelTable:
    """A label matrix that may have gaps, with all that is needed to write it out again."""

    body: Cells
    signs: NDArray[np.int8]  # 0 in a gap
    label_words: tuple[str, str]  # the file's spelling of −1 and +1
    header: list[str] | None  # with the cell above the row names
    row_names: list[str] | None


def read_label_matrix(
    path: str | Path, header: bool | None = None, row_names: bool | None = None
) -> LabelMatrix:
    """Read a finite class, with a row for each hypothesis and a column for each input.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, .xlsx, .parquet or .npy file. One that is wrong or ambiguous is a `FileError`.
    header, row_names : bool, optional
        Whether the first row, and the first column, hold names. They are needed only where the
        file leaves it open, and the error then asks for them.

    Returns
    -------
    LabelMatrix
        The class, with the names that the file gives.

    Examples
    --------
    >>> _ = Path("exam.csv").write_text("student,q1,q2\\ns1,pass,fail\\ns2,pass,pass\\n")
    >>> fe.read_label_matrix("exam.csv").matrix.tolist()
    [[1, -1], [1, 1]]
    """
    table = read_label_table(path, header, row_names)
    if not table.signs.all():
        gaps = table.signs == 0
        raise table.body.error(
            f"{table.body.place(*first_true(gaps))} has no label (cells without one:"
            f" {gaps.sum():,}); `faithful complete` fills them"
        )
    input_names = table.header and table.header[table.row_names is not None :]
    return LabelMatrix(table.signs, hypothesis_names=table.row_names, input_names=input_names)


def read_label_table(
    path: str | Path, header: bool | None = None, row_names: bool | None = None
) -> LabelTable:
    cells = read_table(path, MAX_CELLS, header)
    top, left = map(int, _find_names(cells, header, row_names))
    body = cells.rows(slice(top, None)).columns(left)
    if not body.codes.size:
        raise cells.error("there are names but no labels")
    text = cells.words.text
    return LabelTable(
        body,
        *_signs(body),
        header=list(text[cells.codes[0]]) if top else None,
        row_names=list(text[cells.codes[top:, 0]]) if left else None,
    )


def _find_names(cells: Cells, header: bool | None, row_names: bool | None) -> tuple[bool, bool]:
    """Whether the first row, and the first column, hold names."""
    header = cells.header if header is None else header
    row_names = cells.row_names if row_names is None else row_names
    codes = cells.codes
    blank_corner = codes[0, 0] == EMPTY
    # The corner could belong to either, so the header is judged without it at first.
    likely_header = _are_names(cells, codes[0, 1:], blank_corner) if header is None else header
    if row_names is None:
        row_names = _are_names(cells, codes[likely_header is not False :, 0], blank_corner)
    if header is None:
        header = likely_header if row_names else _are_names(cells, codes[0], False)
        if header is False and row_names and blank_corner and (codes[1:, 0] != EMPTY).all():
            header = None  # a row without a name, or the header ",0,1"
    if header is None:
        raise cells.error(
            f"row {cells.row_numbers[0]} could be a header or labels"
            f"{_oddity(cells, codes[0, bool(row_names) :])}; correct it, or pass {_HEADER_OPTION}"
        )
    if row_names is None:
        raise cells.error(
            f"column {cells.first_column_number} could be row names or labels"
            f"{_oddity(cells, codes[header:, 0])}; correct it, or pass {_NAMES_OPTION}"
        )
    return header, row_names


def _are_names(cells: Cells, line: Codes, blank_corner: bool) -> bool | None:
    """Whether a row or a column holds names and not labels; None if it could be either."""
    given = line[~cells.words.is_missing[line]]
    others = np.count_nonzero(~cells.words.is_label[given])
    if others in (0, len(given)):
        return bool(others)
    numbered = len(set(cells.words.text[given])) == len(given)  # such as 0, 1, 2, 3
    return True if numbered and (others > 1 or blank_corner) else None


def _oddity(cells: Cells, line: Codes) -> str:
    others = line[~(cells.words.is_label | cells.words.is_missing)[line]]
    return f", and {cells.words.text[others[0]][:40]!r} is not a label" if len(others) else ""


def _signs(body: Cells) -> tuple[NDArray[np.int8], tuple[str, str]]:
    """Read the cells by the pair of label words that covers most of them."""
    words = body.words
    uses = np.zeros(len(words), np.int64)
    for block in np.array_split(body.codes, 1 + body.codes.size // 10**7):
        uses += np.bincount(block.ravel(), minlength=len(words))
    pair = max(LABEL_PAIRS, key=lambda pair: sum(uses[words.spelling(w)].sum() for w in pair))
    negative, positive = map(words.spelling, pair)
    strange = ~(negative | positive | words.is_missing)
    if uses[strange].any():
        wrong = strange[body.codes]
        row, column = first_true(wrong)
        expected = [pair] if uses[negative | positive].any() else LABEL_PAIRS
        raise body.error(
            f"{body.place(row, column)} holds {body.quoted(row, column)}, but the labels are"
            f" {' or '.join(map('/'.join, expected))}; {_remedy(wrong, row, column)}"
        )
    no, yes = (
        words.text[np.argmax(uses * spelled)] if uses[spelled].any() else word
        for word, spelled in zip(pair, (negative, positive), strict=True)
    )
    return np.ascontiguousarray((positive.astype(np.int8) - negative)[body.codes]), (no, yes)


def _remedy(wrong: NDArray[np.bool_], row: int, column: int) -> str:
    if row == 0 and wrong[0].mean() > 0.5:
        return f"a header is one row, the first; see {_HEADER_OPTION}"
    if wrong[:, column].mean() > 0.5:
        return f"only the first column may hold names; see {_NAMES_OPTION}"
    return "correct it"
