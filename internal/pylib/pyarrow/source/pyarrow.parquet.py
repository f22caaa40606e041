"""Reading Parquet files."""

import os
from typing import Any

import _gap
import pyarrow as pa
from pyarrow import _native  # type: ignore[attr-defined]


class FileMetaData:
    __lacks__ = "created_by format_version num_columns row_group schema serialized_size to_dict"

    def __init__(self, bounds: list, metadata: dict) -> None:
        self.num_rows = bounds[-1]
        self.num_row_groups = len(bounds) - 1
        self.metadata = metadata or None


class _File:
    __lacks__ = "closed common_metadata reader scan_contents schema"

    def __init__(self, native: Any) -> None:
        self._native = native
        names, kinds, self._bounds, metadata = native.describe()
        self.metadata = FileMetaData(self._bounds, metadata)
        self.num_row_groups = self.metadata.num_row_groups
        self.schema_arrow = pa.Schema(names, kinds, metadata)

    def _read(self, cls: Any, columns: Any, first: int, end: int) -> Any:
        schema = self.schema_arrow
        if columns is not None:
            if any("." in name and name not in schema.names for name in columns):
                return _gap.unsupported("reading a part of a nested column", "pyarrow")
            schema = schema._select([name for name in dict.fromkeys(columns) if name in schema.names])
        values = self._native.read(schema.names, first, end - first)
        return values if _gap.is_unknown(values) else cls(schema, values, end - first)

    def read(self, columns: Any = None, use_threads: bool = True) -> Any:
        return self._read(pa.Table, columns, 0, self._bounds[-1])

    def read_row_group(self, i: int, columns: Any = None, use_threads: bool = True) -> Any:
        return self._read(pa.Table, columns, self._bounds[i], self._bounds[i + 1])

    def read_row_groups(self, row_groups: Any, columns: Any = None, use_threads: bool = True) -> Any:
        return pa.concat_tables([self.read_row_group(i, columns) for i in row_groups])

    def iter_batches(self, batch_size: int = 65536, row_groups: Any = None, columns: Any = None, use_threads: bool = True) -> Any:
        spans = [(0, self._bounds[-1])] if row_groups is None else [self._bounds[i:i + 2] for i in row_groups]
        for first, end in spans:
            for start in range(first, end, batch_size):
                yield self._read(pa.RecordBatch, columns, start, min(start + batch_size, end))

    def close(self, force: bool = False) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *raised: Any) -> None:
        pass


def ParquetFile(source: Any, *, memory_map: bool = False, buffer_size: int = 0, pre_buffer: bool = False) -> Any:
    if _gap.is_unknown(source):
        return source
    native = _native.open_file(source.read() if hasattr(source, "read") else source)
    return native if _gap.is_unknown(native) else _File(native)


def read_metadata(where: Any) -> Any:
    return ParquetFile(where).metadata


def read_schema(where: Any) -> Any:
    return ParquetFile(where).schema_arrow


def _sources(source: Any) -> Any:
    """A folder stands for the files in it."""
    if isinstance(source, list):
        return source
    if hasattr(source, "read") or os.path.isdir(source) is not True:
        return [source]
    paths = [os.path.join(source, name) for name in sorted(os.listdir(source)) if not name.startswith((".", "_"))]
    return _gap.unsupported("a partitioned folder of Parquet files", "pyarrow") if any(map(os.path.isdir, paths)) else paths


def read_table(source: Any, *, columns: Any = None, use_threads: bool = True, memory_map: bool = False, **others: Any) -> Any:
    if any(value is not None for value in others.values()):
        return _gap.unsupported(f"read_table with {', '.join(others)}", "pyarrow")
    sources = source if _gap.is_unknown(source) else _sources(source)
    if _gap.is_unknown(sources):
        return sources
    tables = []
    for one in sources:
        table = ParquetFile(one).read(columns)
        if _gap.is_unknown(table):
            return table
        for name in columns or []:
            if name not in table.column_names:
                raise pa.ArrowInvalid(f"No match for FieldRef.Name({name})")
        tables.append(table)
    return tables[0] if len(tables) == 1 else pa.concat_tables(tables)
