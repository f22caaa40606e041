"""shutil's function for archives."""
import os
import tarfile
import zipfile
from typing import Any


def unpack_archive(filename: Any, extract_dir: Any = None, format: Any = None, *, filter: Any = None) -> None:
    is_zip = format == "zip" if format else os.fspath(filename).endswith(".zip")
    if is_zip and filter is not None:
        raise TypeError("_unpack_zipfile() got an unexpected keyword argument 'filter'")
    if is_zip:
        zipfile.ZipFile(filename).extractall(extract_dir or ".")
    else:
        tarfile.open(filename).extractall(extract_dir or ".", filter=filter)
