"""Makes small FLAC, MP3, Ogg and TIFF files, and records what libsndfile and tifffile read from them.

    ORACLE/bin/python internal/format/mediatest/testdata/record_codecs.py

The oracle needs soundfile, tifffile, imagecodecs, Pillow and lame. A few of the files also go to
acceptance/programs/data/codecs and acceptance/data, for the tests of scripts and of the page.
"""

import base64
import gzip
import io
import json
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import tifffile
from PIL import Image

HERE = Path(__file__).parent
SHARED = HERE.parents[3] / "acceptance/programs/data/codecs"
STRIDE = 23  # between the samples of an MP3 that are kept
random = np.random.default_rng(18)


def sound(rate: int, channels: int, frames: int = 3000) -> Any:
    """A tone with clicks, which make an encoder switch to short blocks."""
    at = np.arange(frames)[:, None]
    clicks = 0.4 * random.normal(size=(frames, 1)) * (at % 1500 > 1440)
    return np.clip(0.4 * np.sin(2 * np.pi * (440 + 5 * np.arange(channels)) * at / rate) + clicks, -0.99, 0.99)


def written(samples: Any, rate: int, container: str, subtype: str) -> bytes:
    out = io.BytesIO()
    soundfile.write(out, samples, rate, subtype, format=container)
    return out.getvalue()


def lame(rate: int, channels: int, options: str, frames: int = 3000) -> bytes:
    target = HERE / "unfinished.mp3"  # It writes the Xing tag only into a file.
    command = [str(Path(sys.executable).with_name("lame")), "--quiet", "--resample", str(rate / 1000), *options.split(), "-", str(target)]
    subprocess.run(command, input=written(sound(rate, channels, frames), rate, "WAV", "PCM_16"), check=True)
    data = target.read_bytes()
    target.unlink()
    return data


def picture(dtype: str, *shape: int) -> Any:
    values = random.integers(0, 8, shape) / 8
    kind = np.dtype(dtype).kind
    if kind in "bf":
        return values > 0.4 if kind == "b" else (values * 9 - 2).astype(dtype)
    return (values * np.iinfo(dtype).max - 50 * (kind == "i")).astype(dtype)


def tiff(pixels: Any, **options: Any) -> bytes:
    out = io.BytesIO()
    tifffile.imwrite(out, pixels, **options)
    return out.getvalue()


def pillow(mode: str, compression: str) -> bytes:
    out = io.BytesIO()
    Image.fromarray(picture("u1", 11, 19, 3)).convert(mode).save(out, "TIFF", compression=compression)
    return out.getvalue()


def read_tiff(data: bytes) -> Any:
    with tifffile.TiffFile(io.BytesIO(data)) as file:
        pixels, axes = file.asarray(), file.series[0].axes
    return np.moveaxis(pixels, axes.index("S"), -1) if "S" in axes else pixels[..., None]


def entry(group: str, name: str, data: bytes) -> dict[str, Any]:
    values = read_tiff(data) if group == "tiff" else soundfile.read(io.BytesIO(data), dtype="float32", always_2d=True)[0]
    call = {"DType": values.dtype.name, "Shape": values.shape, "CRC": zlib.crc32(values.tobytes())}
    if group == "mp3":
        call["Some"] = [round(x, 7) for x in values.ravel()[::STRIDE].tolist()]
    return {"Name": name, "Data": base64.b64encode(data).decode(), "Calls": [call]}


def sounds() -> dict[str, dict[str, bytes]]:
    flac = {f"{subtype} x{channels}": written(sound(24000, channels, 200), 24000, "FLAC", subtype)
            for subtype, channels in [("PCM_S8", 1), ("PCM_24", 2), ("PCM_16", 8)]}
    flac["speech"] = written(sound(8000, 1, 9000) * (np.arange(9000) % 4096 < 300)[:, None], 8000, "FLAC", "PCM_16")
    mp3 = {f"{rate} Hz": lame(rate, 1 + n % 2, "-V 6") for n, rate in enumerate([8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000])}
    mp3 |= {"speech": lame(8000, 1, "-b 24", 8000), "bare": lame(8000, 2, "-t -b 16", 8000), "bare VBR": lame(48000, 1, "-t -V 5", 9000),
            "checksums": lame(44100, 2, "-p -m s -b 96"), "loud": lame(16000, 1, "--scale 4 -b 48"),
            "tags": lame(16000, 1, "-b 48 --tt title --add-id3v2 --pad-id3v2-size 900")}
    ogg = {"vorbis": written(sound(8000, 2, 4000), 8000, "OGG", "VORBIS"), "opus": written(sound(16000, 1), 16000, "OGG", "OPUS")}
    return {"flac": flac, "mp3": mp3, "ogg": ogg}


def pictures() -> dict[str, bytes]:
    files = {"bits": tiff(picture("?", 5, 11)), "12 bits": tiff(picture("u2", 5, 7) >> 4, bitspersample=12)}
    for dtype in ("u1", "u2", "i2", "u4", "f2", "f4", "f8"):
        files[f"{dtype} big-endian LZW"] = tiff(picture(dtype, 7, 5), byteorder=">", compression="lzw", predictor=True, rowsperstrip=3)
        files[f"{dtype} tiled BigTIFF"] = tiff(picture(dtype, 17, 18, 3), photometric="rgb", tile=(16, 16), compression="zlib", predictor=True, bigtiff=True)
    return files | {
        "planar": tiff(picture("u2", 3, 6, 5), photometric="rgb", planarconfig="separate", compression="zstd", rowsperstrip=4),
        "bands": tiff(picture("u2", 9, 8, 13), photometric="minisblack", planarconfig="contig", compression="packbits"),
        "deep": tiff(picture("u2", 12, 16)), "float": tiff(picture("f4", 12, 16)), "colour": tiff(picture("u1", 12, 16, 3), compression="lzw"),
        "alpha": tiff(picture("u1", 6, 5, 4), photometric="rgb"), "white": tiff(picture("u1", 6, 5), photometric="miniswhite"),
        "pages": tiff(picture("u2", 5, 12, 16), metadata=None, compression="zlib"), "shaped": tiff(picture("u1", 2, 5, 6, 7)),
        "ImageJ": tiff(picture("u2", 2, 3, 6, 7), imagej=True), "ImageJ in one run": tiff(picture("u2", 5, 6, 7), imagej=True, truncate=True),
        "OME": tiff(picture("u1", 2, 5, 6, 7), ome=True, metadata={"axes": "ZCYX"}),
        "YCbCr JPEG": tiff(picture("u1", 17, 18, 3), compression="jpeg", tile=(16, 16)), "RGB JPEG": pillow("RGB", "jpeg"),
        "palette": pillow("P", "packbits"), "group 3": pillow("1", "group3"), "group 4": pillow("1", "group4"),
    }


def main() -> None:
    files = sounds() | {"tiff": pictures()}
    groups = {group: [entry(group, name, data) for name, data in named.items()] for group, named in files.items()}
    (HERE / "codecs.json.gz").write_bytes(gzip.compress(json.dumps({"Groups": groups}).encode(), mtime=0))
    SHARED.mkdir(exist_ok=True)
    for group, names in {"flac": "speech", "mp3": "speech bare", "ogg": "vorbis", "tiff": "deep float colour alpha white pages bands planar palette"}.items():
        for name in names.split():
            (SHARED / f"{name}.{group}").write_bytes(files[group][name])
    for name in ("speech.flac", "deep.tiff"):
        (SHARED.parents[2] / "data" / name).write_bytes((SHARED / name).read_bytes())


if __name__ == "__main__":
    main()
