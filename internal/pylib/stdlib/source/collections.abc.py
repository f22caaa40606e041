import collections
from typing import Any


class _Recognising(type):
    """Makes isinstance also ask the class's own _accepts, which is not inherited."""

    __lacks__ = "register"

    def __instancecheck__(cls, value: Any) -> bool:
        accepts = vars(cls).get("_accepts")
        return issubclass(type(value), cls) or accepts is not None and accepts(value)

    def __getitem__(cls, _: Any) -> Any:
        return cls


def _having(name: str) -> Any:
    return lambda value: hasattr(value, name)


class Callable(metaclass=_Recognising):
    _accepts = callable


class Sized(metaclass=_Recognising):
    _accepts = _having("__len__")


class Iterable(metaclass=_Recognising):
    _accepts = _having("__iter__")


class Iterator(Iterable):
    _accepts = _having("__next__")

    def __iter__(self) -> Any:
        return self


class Sequence(Sized, Iterable):
    __lacks__ = "count index"

    @staticmethod
    def _accepts(value: Any) -> bool:
        return isinstance(value, (list, tuple, str, bytes, range, collections.deque))


class Mapping(Sized, Iterable):
    @staticmethod
    def _accepts(value: Any) -> bool:
        return isinstance(value, dict)

    def __contains__(self: Any, key: Any) -> bool:
        return key in self.keys()

    def get(self: Any, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def keys(self: Any) -> Any:
        return dict.fromkeys(self).keys()

    def values(self: Any) -> Any:
        return dict(self).values()

    def items(self: Any) -> Any:
        return dict(self).items()


class MutableMapping(Mapping):
    __lacks__ = "clear pop popitem setdefault update"
    _accepts = Mapping._accepts
