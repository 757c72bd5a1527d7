"""Storing a table of results."""

from pathlib import Path

import pandas as pd

from faithful_embedding.files.atomic import replacing


def write_table(table: pd.DataFrame, path: str | Path) -> None:
    with replacing(path) as scratch:
        table.to_parquet(scratch, index=False)
