"""What the modules for archives share: where bytes come from, and where they go."""
import io
import os
from typing import Any

import _gap
from _archives import host as _host  # type: ignore[attr-defined]


def is_path(file: Any) -> bool:
    return isinstance(file, (str, bytes)) or hasattr(file, "__fspath__")


def content_of(file: Any) -> Any:
    """The bytes of a path, or the rest of an open file."""
    if _gap.is_unknown(file):
        return file
    if not is_path(file) and hasattr(file, "read"):
        return file.read()
    with open(file, "rb") as opened:
        return opened.read()


def store(file: Any, data: bytes, mode: str = "w") -> None:
    if not is_path(file):
        file.write(data)
        return
    with open(file, mode + "b") as opened:
        opened.write(data)


def unpack(archive: str, folder: Any) -> bool:
    """Unpacks a whole archive without copying its files, and says whether that was possible."""
    return not _gap.is_unknown(folder) and _host.unpack(archive, os.fspath(folder or "."))


def extract(folder: Any, name: str, data: Any) -> str:
    """Writes a member below a folder, even if its name leads elsewhere. A member without data is a folder."""
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    target = os.path.normpath(os.path.join(os.getcwd() if folder is None else folder, *parts))
    os.makedirs(target if data is None else os.path.dirname(target) or ".", exist_ok=True)
    if data is not None:
        store(target, data)
    return target


class Closing:
    def close(self) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()


class Packing(io.BytesIO):
    """A file that hands its bytes on when it is closed."""

    def __init__(self, deliver: Any) -> None:
        super().__init__()
        self._deliver = deliver

    def close(self) -> None:
        if not self.closed:
            self._deliver(self.getvalue())
        super().close()

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()


def unpacked(data: Any, unpack: Any) -> Any:
    if _gap.is_unknown(data):
        return data
    content, error = unpack(data)
    if error:
        raise error
    return content


def open_compressed(file: Any, mode: str, unpack: Any, pack: Any, text_options: tuple) -> Any:
    """unpack gives the content, and the error that a reader meets at its end, or None."""
    if mode[:1] not in ("r", "w", "a", "x") or "t" in mode and "b" in mode:
        raise ValueError(f"Invalid mode: {mode!r}")
    if "t" not in mode and text_options[0] is not None:
        raise ValueError("Argument 'encoding' not supported in binary mode")
    if _gap.is_unknown(file):
        return file
    if not (is_path(file) or hasattr(file, "read") or hasattr(file, "write")):
        raise TypeError("filename must be a str or bytes object, or a file")
    if mode[0] == "r":
        packed = content_of(file)
        if _gap.is_unknown(packed):
            return packed
        stream = io._ending_in(*unpack(packed))  # type: ignore[attr-defined]
    else:
        store(file, b"", mode[0])
        stream = Packing(lambda data: store(file, pack(data), "a"))
    return io.TextIOWrapper(stream, *text_options) if "t" in mode else stream
