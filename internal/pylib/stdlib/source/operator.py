import functools
from typing import Any


def _getter(get: Any, keys: Any) -> Any:
    if len(keys) == 1:
        return lambda obj: get(obj, keys[0])
    return lambda obj: tuple([get(obj, key) for key in keys])


def itemgetter(*items: Any) -> Any:
    return _getter(lambda obj, item: obj[item], items)


def attrgetter(*attrs: str) -> Any:
    return _getter(lambda obj, attr: functools.reduce(getattr, attr.split("."), obj), attrs)


def methodcaller(name: str, /, *args: Any, **kwargs: Any) -> Any:
    return lambda obj: getattr(obj, name)(*args, **kwargs)
