import os
import shutil
import tempfile
from typing import Any


def gettempdir() -> str:
    return "/tmp"


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> str:
    name = tempfile.mktemp(suffix, prefix, dir)
    os.makedirs(name)
    return name


class TemporaryDirectory:
    def __init__(self, suffix: Any = None, prefix: Any = None, dir: Any = None) -> None:
        self.name = mkdtemp(suffix, prefix, dir)

    def cleanup(self) -> None:
        shutil.rmtree(self.name, ignore_errors=True)

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *details: Any) -> None:
        self.cleanup()


class NamedTemporaryFile:
    def __init__(self, mode: str = "w+b", encoding: Any = None, newline: Any = None, suffix: Any = None, prefix: Any = None,
                 dir: Any = None, delete: bool = True) -> None:
        self.file = open(tempfile.mktemp(suffix, prefix, dir), mode, encoding=encoding, newline=newline)
        self.delete = delete

    def close(self) -> None:
        if self.delete and not self.file.closed:
            os.remove(self.file.name)
        self.file.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def __iter__(self) -> Any:
        return self.file

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()


TemporaryFile = NamedTemporaryFile
