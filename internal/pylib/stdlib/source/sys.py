from typing import Any

import _gap


class _Arguments(list):
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and index >= len(self):
            return _gap.missing(f"the command-line argument {index}", IndexError("list index out of range"))
        return super().__getitem__(index)


class _Modules(dict):
    def __missing__(self, name: str) -> Any:
        return _gap.unsupported("sys.modules")


argv = _Arguments(["script.py"])
modules = _Modules()
