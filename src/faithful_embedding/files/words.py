"""What a cell's text means: a number, a label, a missing value, or none of these."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "null")
#: The words for −1 and for +1. A file keeps to one pair.
LABEL_PAIRS = (
    ("0", "1"),
    ("-1", "1"),
    ("false", "true"),
    ("no", "yes"),
    ("n", "y"),
    ("fail", "pass"),
)
_NUMBER = r"[+\-−]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?"

Mask = NDArray[np.bool_]


class Words:
    """Texts and their readings, as arrays that a table of codes can index."""

    def __init__(self, texts: pd.Series) -> None:
        self._texts = texts

    def __len__(self) -> int:
        return len(self._texts)

    @cached_property
    def text(self) -> NDArray[np.object_]:
        return np.asarray(self._texts, dtype=object)

    def matching(self, pattern: str) -> Mask:
        return np.asarray(self._texts.str.fullmatch(pattern, case=False), dtype=bool)

    def _among(self, lower_case: tuple[str, ...]) -> Mask:
        return np.asarray(self._texts.str.lower().isin(lower_case), dtype=bool)

    @cached_property
    def number(self) -> NDArray[np.float64]:
        """The value, read with a decimal point or comma. NaN for all but finite numbers."""
        numerals = self._texts.where(self.matching(_NUMBER))
        plain = numerals.str.replace(",", ".").str.replace("−", "-")
        values = plain.astype("float64[pyarrow]").to_numpy(np.float64, na_value=np.nan)
        return np.where(np.isfinite(values), values, np.nan)

    @cached_property
    def is_missing(self) -> Mask:
        return self._among(MISSING)

    def spelling(self, label: str) -> Mask:
        """The texts that spell a word of LABEL_PAIRS, such as +1 and 1.0 for 1."""
        return self._among((label,)) if label.isalpha() else self.number == float(label)

    @cached_property
    def is_label(self) -> Mask:
        spelled = tuple(word for pair in LABEL_PAIRS for word in pair if word.isalpha())
        return self._among(spelled) | np.isin(self.number, (-1, 0, 1))

    @cached_property
    def is_prose(self) -> Mask:
        return np.asarray(np.isnan(self.number) & ~self.is_label & ~self.is_missing)
