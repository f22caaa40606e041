import fnmatch
import glob
import os
from typing import Any


class PosixPath:
    __lacks__ = """anchor as_uri chmod drive group hardlink_to is_mount is_symlink lstat owner readlink root samefile stat
        symlink_to"""

    def __init__(self, *segments: Any) -> None:
        joined = os.path.join("", *segments)
        root = ("/",) if joined.startswith("/") else ()
        self.parts: tuple[str, ...] = root + tuple([part for part in joined.split("/") if part and part != "."])

    @classmethod
    def cwd(cls) -> Any:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Any:
        return cls("~").expanduser()

    def __str__(self) -> str:
        return os.path.join("", *self.parts) or "."

    __fspath__ = as_posix = __str__

    def __repr__(self) -> str:
        return f"PosixPath({str(self)!r})"

    def __hash__(self) -> int:
        return hash(self.parts)

    def __eq__(self, other: Any) -> Any:
        return self.parts == other.parts if isinstance(other, PosixPath) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self.parts < other.parts if isinstance(other, PosixPath) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        return self.joinpath(other) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return type(self)(other, self) if isinstance(other, str) else NotImplemented

    def joinpath(self, *segments: Any) -> Any:
        return type(self)(self, *segments)

    @property
    def name(self) -> str:
        return self.parts[-1].strip("/") if self.parts else ""

    @property
    def suffix(self) -> str:
        before, dot, after = self.name.rpartition(".")
        return dot + after if before and after else ""

    @property
    def suffixes(self) -> list[str]:
        return ["." + part for part in self.name.lstrip(".").split(".")[1:]] if self.suffix else []

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    @property
    def parent(self) -> Any:
        return type(self)(*self.parts[:-1]) if self.name else self

    @property
    def parents(self) -> Any:
        return (self.parent, *self.parent.parents) if self.name else ()

    def with_name(self, name: str) -> Any:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        return self.parent / name

    def with_stem(self, stem: str) -> Any:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Any:
        if suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return os.path.isabs(self)

    def is_relative_to(self, other: Any) -> bool:
        return PosixPath(other) in (self, *self.parents)

    def relative_to(self, other: Any) -> Any:
        if not self.is_relative_to(other):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r} OR one path is relative and the other is absolute.")
        return type(self)(*self.parts[len(PosixPath(other).parts):])

    def match(self, path_pattern: str) -> bool:
        wanted = PosixPath(path_pattern).parts
        return len(wanted) <= len(self.parts) and all(map(fnmatch.fnmatch, reversed(self.parts), reversed(wanted)))

    def absolute(self) -> Any:
        return self.cwd() / self

    def resolve(self) -> Any:
        return type(self)(os.path.abspath(self))

    def expanduser(self) -> Any:
        return type(self)(os.path.expanduser(self))

    def exists(self) -> bool:
        return os.path.exists(self)

    def is_dir(self) -> bool:
        return os.path.isdir(self)

    def is_file(self) -> bool:
        return os.path.isfile(self)

    def iterdir(self) -> Any:
        return (self / name for name in os.listdir(self))

    def glob(self, pattern: str) -> Any:
        return map(type(self), glob.glob(os.path.join(self, pattern), recursive=True, include_hidden=True))

    def rglob(self, pattern: str) -> Any:
        return self.glob("**/" + pattern)

    def open(self, *args: Any, **options: Any) -> Any:
        return open(self, *args, **options)

    def read_bytes(self) -> bytes:
        return self.open("rb").read()

    def read_text(self, encoding: Any = None, errors: Any = None) -> str:
        return self.open(encoding=encoding, errors=errors).read()

    def write_bytes(self, data: bytes) -> int:
        return self.open("wb").write(data)

    def write_text(self, data: str, encoding: Any = None, errors: Any = None, newline: Any = None) -> int:
        return self.open("w", encoding=encoding, errors=errors, newline=newline).write(data)

    def touch(self) -> None:
        self.open("a")

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        os.makedirs(self, exist_ok=exist_ok)

    def unlink(self, missing_ok: bool = False) -> None:
        if not missing_ok or self.exists():
            os.remove(self)

    def rmdir(self) -> None:
        os.rmdir(self)

    def rename(self, target: Any) -> Any:
        os.rename(self, target)
        return type(self)(target)

    replace = rename


Path = PurePath = PurePosixPath = PosixPath
