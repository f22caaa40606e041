import io
import os
import zlib
from typing import Any

import _gap
from _archives import files as _files
from _archives import host as _host  # type: ignore[attr-defined]

ZIP_STORED = 0
ZIP_DEFLATED = 8
ZIP_BZIP2 = 12
ZIP_LZMA = 14

_FORMATS = {ZIP_DEFLATED: "deflate", ZIP_BZIP2: "bz2"}
_ENCRYPTED, _UTF8 = 0x1, 0x800


class BadZipFile(Exception):
    pass


BadZipfile = BadZipFile


class ZipInfo:
    __lacks__ = "comment create_system external_attr extra from_file header_offset"

    def __init__(self, filename: str = "NoName", date_time: tuple = (1980, 1, 1, 0, 0, 0)) -> None:
        self.filename = self.orig_filename = filename
        self.date_time = date_time
        self.compress_type = self.flag_bits = self.compress_size = self.file_size = 0
        self.CRC: int = 0
        self._stored: Any = None

    def is_dir(self) -> bool:
        return self.filename.endswith("/")

    def __repr__(self) -> str:
        return _gap.unsupported("the text of a ZipInfo")


def _directory(file: Any) -> Any:
    if _gap.is_unknown(file):
        return file
    if _files.is_path(file):
        return _host.zip_directory(os.fsdecode(file))
    file.seek(0)
    return _host.zip_directory(file.read())


def is_zipfile(filename: Any) -> Any:
    directory = _directory(filename)
    return directory if _gap.is_unknown(directory) else directory is not None


class ZipFile(_files.Closing):
    __lacks__ = "comment fp mkdir setpassword"

    def __new__(cls, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        is_read = mode == "r" or mode == "a" and _files.is_path(file) and os.path.exists(file)
        directory = _directory(file) if is_read else ([], None)
        if _gap.is_unknown(directory):
            return directory
        if directory is None:
            raise BadZipFile("File is not a zip file")
        archive = super().__new__(cls)
        archive._list(*directory)
        return archive

    def __init__(self, file: Any, mode: str = "r", compression: int = ZIP_STORED, allowZip64: bool = True, compresslevel: Any = None) -> None:
        if mode not in ("r", "w", "x", "a"):
            raise ValueError("ZipFile requires mode 'r', 'w', 'x', or 'a'")
        self.filename = os.fspath(file) if _files.is_path(file) else None
        self.mode, self.compression = mode, compression
        self._file, self._closed = file, False

    def _list(self, headers: list, stored: Any) -> None:
        self.filelist: list[ZipInfo] = []
        self.NameToInfo: dict[str, ZipInfo] = {}
        for index, (name, date_time, numbers) in enumerate(headers):
            is_utf8 = numbers[1] & _UTF8 or name.isascii()
            info = ZipInfo(name.decode("utf-8" if is_utf8 else "cp437"), date_time)
            info.compress_type, info.flag_bits, info.CRC, info.compress_size, info.file_size = numbers
            info._stored = lambda index=index: stored(index)
            self._add(info)

    def _add(self, info: ZipInfo) -> None:
        self.filelist.append(info)
        self.NameToInfo[info.filename] = info

    def namelist(self) -> list[str]:
        return [info.filename for info in self.filelist]

    def infolist(self) -> list[ZipInfo]:
        return self.filelist

    def printdir(self, file: Any = None) -> None:
        print(f"{'File Name':46} {'Modified    ':>19} {'Size':>12}", file=file)
        for info in self.filelist:
            modified = "%d-%02d-%02d %02d:%02d:%02d" % info.date_time
            print(f"{info.filename:46} {modified} {info.file_size:12}", file=file)

    def getinfo(self, name: Any) -> ZipInfo:
        if name not in self.NameToInfo:
            raise KeyError(f"There is no item named {name!r} in the archive")
        return self.NameToInfo[name]

    def read(self, name: Any, pwd: Any = None) -> Any:
        if self._closed:
            raise ValueError("Attempt to use ZIP archive that was already closed")
        if _gap.is_unknown(name):
            return name
        info = name if isinstance(name, ZipInfo) else self.getinfo(name)
        if info.flag_bits & _ENCRYPTED or info.compress_type not in (ZIP_STORED, *_FORMATS):
            return _gap.unsupported("a zip's member that is encrypted, or compressed by another method than deflate or bzip2,")
        data = info._stored()
        if info.compress_type != ZIP_STORED:
            data = _host.inflate(data, _FORMATS[info.compress_type])[0]
        if zlib.crc32(data) != info.CRC:
            raise BadZipFile(f"Bad CRC-32 for file {info.filename!r}")
        return data

    def open(self, name: Any, mode: str = "r", pwd: Any = None, *, force_zip64: bool = False) -> Any:
        if mode not in ("r", "w"):
            raise ValueError('open() requires mode "r" or "w"')
        return io.BytesIO(self.read(name)) if mode == "r" else _files.Packing(lambda data: self.writestr(name, data))

    def testzip(self) -> Any:
        for info in self.filelist:
            try:
                self.read(info)
            except BadZipFile:
                return info.filename
        return None

    def extract(self, member: Any, path: Any = None, pwd: Any = None) -> str:
        info = member if isinstance(member, ZipInfo) else self.getinfo(member)
        return _files.extract(path, info.filename, None if info.is_dir() else self.read(info))

    def extractall(self, path: Any = None, members: Any = None, pwd: Any = None) -> None:
        if members is None and self.mode == "r" and self.filename and not self._closed and _files.unpack(self.filename, path):
            return
        for member in self.filelist if members is None else members:
            self.extract(member, path)

    def writestr(self, zinfo_or_arcname: Any, data: Any, compress_type: Any = None, compresslevel: Any = None) -> None:
        if self.mode == "r":
            raise ValueError("write() requires mode 'w', 'x', or 'a'")
        content = data.encode() if isinstance(data, str) else data
        info = zinfo_or_arcname if isinstance(zinfo_or_arcname, ZipInfo) else ZipInfo(zinfo_or_arcname)
        method = self.compression if compress_type is None else compress_type
        stored = content if method == ZIP_STORED or info.is_dir() else _host.deflate(content, _FORMATS.get(method, "LZMA"))
        info.compress_type, info.flag_bits, info.CRC = 0 if info.is_dir() else method, _UTF8, zlib.crc32(content)
        info.compress_size, info.file_size, info._stored = len(stored), len(content), lambda: stored
        self._add(info)

    def write(self, filename: Any, arcname: Any = None, compress_type: Any = None, compresslevel: Any = None) -> None:
        name = os.path.normpath(filename if arcname is None else arcname).lstrip("/")
        if os.path.isdir(filename):
            self.writestr(name + "/", b"")
        else:
            self.writestr(name, _files.content_of(filename), compress_type)

    def close(self) -> None:
        if self.mode != "r" and not self._closed:
            _files.store(self._file, _host.zip_file([(info, info._stored()) for info in self.filelist]))
        self._closed = True
