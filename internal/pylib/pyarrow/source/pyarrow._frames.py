"""Columns as NumPy and pandas hold them. A kind is the name of a type, and then the kinds inside it."""

import json
from typing import Any

import numpy as np


def _converted(value: Any, kind: tuple) -> Any:
    """Lists become arrays, also inside structs."""
    if value is None or kind[0] not in ("list", "struct"):
        return value
    if kind[0] == "list":
        return to_array(value, kind[1])
    return {key: _converted(member, inner) for (key, member), inner in zip(value.items(), kind[1:])}


def to_array(values: list, kind: tuple) -> Any:
    name = kind[0]
    has_nulls = None in values
    if name.startswith(("int", "uint", "float")) or name == "decimal":
        dtype = "float64" if name == "decimal" or has_nulls and "int" in name else name
        return np.array([np.nan if value is None else value for value in values] if has_nulls else values, dtype)
    if name == "bool" and not has_nulls:
        return np.array(values, bool)
    array = np.empty(len(values), object)
    for i, value in enumerate(values):
        array[i] = _converted(value, kind)
    return array


def to_series(values: list, kind: tuple) -> Any:
    import pandas as pd
    if kind[0] == "string":
        return pd.Series(values, dtype="str")
    if kind[0].startswith("datetime64"):
        return pd.to_datetime(pd.Series(values)).dt.as_unit(kind[0].removeprefix("datetime64[").removesuffix("]"))
    if kind[0].startswith("timedelta64"):
        return pd.to_timedelta(pd.Series(values)).astype(kind[0])
    array = to_array(values, kind)
    return pd.Series(array, dtype=array.dtype)


def index_columns(schema: Any) -> list:
    """Returns what pandas noted of the index: the names of columns, or a dict for a range."""
    return json.loads((schema.metadata or {}).get(b"pandas", b"{}")).get("index_columns", [])


def to_frame(table: Any) -> Any:
    import pandas as pd
    frame = pd.DataFrame({name: column.to_pandas() for name, column in zip(table.column_names, table.columns)})
    for column in json.loads((table.schema.metadata or {}).get(b"pandas", b"{}")).get("columns", []):
        name = column.get("field_name")
        if name in frame and column["pandas_type"] == "categorical":
            frame[name] = frame[name].astype("category")
        elif name in frame and column["numpy_type"].startswith(("Int", "UInt", "Float", "boolean")):
            frame[name] = pd.Series(table.column(name).to_pylist(), dtype=column["numpy_type"])
    index = index_columns(table.schema)
    if index and isinstance(index[0], dict):
        labels = pd.RangeIndex(index[0]["start"], index[0]["stop"], index[0]["step"], name=index[0]["name"])
        return frame.set_axis(labels) if len(labels) == len(frame) else frame
    if index and all(name in frame for name in index):
        frame = frame.set_index(index)
        frame.index = frame.index.rename([None if name.startswith("__index_level_") else name for name in index])
    return frame
