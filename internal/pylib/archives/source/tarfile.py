import io
import os
from typing import Any

import _gap
from _archives import files as _files
from _archives import host as _host  # type: ignore[attr-defined]
from _archives import tar as _tar

REGTYPE = b"0"
LNKTYPE = b"1"
SYMTYPE = b"2"
DIRTYPE = b"5"

_MAGIC = {"gz": b"\x1f\x8b", "bz2": b"BZh", "xz": b"\xfd7zXZ"}
_FORMATS = {"gz": "gzip", "bz2": "bz2", "xz": "xz"}


class TarError(Exception):
    pass


class ReadError(TarError):
    pass


class TarInfo:
    __lacks__ = "gid gname offset pax_headers uid uname"

    def __init__(self, name: str = "") -> None:
        self.name, self.type, self.linkname = name, REGTYPE, ""
        self.size = self.mtime = self.offset_data = 0
        self.mode = 0o644
        self._is_plain = True

    @property
    def path(self) -> str:
        return self.name

    def isfile(self) -> bool:
        return self.type in b"0\x007"

    isreg = isfile

    def isdir(self) -> bool:
        return self.type == DIRTYPE

    def issym(self) -> bool:
        return self.type == SYMTYPE

    def islnk(self) -> bool:
        return self.type == LNKTYPE

    def __repr__(self) -> str:
        return f"<TarInfo {self.name!r} at {id(self):#x}>"


def _source(file: Any, wanted: str) -> Any:
    """A path for a tar that can be read in place, or else its bytes."""
    if _gap.is_unknown(file):
        return file
    if _files.is_path(file):
        with io.open(file, "rb") as opened:
            head = opened.read(512)
    else:
        head = file = file.read()
    if _gap.is_unknown(head):
        return head
    found = next((name for name, magic in _MAGIC.items() if head.startswith(magic)), "")
    if wanted not in ("*", found):
        raise ReadError({"gz": "not a gzip file", "bz2": "not a bzip2 file", "xz": "not an lzma file"}.get(wanted, "invalid header"))
    if found == "xz":
        return _gap.unsupported("a tar that is compressed with xz")
    if isinstance(file, bytes) and head is file:
        return _host.inflate(file, _FORMATS[found])[0] if found else file
    return _host.inflate(_files.content_of(file), "bz2")[0] if found == "bz2" else os.fsdecode(file)


