import functools
from typing import Any


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, kind: Any, error: Any, trace: Any) -> Any:
        return False


class closing(nullcontext):
    def __exit__(self, kind: Any, error: Any, trace: Any) -> Any:
        self.enter_result.close()


class suppress(nullcontext):
    def __init__(self, *exceptions: Any) -> None:
        super().__init__()
        self._exceptions = exceptions

    def __exit__(self, kind: Any, error: Any, trace: Any) -> Any:
        return isinstance(error, self._exceptions)


class _GeneratorContext:
    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __enter__(self) -> Any:
        return next(self._generator)

    def __exit__(self, kind: Any, error: Any, trace: Any) -> Any:
        try:
            if error is None:
                next(self._generator)
            else:
                self._generator.throw(error)
        except StopIteration:
            return True
        return False


def contextmanager(func: Any) -> Any:
    return functools.wraps(func)(lambda *args, **kwargs: _GeneratorContext(func(*args, **kwargs)))
