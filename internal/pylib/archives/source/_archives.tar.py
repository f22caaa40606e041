"""Writing the tar format: POSIX's headers, with the long names of GNU."""
import struct

_BLOCK = 512
_HEADER = "100s8s8s8s12s12s8sc100s8s64x16x155s12x"


def _checksum(header: bytes) -> int:
    """The checksum's own field counts as spaces."""
    return sum(header[:148].rstrip(b"\0")) + 8 * 32 + sum(header[156:].replace(b"\0", b""))


def entry(name: str, kind: bytes, data: bytes, mode: int = 0o644, mtime: int = 0) -> bytes:
    encoded = name.encode()
    long_name = entry("././@LongLink", b"L", encoded + b"\0") if len(encoded) > 100 else b""
    fields = (encoded, b"%07o" % mode, b"0" * 7, b"0" * 7, b"%011o" % len(data), b"%011o" % mtime, b"", kind, b"", b"ustar  ", b"")
    header = struct.pack(_HEADER, *fields)
    return long_name + header[:148] + b"%06o\0 " % _checksum(header) + header[156:] + data + bytes(-len(data) % _BLOCK)
