"""Loggers take what they are given and show nothing: Python's write to standard error."""

from typing import Any

NOTSET = 0
DEBUG = 10
INFO = 20
WARN = WARNING = 30
ERROR = 40
FATAL = CRITICAL = 50


def _drop(*args: Any, **options: Any) -> None:
    pass


debug = info = warn = warning = error = exception = critical = log = basicConfig = disable = _drop


class Logger:
    __lacks__ = "getChild getEffectiveLevel handlers hasHandlers isEnabledFor level"
    debug = info = warn = warning = error = exception = critical = log = _drop
    setLevel = addHandler = removeHandler = addFilter = _drop

    def __init__(self, name: str | None = None) -> None:
        self.name = name or "root"


getLogger = Logger
