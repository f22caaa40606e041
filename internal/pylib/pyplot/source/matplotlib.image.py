"""matplotlib.image: reading a picture."""

import os
from typing import Any

import _gap
import numpy as np
from PIL import Image


def imread(fname: Any) -> Any:
    picture = Image.open(fname)
    if _gap.is_unknown(picture):
        return picture
    if hasattr(fname, "__fspath__"):
        fname = os.fspath(fname)
    if isinstance(fname, str) and not fname.lower().endswith(".png"):
        return np.array(picture if picture.mode in ("L", "RGB", "RGBA", "I;16") else picture.convert("RGBA"))
    if not isinstance(fname, str) or picture.mode not in ("L", "RGB", "RGBA", "P"):
        return _gap.unsupported("imread of this kind of file")
    return np.asarray(picture.convert("RGBA") if picture.mode == "P" else picture).astype(np.float32) / np.float32(255)
