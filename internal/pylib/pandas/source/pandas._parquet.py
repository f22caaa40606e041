"""read_parquet."""

import os
from typing import Any

import _guard
from pandas._private.columns import lacking


def read_parquet(path: Any, engine: str = "auto", columns: Any = None, **others: Any) -> Any:
    import pyarrow.parquet as pq
    from pyarrow._frames import index_columns
    if any(value is not None for value in others.values()):
        return lacking(f"read_parquet with {', '.join(others)}")
    if columns is not None and isinstance(path, (str, os.PathLike)) and os.path.isfile(path) is True:
        index = index_columns(_guard.known(pq.read_schema(path)))
        columns = list(columns) + [name for name in index if isinstance(name, str) and name not in columns]
    return _guard.known(pq.read_table(path, columns=columns)).to_pandas()
