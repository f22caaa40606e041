"""Tables and their columns, which hold lists of Python values."""

from typing import Any

import _gap


class ArrowException(Exception):
    pass


class ArrowInvalid(ValueError, ArrowException):
    pass


class Scalar:
    def __init__(self, value: Any) -> None:
        self._value = value

    def as_py(self) -> Any:
        return self._value

    def __str__(self) -> str:
        return str(self._value)


class ChunkedArray:
    __lacks__ = "cast chunk chunks dictionary_encode drop_null fill_null filter flatten is_null nbytes num_chunks take type unique value_counts"

    def __init__(self, values: list, kind: tuple) -> None:
        self._values = values
        self._kind = kind

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, key: Any) -> Any:
        return ChunkedArray(self._values[key], self._kind) if isinstance(key, slice) else Scalar(self._values[key])

    def __iter__(self) -> Any:
        return map(Scalar, self._values)

    @property
    def null_count(self) -> int:
        return self._values.count(None)

    def combine_chunks(self) -> Any:
        return self

    def to_pylist(self) -> list:
        return list(self._values)

    def to_numpy(self, zero_copy_only: bool = False) -> Any:
        from pyarrow._frames import to_array
        return to_array(self._values, self._kind)

    def to_pandas(self) -> Any:
        from pyarrow._frames import to_series
        return to_series(self._values, self._kind)


class Schema:
    __lacks__ = "append empty_table equals field get_field_index pandas_metadata remove_metadata to_string types with_metadata"

    def __init__(self, names: list, kinds: list, metadata: dict) -> None:
        self.names = names
        self.metadata = metadata or None
        self._kinds = kinds

    def __len__(self) -> int:
        return len(self.names)

    def __str__(self) -> Any:
        return _gap.unsupported("printing a schema", "pyarrow")

    def _select(self, names: list) -> Any:
        return Schema(list(names), [self._kinds[self.names.index(name)] for name in names], self.metadata or {})


class Table:
    __lacks__ = """add_column append_column cast drop drop_columns drop_null field filter flatten from_arrays from_batches from_pandas from_pydict
        from_pylist group_by join nbytes remove_column rename_columns set_column sort_by take to_batches to_reader"""

    def __init__(self, schema: Schema, columns: list, rows: int) -> None:
        self.schema = schema
        self.column_names = schema.names
        self.num_rows = rows
        self.num_columns = len(columns)
        self.shape = (rows, len(columns))
        self._columns = columns

    def __len__(self) -> int:
        return self.num_rows

    def __str__(self) -> Any:
        return _gap.unsupported("printing a table", "pyarrow")

    def column(self, i: Any) -> ChunkedArray:
        if isinstance(i, str) and i not in self.column_names:
            raise KeyError(f'Field "{i}" does not exist in schema')
        i = self.column_names.index(i) if isinstance(i, str) else i
        return ChunkedArray(self._columns[i], self.schema._kinds[i])

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return type(self)(self.schema, [values[key] for values in self._columns], len(range(self.num_rows)[key]))
        return self.column(key)

    @property
    def columns(self) -> list:
        return [self.column(i) for i in range(self.num_columns)]

    def select(self, columns: list) -> Any:
        names = [name if isinstance(name, str) else self.column_names[name] for name in columns]
        values = [self.column(name)._values for name in names]
        return type(self)(self.schema._select(names), values, self.num_rows)

    def slice(self, offset: int = 0, length: Any = None) -> Any:
        return self[offset:None if length is None else offset + length]

    def combine_chunks(self) -> Any:
        return self

    def to_pydict(self) -> dict:
        return {name: list(values) for name, values in zip(self.column_names, self._columns)}

    def to_pylist(self) -> list:
        return [dict(zip(self.column_names, row)) for row in zip(*self._columns)]

    def to_pandas(self) -> Any:
        from pyarrow._frames import to_frame
        return to_frame(self)


class RecordBatch(Table):
    pass


def concat_tables(tables: Any) -> Table:
    tables = list(tables)
    if any(table.column_names != tables[0].column_names for table in tables):
        raise ArrowInvalid("Schemas of the tables are different")
    columns = [[value for table in tables for value in table._columns[i]] for i in range(tables[0].num_columns)]
    return Table(tables[0].schema, columns, sum(map(len, tables)))