class TarFile(_files.Closing):
    __lacks__ = "gettarinfo list"

    def __new__(cls, name: Any = None, mode: str = "r", fileobj: Any = None) -> Any:
        return cls.open(name, mode + ":", fileobj)

    @classmethod
    def open(cls, name: Any = None, mode: str = "r", fileobj: Any = None, *, compresslevel: int = 9) -> Any:
        file = name if fileobj is None else fileobj
        action, _, compression = ("r:*" if mode == "r" else mode).replace("|", ":").partition(":")
        if action not in ("r", "w", "x"):
            return _gap.unsupported(f"the mode {mode!r} of tarfile.open")
        source = _source(file, compression) if action == "r" else b""
        if _gap.is_unknown(source):
            return source
        archive = object.__new__(cls)
        archive._start(file, action, compression, source)
        if action == "r" and not archive._read_header() and archive._read(0, 512) != bytes(512):
            raise ReadError("file could not be opened successfully")
        return archive

    def _start(self, file: Any, action: str, compression: str, source: Any) -> None:
        self.name = os.path.abspath(file) if _files.is_path(file) else None
        self.mode, self.closed = action, False
        self._file, self._compression, self._source = file, compression, source
        self._next_header, self._read = _host.tar_reader(source)
        self.members: list[TarInfo] = []
        self._by_name: dict[str, TarInfo] = {}
        self._written: list[bytes] = []
        self._is_listed = action != "r"
        self._unvisited = iter(self)

    def _read_header(self) -> bool:
        """Adds the next member, so that a loop over a large tar reads no further than it gets."""
        fields = None if self._is_listed else self._next_header()
        if fields is None:
            self._is_listed = True
            return False
        info = TarInfo()
        info.name, info.type, info.size, info.offset_data, info.mode, info.mtime, info.linkname, info._is_plain = fields
        self.members.append(info)
        self._by_name[info.name] = info
        return True

    def _require_open(self) -> None:
        if self.closed:
            raise OSError("TarFile is closed")

    def getmembers(self) -> list[TarInfo]:
        self._require_open()
        while self._read_header():
            pass
        return self.members

    def getnames(self) -> list[str]:
        return [member.name for member in self.getmembers()]

    def getmember(self, name: Any) -> TarInfo:
        self.getmembers()
        if name.rstrip("/") not in self._by_name:
            raise KeyError(f"filename {name!r} not found")
        return self._by_name[name.rstrip("/")]

    def __iter__(self) -> Any:
        index = 0
        while index < len(self.members) or self._read_header():
            yield self.members[index]
            index += 1

    def next(self) -> Any:
        return next(self._unvisited, None)

    def _content(self, member: Any) -> Any:
        """A member's bytes, or None for a folder. A link gives those of its target."""
        self._require_open()
        info = self.getmember(member) if isinstance(member, str) else member
        if info.issym() or info.islnk():
            self.getmembers()
            folder = os.path.dirname(info.name) if info.issym() else ""
            info = self._by_name.get(os.path.normpath(os.path.join(folder, info.linkname)), info)
        if not info._is_plain:
            return None if info.isdir() else _gap.unsupported(f"the link, device or sparse file {info.name} in a tar")
        content = self._read(info.offset_data, info.size)
        if len(content) < info.size:
            raise ReadError("unexpected end of data")
        return content

    def extractfile(self, member: Any) -> Any:
        content = member if _gap.is_unknown(member) else self._content(member)
        return None if content is None else io.BytesIO(content)

    def extract(self, member: Any, path: Any = "", set_attrs: bool = True, *, numeric_owner: bool = False, filter: Any = None) -> None:
        info: Any = self.getmember(member) if isinstance(member, str) else member
        if filter is not None and not isinstance(filter, str):  # The named filters guard a disk, which nothing here reaches.
            info = filter(info, path)
        if info is not None:
            _files.extract(path, info.name, self._content(info))

    def extractall(self, path: Any = ".", members: Any = None, *, numeric_owner: bool = False, filter: Any = None) -> None:
        self._require_open()
        takes_all = members is None and (filter is None or isinstance(filter, str))
        if takes_all and isinstance(self._source, str) and _files.unpack(self._source, path):
            return
        for member in self if members is None else members:
            self.extract(member, path, filter=filter)

    def addfile(self, tarinfo: TarInfo, fileobj: Any = None) -> None:
        data = b"" if fileobj is None else fileobj.read(tarinfo.size)
        self._written.append(_tar.entry(tarinfo.name + "/" * tarinfo.isdir(), tarinfo.type, data, tarinfo.mode, int(tarinfo.mtime)))
        self.members.append(tarinfo)

    def add(self, name: Any, arcname: Any = None, recursive: bool = True) -> None:
        info = TarInfo(os.fspath(name if arcname is None else arcname).strip("/"))
        if not os.path.isdir(name):
            data = _files.content_of(name)
            info.size = len(data)
            self.addfile(info, io.BytesIO(data))
            return
        info.type, info.mode = DIRTYPE, 0o755
        self.addfile(info)
        for child in sorted(os.listdir(name)) if recursive else []:
            self.add(os.path.join(name, child), os.path.join(info.name, child))

    def close(self) -> None:
        if self.mode != "r" and not self.closed:
            data = b"".join(self._written) + bytes(1024)
            data += bytes(-len(data) % 10240)
            _files.store(self._file, _host.deflate(data, _FORMATS[self._compression]) if self._compression else data, self.mode)
        self.closed = True


open = TarFile.open


def is_tarfile(name: Any) -> Any:
    try:
        archive = open(name)
    except TarError:
        return False
    return archive if _gap.is_unknown(archive) else True
